import type { Entity, HarnessClient } from "../../../clients/harness";
import { accessRoutes, UserGroups, type User } from "../../../clients/harness/access";
import { userGroupContents } from "../../../clients/harness/contents";
import { boolean, isEmpty, sameIgnoringCase, set, string, omit, type ValuesOf } from "../../core";
import { addressIn, inWords } from "../shared/contents";
import { entity } from "../shared/entity";
import { anyScope, entityFields } from "../shared/fields";
import { inEveryScope } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { USER } from "../shared/targets";
import { memberKey, membershipLock, releaseGrant } from "./grants";
import { userGroupsIn } from "./listing";
import { notificationConfigs } from "./notifications";

const inputs = {
  ...entityFields,
  ...anyScope,
  /** The ids of all its members, who must be users of its scope. Unset or empty, the members are left as they are. */
  users: set(string({ references: USER }), {
    emptyIsUnset: true,
    cleared: [],
    hidden: "whenUnset",
    changesWith: ["userEmails"],
  }),
  /** The email addresses of all its members, in place of `users`. */
  userEmails: set(string({ ignoreCase: true, references: "platform.User" }), {
    emptyIsUnset: true,
    inBody: false,
    hidden: "whenUnset",
    changesWith: ["users"],
  }),
  /** How it is notified. */
  notificationConfigs,
  /** Whether SCIM looks after it. Its name and members can then change only there. */
  externallyManaged: boolean({ cleared: false }),
  /** Whether its members come from a group of a single sign-on provider. */
  ssoLinked: boolean({ serverDefault: true, changesWith: ["linkedSsoId"] }),
  /** The id of that provider's settings in Harness. */
  linkedSsoId: string({ grantsAccess: true }),
  /** The kind of provider, such as `SAML` or `LDAP`. */
  linkedSsoType: string(),
  /** The provider's name. */
  linkedSsoDisplayName: string(),
  /** The group's id at the provider. For SAML, that is its name. */
  ssoGroupId: string({ grantsAccess: true }),
  /** The group's name at the provider. */
  ssoGroupName: string(),
};

type Group = ValuesOf<typeof inputs>;

const listedIn = ({ users = [], userEmails = [] }: Partial<Group>): string[] => [...users, ...userEmails];

async function save(client: HarnessClient, method: "POST" | "PUT", wanted: Group, group: Entity): Promise<void> {
  const emails = wanted.users?.length ? undefined : wanted.userEmails?.map((email) => email.toLowerCase());
  // A read may show `isSsoLinked` beside `ssoLinked`, and the old value must not go back under its second name.
  const body = {
    ...group,
    users: emails ?? group.users,
    members: undefined,
    isSsoLinked: undefined,
    governanceMetadata: undefined,
  };
  const kept = await new UserGroups(client, wanted).save(method, body, emails ? "email" : "id");
  const isKept = (user: string): boolean => kept.some((other) => sameIgnoringCase(other, user));
  const dropped = (emails ?? wanted.users ?? []).filter((user) => !isKept(user));
  if (dropped.length === 0) return;
  throw new Error(`Harness left ${dropped.join(", ")} out of the group. Make each a user of its scope first.`);
}

/** A group of users, to give roles to and to notify. It is not deleted or replaced while it has a role. */
export const usergroup = entity({
  type: "platform.Usergroup",
  route: accessRoutes.userGroups,
  inputs,
  atMostOne: [["users", "userEmails"]],
  lock: membershipLock,
  claims: (group) => listedIn(group).map((user) => memberKey(group, group.identifier, user)),
  contents: (context) => userGroupContents(context.client, addressIn(context)),
  listing: inEveryScope(userGroupsIn),
  // Members come out in each `User`'s `userGroups`. A whole list here would remove those who are added later in Harness.
  deriveInputs: (derived) => omit(derived, "users", "userEmails"),
  async holds(context) {
    const { client, declared, inputs } = context;
    const { users, userEmails } = inputs ?? declared;
    const isListed = !isEmpty(users) || !isEmpty(userEmails);
    const live = isListed ? undefined : await client.collection(accessRoutes.userGroups).find(addressIn(context));
    const members = !isEmpty(live?.users) && "its members, whom the program does not list";
    return inWords([members, ...(await userGroupContents(client, addressIn(context)))]);
  },
  async afterRead(group, { client, id, state }) {
    const hasMembers = Array.isArray(group.users) && group.users.length > 0;
    const members = hasMembers ? await new UserGroups(client, state).members(id) : [];
    return { ...group, members, userEmails: members.map(({ email }) => email) };
  },
  override: () => ({
    async create({ client, inputs, body }) {
      await save(client, "POST", inputs, body);
      return inputs.identifier;
    },
    update({ client, id, inputs, prior, entries, live, merged }) {
      const dropsLink = !!prior.linkedSsoId && !inputs.linkedSsoId;
      const group = { ...merged, identifier: id, ...(dropsLink && { ssoLinked: inputs.ssoLinked ?? false }) };
      if (listedIn(prior).length === 0 || inputs.userEmails || inputs.users) return save(client, "PUT", inputs, group);
      // The program no longer lists the members. Those that a `User` now puts in the group stay.
      const stays = (member: User): boolean => !releaseGrant(entries, member, (user) => memberKey(inputs, id, user));
      const users = (live.members as User[]).filter(stays).map(({ uuid }) => uuid);
      return save(client, "PUT", inputs, { ...group, users });
    },
  }),
});

/** Reads a user group, by its identifier or its name. */
export const getUsergroup = lookupOf(usergroup, {
  expectable: ["notificationConfigs"],
  list: (client, scope) => new UserGroups(client, scope).list(),
});
