import { object, set, string, type Values } from "../../core";
import { under } from "../asWritten";
import { originOutput } from "../fields/envelope";
import { KINDS_IN_A_GVC, relativeLink } from "../fields/links";
import { NAME_RULES } from "../fields/names";
import { QUERY_DEFAULTS, query } from "../fields/query";
import { ANY_LINK, byLink, byName } from "../fields/references";
import { orgKind, sending } from "../kind";
import { policyForCaller } from "./caller";

/** A target's link without the org. A bare name is of the policy's kind, and in its GVC if the kind lives in one. */
function targetLink(target: string, policy: Values): string {
  const written = target.trim();
  return relativeLink(written.startsWith("/") ? written : `//${String(policy.targetKind)}/${written}`, policy);
}

const asLink = (principal: string): string => (principal.startsWith("/") ? principal : `//${principal}`);

const principal = string({
  pattern: [
    /^(\/org\/[^/]+\/|\/\/)?((user|group|serviceaccount)|gvc\/[^/]+\/identity)\/[^/]+$/,
    "be user/EMAIL, group/NAME, serviceaccount/NAME or gvc/GVC/identity/NAME, or a link to one of these",
  ],
  normalize: (text, policy) => relativeLink(asLink(text), policy),
  encode: asLink,
  references: byLink("group", "serviceaccount", "identity"),
});

const binding = object({
  /** What they may do, such as `view` or `reveal`. Each kind of target has its own permissions. */
  permissions: set(string(), { required: true }),
  /** Who may: `user/EMAIL`, `group/NAME`, `serviceaccount/NAME`, `gvc/GVC/identity/NAME`, or links to these. */
  principalLinks: set(principal, { required: true, minItems: 1, maxItems: 200 }),
});

/** Grants permissions on objects of one kind to users, groups, service accounts and identities. */
export const policy = orgKind({
  type: "Policy",
  kind: "policy",
  inputs: {
    /** The kind of object that it is about, such as `secret` or `workload`. */
    targetKind: string({ required: true, replaceOnChange: true }),
    /** The GVC of the identities, volume sets or workloads that `targetLinks` names. It excludes `target` and `targetQuery`. */
    gvc: string({
      ...NAME_RULES,
      writeOnly: true,
      inBody: false,
      indirect: "it is a part of each target's link",
      references: byName("gvc"),
    }),
    /** The objects that it is about, by name or link. */
    targetLinks: set(string({ normalize: targetLink, references: ANY_LINK }), {
      maxItems: 200,
      cleared: [],
      grantsAccess: true,
    }),
    /** Chooses the objects by their properties and tags. */
    targetQuery: object(query, { grantsAccess: true }),
    /** Makes it hold for every object of the kind in the org. */
    target: string({ oneOf: ["all"], grantsAccess: true }),
    /** Who gets which permissions. */
    bindings: set(binding, { maxItems: 50, cleared: [], grantsAccess: true }),
  },
  outputs: originOutput,
  holds: false,
  listed: { leftOut: policyForCaller },
  serverDefaults: under(["targetQuery"], QUERY_DEFAULTS),

  validate: [
    ({ gvc, target, targetQuery }) =>
      !!gvc &&
      !!(target ?? targetQuery) && {
        path: "gvc",
        reason:
          `does not narrow ${target ? "target" : "targetQuery"}, which grants in the whole org. ` +
          "Name the objects in targetLinks, or remove gvc if the whole org is meant",
      },
    ({ targetKind, gvc, targetLinks = [] }) =>
      KINDS_IN_A_GVC.includes(targetKind) &&
      gvc === undefined &&
      targetLinks.some((target) => !/^\s*\/(org\/[^/]+)?\/gvc\//.test(target)) && {
        path: "gvc",
        reason: `is required, since targetLinks names a ${targetKind} without its GVC`,
      },
  ],

  // The server stores a target as it is written, so only a full link will do.
  // https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/policy/validate.go (TargetLink)
  override: sending((policy, { client: { org }, inputs }) => {
    const inFull = (target: string): string =>
      target.startsWith("/org/") ? target : `/org/${org}${targetLink(target, inputs).slice(1)}`;
    return { bindings: [], ...policy, targetLinks: inputs.targetLinks?.map(inFull) ?? policy.targetLinks };
  }),
});
