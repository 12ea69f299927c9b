import { object, set, string } from "../../core";
import { under } from "../asWritten";
import { originOutput } from "../fields/envelope";
import { nameOf } from "../fields/links";
import { QUERY_DEFAULTS, query } from "../fields/query";
import { orgKind, sending } from "../kind";
import { groupOfCaller } from "./caller";

const MAX_MEMBERS = 200;

const isUser = (link: string): boolean => link.split("/")[3] === "user";

/** Users and service accounts that policies can name together. */
export const group = orgKind({
  type: "Group",
  kind: "group",
  inputs: {
    /** The users in it, by id or email address. */
    userIdsAndEmails: set(string(nameOf("user")), {
      grantsAccess: true,
      hidden: "whenUnset",
      wire: "memberLinks.users",
    }),
    /** The service accounts in it, by name. */
    serviceAccounts: set(string(nameOf("serviceaccount")), {
      grantsAccess: true,
      hidden: "whenUnset",
      wire: "memberLinks.others",
    }),
    /** Chooses more users by their properties and tags. */
    memberQuery: object(query, { grantsAccess: true }),
    /** Chooses more users by what their identity provider says of them. */
    identityMatcher: object(
      {
        /** An expression that is true of a member's claims. */
        expression: string({ required: true, minLength: 1 }),
        /** What the expression is written in. */
        language: string({ oneOf: ["jmespath", "javascript"], default: "jmespath" }),
      },
      { grantsAccess: true },
    ),
  },
  outputs: originOutput,
  holds: false,
  listed: { leftOut: groupOfCaller },
  serverDefaults: under(["memberQuery"], QUERY_DEFAULTS),

  validate: ({ userIdsAndEmails = [], serviceAccounts = [] }) =>
    userIdsAndEmails.length + serviceAccounts.length > MAX_MEMBERS &&
    `may list at most ${MAX_MEMBERS} members in userIdsAndEmails and serviceAccounts together`,

  // The API has one list of members, where a program has two.
  // https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/group.go#L10
  afterRead(group) {
    const links = (group.memberLinks ?? []) as string[];
    return { ...group, memberLinks: { users: links.filter(isUser), others: links.filter((link) => !isUser(link)) } };
  },

  override: sending((group) => ({ ...group, memberLinks: Object.values(group.memberLinks ?? {}).flat() })),
});
