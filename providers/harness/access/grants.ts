// A user's groups and roles in one scope. Only those that a program names are its to see, add and take away.
import type { Address, HarnessClient, Scope } from "../../../clients/harness";
import { accessRoutes, UserGroups, type Member, type RoleBinding, type User } from "../../../clients/harness/access";
import { unlessGone } from "../../../clients/harness/deletion";
import { scopeKey } from "../../../clients/harness/contents";
import { confirmWrite, pollUpTo } from "../../../operation";
import { ignoreErrors } from "../../../clients/http";
import type { Entries } from "../../core";
import { levelOf } from "../shared/scope";

const LOOKS_FOR_A_GROUP = 4;

export interface Grants {
  userGroups?: string[];
  roleBindings?: RoleBinding[];
}

/** A group is saved with its whole list of members, so two writes at once in a scope could overwrite each other. */
export const membershipLock = ({ orgId, projectId }: Scope): string => `members of ${orgId ?? ""}/${projectId ?? ""}`;

/**
 * Harness puts every user in these, and takes nobody out.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/123-ng-core-user/src/main/java/io/harness/ng/core/api/impl/UserGroupServiceImpl.java#L629
 */
const isEveryone = (group: string): boolean => /^_(account|organization|project)_all_users$/.test(group);

const resourceGroupOf = (binding: RoleBinding, scope: Scope): string =>
  binding.resourceGroupIdentifier || `_all_${levelOf(scope)}_level_resources`;

const includesBinding = (bindings: RoleBinding[] | null | undefined, binding: RoleBinding, scope: Scope): boolean =>
  !!bindings?.some(
    (other) =>
      other.roleIdentifier === binding.roleIdentifier &&
      resourceGroupOf(other, scope) === resourceGroupOf(binding, scope),
  );

// A program names a user by email address or by id, and `claims` cannot look one up from the other. So a resource
// claims an entry under the name that it has, and gives it up under both.

/** The entry of one member in one group, which both a `User` and a `Usergroup` can write. */
export const memberKey = (scope: Scope, group: string, user: string): string =>
  `member ${scopeKey(scope)} ${group} ${user.toLowerCase()}`;

/** The entry of one role of a user, which both a `User` and a `RoleAssignments` can write. */
export const bindingKey = (scope: Scope, binding: RoleBinding, user: string): string =>
  `role ${scopeKey(scope)} ${binding.roleIdentifier} ${resourceGroupOf(binding, scope)} ${user.toLowerCase()}`;

/** Gives an entry of a user up, and gives whether to remove it: no other resource claims it, and it was not there before. */
export function releaseGrant(entries: Entries, { email, uuid }: User, keyOf: (user: string) => string): boolean {
  return [email, uuid].map((name) => entries.release(keyOf(name))).every((released) => !!released && !released.was);
}

export function grantKeys(user: Grants & Scope & { email?: string }): string[] {
  const { email = "", userGroups = [], roleBindings = [] } = user;
  return [
    ...userGroups.map((group) => memberKey(user, group, email)),
    ...roleBindings.map((binding) => bindingKey(user, binding, email)),
  ];
}

/** The identifiers of the user's assignments that these bindings stand for. */
export function assignmentsOf({ roleAssignmentMetadata }: Member, user: Grants & Scope): string[] {
  return (roleAssignmentMetadata ?? []).flatMap((one) =>
    includesBinding(user.roleBindings, one, user) ? one.identifier : [],
  );
}

/** The part of `known` that is among what the user has. Where nothing is known, that is all of it. */
export function heldOf(known: Grants & Scope, held: Required<Grants>): Grants {
  return {
    userGroups:
      known.userGroups?.filter((group) => isEveryone(group) || held.userGroups.includes(group)) ?? held.userGroups,
    roleBindings:
      known.roleBindings?.filter((binding) => includesBinding(held.roleBindings, binding, known)) ?? held.roleBindings,
  };
}

/**
 * If an invitation names a group that does not exist, Harness skips it and reports success.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/123-ng-core-user/src/main/java/io/harness/ng/core/user/service/impl/NgUserServiceImpl.java#L694
 */
export async function expectGroups(client: HarnessClient, wanted: Grants & Scope): Promise<void> {
  const { orgId, projectId, userGroups = [] } = wanted;
  for (const identifier of userGroups.filter((group) => !isEveryone(group))) {
    const look = (): Promise<unknown> =>
      client.collection(accessRoutes.userGroups).find({ orgId, projectId, identifier });
    if (await pollUpTo(LOOKS_FOR_A_GROUP, `the user group ${identifier}`, look)) continue;
    throw new Error(`userGroups names ${identifier}, which is no user group of the user's scope.`);
  }
}

/**
 * Adds what is wanted and missing. An update then takes away what was in `prior` and is no longer wanted, unless the
 * user had it before the program named it, or another resource still claims it.
 */
export async function grant(
  client: HarnessClient,
  member: Member,
  wanted: Grants & Scope,
  update?: { prior: Grants; entries: Entries },
): Promise<void> {
  const { uuid, email } = member.user;
  const { orgId, projectId, userGroups = [], roleBindings = [] } = wanted;
  const groups = new UserGroups(client, wanted);
  const assignments = client.collection(accessRoutes.roleAssignments);
  const joined = (await groups.holding(uuid)).filter((group) => !isEveryone(group));
  const assigned = member.roleAssignmentMetadata ?? [];

  for (const group of userGroups) update?.entries.remember(memberKey(wanted, group, email), joined.includes(group));
  for (const binding of roleBindings)
    update?.entries.remember(bindingKey(wanted, binding, email), includesBinding(assigned, binding, wanted));

  for (const group of userGroups)
    if (!isEveryone(group) && !joined.includes(group)) await groups.addMember(group, uuid);
  for (const binding of roleBindings.filter((one) => !includesBinding(assigned, one, wanted))) {
    const assignment = {
      roleIdentifier: binding.roleIdentifier,
      resourceGroupIdentifier: resourceGroupOf(binding, wanted),
      principal: { type: "USER", identifier: uuid },
    };
    await ignoreErrors("duplicate", assignments.create(wanted, assignment));
  }

  if (!update) return;
  const { prior, entries } = update;
  const isOursToRemove = (keyOf: (user: string) => string): boolean => releaseGrant(entries, member.user, keyOf);
  for (const group of joined) {
    const isDropped = prior.userGroups?.includes(group) && !userGroups.includes(group);
    if (!isDropped || !isOursToRemove((user) => memberKey(wanted, group, user))) continue;
    await groups.removeMember(group, uuid);
    await confirmWrite(`the removal from ${group}`, async () => !(await groups.holding(uuid)).includes(group));
  }
  for (const one of assigned) {
    const isDropped = includesBinding(prior.roleBindings, one, wanted) && !includesBinding(roleBindings, one, wanted);
    if (!isDropped || one.managedRoleAssignment || !isOursToRemove((user) => bindingKey(wanted, one, user))) continue;
    await revoke(client, { orgId, projectId, identifier: one.identifier });
  }
}

async function revoke(client: HarnessClient, address: Address): Promise<void> {
  const assignments = client.collection(accessRoutes.roleAssignments);
  await ignoreErrors(
    "notFound",
    unlessGone(assignments.delete(address), () => assignments.find(address)),
  );
  await confirmWrite(`the removal of ${address.identifier}`, async () => !(await assignments.find(address)));
}
