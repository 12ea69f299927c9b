import { ACCOUNT, STABLE, boolean, objectLookup, omit, set, string } from "../../../core";
import { harnessFirstGen } from "../shared/vendor";
import { idOutput } from "../shared/fields";
import { noAddress } from "../shared/objects";
import { membershipEntry } from "./membership";

const person = {
  /** The address that the invitation goes to. */
  email: string({ required: true, replaceOnChange: true, ignoreCase: true }),
  /** The name that Harness displays. */
  name: string({ autoName: true }),
};

const outputs = {
  /** Whether the user has confirmed the address. */
  isEmailVerified: boolean({ changesWith: "any" }),
  /** Whether an identity provider made the user. */
  isImportedFromIdentityProvider: boolean(STABLE),
  /** Whether the password has expired. */
  isPasswordExpired: boolean({ changesWith: "any" }),
  /** Whether the user signs in with a second factor. */
  isTwoFactorAuthEnabled: boolean({ changesWith: "any", readFrom: "isTwoFactorAuthenticationEnabled" }),
  /** Whether the user is locked out. */
  isUserLocked: boolean({ changesWith: "any" }),
};

/** A person in a FirstGen account. */
export const firstGenUser = harnessFirstGen.resource({
  type: "User",
  inputs: {
    ...person,
    /** The ids of groups that the user is in. Other memberships are left alone. */
    groupIds: set(string({ references: "UserGroup" }), { wire: "userGroupIds" }),
  },
  outputs,
  identity: ["email"],
  importId: "{email}",
  listing: {
    within: [ACCOUNT],
    run: async ({ client }) => (await client.firstGen.users.list()).map(({ id, email }) => ({ id, at: { email } })),
  },
  // Each membership comes out as an `AddUserToGroup`.
  deriveInputs: (derived) => omit(derived, "groupIds"),
  claims: ({ groupIds = [] }, userId) =>
    userId ? groupIds.map((groupId) => membershipEntry({ userId, groupId })) : [],
  // An invitation to a mistyped address has no sign-in and no other memberships, so it may be replaced.
  async holds({ client: { firstGen }, id, declared }) {
    if ((await firstGen.users.byId(id))?.isEmailVerified) return "the person's sign-in and memberships";
    const others = (await firstGen.users.groupIdsOf(id)).filter((group) => !declared.groupIds?.includes(group));
    return others.length > 0 && "memberships that were given elsewhere";
  },

  async read({ client, id, state }) {
    const user = await client.firstGen.users.byId(id);
    if (!user) return undefined;
    const all = await client.firstGen.users.groupIdsOf(id);
    // Memberships that were given elsewhere stay out of state, or the next update would end them.
    return { ...user, all, userGroupIds: all.filter((group) => state.groupIds?.includes(group) ?? true) };
  },
  locate: ({ client, parts }) =>
    client.firstGen.users.byName(parts.email as string).then((user) => user && { id: user.id }),
  find: async ({ client, inputs }) => (await client.firstGen.users.byName(inputs.email))?.id,
  create: ({ client, body }) => client.firstGen.users.create(body),
  // Given a list of groups, `updateUser` ends every membership that is not in it, so they are changed one by one.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/graphql/datafetcher/userGroup/UserGroupController.java#L349
  async update({ client, id, inputs: { name, groupIds = [] }, prior, live, entries, changed }) {
    const { users } = client.firstGen;
    if (changed("name")) await users.update(id, { name });
    for (const groupId of new Set(groupIds)) {
      const isMember = live.all.includes(groupId);
      entries.remember(membershipEntry({ userId: id, groupId }), isMember || undefined);
      if (!isMember) await users.join(id, groupId);
    }
    const dropped = (prior.groupIds ?? []).filter((groupId) => !groupIds.includes(groupId));
    for (const groupId of dropped) {
      const released = entries.release(membershipEntry({ userId: id, groupId }));
      if (released && !released.was && live.all.includes(groupId)) await users.leave(id, groupId);
    }
  },
  delete: ({ client, id }) => client.firstGen.users.delete(id),
});

/** Reads a FirstGen user. */
export const getFirstGenUser = objectLookup(harnessFirstGen, {
  name: "getUser",
  address: {
    /** The id of the user to read. */
    id: string(),
    /** The address of the user to read. */
    email: string(),
  },
  outputs: { ...person, ...outputs, ...idOutput },
  expectable: ["email"],
  find({ firstGen: { users } }, { id, email }) {
    if (id) return users.byId(id);
    return email ? users.byName(email) : noAddress("id or email");
  },
});
