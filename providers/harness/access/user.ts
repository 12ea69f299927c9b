import type { HarnessClient, Scope } from "../../../clients/harness";
import { currentUser, UserGroups, Users, type Member } from "../../../clients/harness/access";
import { userContents } from "../../../clients/harness/contents";
import { boolean, object, objectLookup, sameIgnoringCase, set, STABLE, string, omit } from "../../core";
import { container, type Located } from "../shared/contents";
import { projectNeedsOrganization } from "../shared/entity";
import { inEveryScope } from "../shared/listing";
import { queryScope, withScope } from "../shared/scope";
import { harness } from "../vendor";
import { assignmentsOf, expectGroups, grant, grantKeys, heldOf, membershipLock, type Grants } from "./grants";
import { usersIn } from "./listing";

const address = {
  ...queryScope,
  /** The user's email address, and the resource's id. */
  email: string({
    required: true,
    replaceOnChange: true,
    ignoreCase: true,
    inBody: false,
    pattern: [/^[^\s@]+@[^\s@]+$/, "be an email address"],
  }),
};

const outputs = {
  /** The user's id in Harness. It is empty while an invitation is open. */
  identifier: string({ readFrom: "uuid", ...STABLE }),
  /** The user's name. */
  name: string(STABLE),
  /** Whether the user is disabled. */
  disabled: boolean(STABLE),
  /** Whether the user is locked out. */
  locked: boolean(STABLE),
  /** Whether SCIM looks after the user. */
  externallyManaged: boolean(STABLE),
};

const roleBinding = object(
  {
    /** The role to give. */
    roleIdentifier: string({ references: "platform.Roles" }),
    /** The resource group that it applies to. Unset, that is all the resources of the user's scope. */
    resourceGroupIdentifier: string({ references: "platform.ResourceGroup" }),
    /** The role's name, for the invitation. */
    roleName: string({ createOnly: true }),
    /** The resource group's name, for the invitation. */
    resourceGroupName: string({ createOnly: true }),
    /** Whether the role is a built-in one, for the invitation. */
    managedRole: boolean({ createOnly: true }),
  },
  { validate: ({ roleIdentifier }) => !roleIdentifier && { path: "roleIdentifier", reason: "is required" } },
);

/** `member` is missing while an invitation is open. */
type LiveUser = Grants & { member?: Member };

async function read(client: HarnessClient, email: string, state: Grants & Scope): Promise<LiveUser | undefined> {
  const users = new Users(client, state);
  // The invitation is looked for first, so that a user who accepts between the two looks is not missed.
  const invite = await users.findInvite(email);
  const member = await users.find(email);
  if (!member && !invite) return undefined;
  const held = {
    userGroups: member ? await new UserGroups(client, state).holding(member.user.uuid) : (invite?.userGroups ?? []),
    roleBindings: (member ? member.roleAssignmentMetadata : invite?.roleBindings) ?? [],
  };
  return { ...withScope(member?.user ?? { email }, state), ...heldOf(state, held), member };
}

type Membership = Scope & { email?: string };

/** When a user moves to a scope inside the old one, the old membership must go first: its delete takes all inside it. */
function movesInward(olds: Membership, news: Membership): boolean {
  const keeps = (key: keyof Membership): boolean => !olds[key] || sameIgnoringCase(olds[key], news[key]);
  return keeps("email") && keeps("orgId") && keeps("projectId");
}

/**
 * A user's membership of the account, an organization or a project, by invitation if the user is new. Deleting it takes
 * the user out of that scope and of every scope inside it, and is refused while the user has other roles there.
 */
export const user = harness.resource({
  type: "platform.User",
  inputs: {
    ...address,
    /** Groups of that scope to put the user in. Other memberships are left alone. */
    userGroups: set(string({ minLength: 1, references: "platform.Usergroup" }), { required: true }),
    /** Roles to give the user in that scope. Other assignments are left alone. */
    roleBindings: set(roleBinding),
  },
  outputs,
  validate: projectNeedsOrganization,
  identity: ["email", "orgId", "projectId"],
  collides: movesInward,
  importId: ["{id}", "{id}/{orgId}", "{id}/{orgId}/{projectId}"],
  idFrom: ["email"],
  listing: inEveryScope(usersIn),
  // A member's roles come out as `RoleAssignments`. An invitation, which has no `identifier`, has no assignments yet.
  deriveInputs: (derived, { identifier }) => (identifier ? omit(derived, "roleBindings") : derived),
  lock: membershipLock,
  claims: grantKeys,
  ...container(async ({ client, id, state, declared }: Located & { declared: Grants }) => {
    const member = await new Users(client, state).find(id);
    if (!member) return [];
    const { orgId, projectId } = state;
    return userContents(
      client,
      { orgId, projectId, identifier: member.user.uuid },
      assignmentsOf(member, { ...declared, orgId, projectId }),
    );
  }),

  read: ({ client, id, state }) => read(client, id, state),
  async find({ client, inputs }) {
    const users = new Users(client, inputs);
    const found = (await users.findInvite(inputs.email)) ?? (await users.find(inputs.email));
    return found && inputs.email.toLowerCase();
  },
  async create({ client, inputs, body }) {
    const email = inputs.email.toLowerCase();
    await expectGroups(client, inputs);
    await new Users(client, inputs).add(email, { roleBindings: [], ...body });
    return email;
  },
  // When a role cannot be given, Harness still reports the create as a success. Giving it again brings out the reason.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/123-ng-core-user/src/main/java/io/harness/ng/core/user/service/impl/NgUserServiceImpl.java#L729
  complete: async ({ client, inputs, live }) => live.member && grant(client, live.member, inputs),
  async update({ client, id, inputs, prior, entries, live }) {
    if (!live.member) throw new Error(`${id} has not accepted the invitation yet, so groups and roles cannot change.`);
    await grant(client, live.member, inputs, { prior, entries });
  },
  async delete({ client, id, state }) {
    const users = new Users(client, state);
    const invite = await users.findInvite(id);
    if (invite) await users.cancelInvite(invite.id);
    const member = await users.find(id);
    if (member) await users.remove(member.user.uuid);
  },
  vetReplacement: async ({ client, state, inputs }) => movesInward(state, inputs) && expectGroups(client, inputs),
});

/** Reads a user of a scope, by the whole email address. */
export const getUser = objectLookup(harness, {
  name: "platform.getUser",
  address,
  outputs: {
    ...outputs,
    /** The user's email address. */
    id: string({ readFrom: "email" }),
  },
  expectable: [],
  find: async (client, wanted) => (await new Users(client, wanted).find(wanted.email))?.user,
});

/** Reads the user whose API key the provider has. */
export const getCurrentUser = harness.lookup({
  name: "platform.getCurrentUser",
  inputs: {},
  outputs: {
    /** The user's id. */
    id: string({ readFrom: "uuid" }),
    /** The user's id. */
    uuid: string(),
    /** The user's name. */
    name: string(),
    /** The user's email address. */
    email: string(),
    /** The user's session token, if Harness shows one. */
    token: string({ secret: true }),
    /** The account that the user signs in to. */
    defaultAccountId: string(),
    /** The module that the user signed up for. */
    intent: string(),
    /** Whether the user is an administrator. */
    admin: boolean(),
    /** Whether the user signs in with a second factor. */
    isTwoFactorAuthEnabled: boolean({ readFrom: "twoFactorAuthenticationEnabled" }),
    /** Whether the email address is verified. */
    emailVerified: boolean(),
    /** Whether the user is locked out. */
    locked: boolean(),
    /** How the user signed up. */
    signupAction: string(),
    /** The edition that the user signed up for. */
    edition: string(),
    /** How often that edition is billed. */
    billingFrequency: string(),
  },
  run: ({ client }) => currentUser(client),
});
