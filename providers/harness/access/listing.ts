// How users, their roles and their keys are listed for an import.
import { scopeQuery, type Scope } from "../../../clients/harness";
import {
  listApiKeys,
  listScopeAssignments,
  listServiceAccounts,
  listTokens,
  UserGroups,
  Users,
} from "../../../clients/harness/access";
import type { ListedAssignment } from "../../../clients/harness/access/roles";
import type { ListItem, Where } from "../shared/listing";
import { levelOf } from "../shared/scope";
import { ifCaller, ifInUse, keyOwner } from "./caller";
import { addressOf } from "./credentials";

/**
 * Harness makes whoever creates a scope its member. The key's owner is taken for that one, as a destroy that removed
 * this user would lock itself out.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/impl/ProjectServiceImpl.java#L279
 */
export async function usersIn(where: Where): Promise<ListItem[]> {
  const users = new Users(where.client, where.scope);
  // The invitations come first, so that a user who accepts between the two lists is not missed.
  const invites = await users.invites();
  const [members, owner] = await Promise.all([users.members(), keyOwner(where)]);
  return [...members.map(({ user }) => user), ...invites.map(({ email }) => ({ email, uuid: "" }))].map(
    ({ email, uuid }) => ({ identifier: email.toLowerCase(), label: email, harnessManaged: uuid === owner }),
  );
}

/**
 * Two grants that Harness makes and does not mark: viewing for everyone in the account, and admin for a scope's creator.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/123-ng-core-user/src/main/java/io/harness/ng/core/api/impl/DefaultUserGroupServiceImpl.java
 */
function isDefaultGrant(assignment: ListedAssignment, scope: Scope, owner: unknown): boolean {
  const { principal, roleIdentifier, resourceGroupIdentifier } = assignment;
  const level = levelOf(scope);
  if (principal.type === "USER") return principal.identifier === owner && roleIdentifier === `_${level}_admin`;
  return (
    principal.identifier === `_${level}_all_users` &&
    roleIdentifier === `_${level}_viewer` &&
    resourceGroupIdentifier === `_all_${level}_level_resources`
  );
}

export async function assignmentsIn(where: Where): Promise<ListItem[]> {
  const [assignments, owner] = await Promise.all([listScopeAssignments(where.client, where.scope), keyOwner(where)]);
  const listed = assignments.map(async (one) => ({
    identifier: one.identifier,
    label: `${one.roleIdentifier} ${one.principal.type === "USER" ? "user" : one.principal.identifier}`,
    harnessManaged: one.harnessManaged || isDefaultGrant(one, where.scope, owner),
    leftOut: await ifCaller(where, one.principal),
  }));
  return Promise.all(listed);
}

export async function userGroupsIn(where: Where): Promise<ListItem[]> {
  const listed = (await new UserGroups(where.client, where.scope).list()).map(async (group) => ({
    ...group,
    leftOut: await ifCaller(where, { type: "USER_GROUP", identifier: group.identifier }),
  }));
  return Promise.all(listed);
}

export async function serviceAccountsIn(where: Where): Promise<ListItem[]> {
  const listed = (await listServiceAccounts(where.client, where.scope)).map(async ({ identifier }) => ({
    identifier,
    leftOut: await ifInUse(where, ["SERVICE_ACCOUNT", identifier]),
  }));
  return Promise.all(listed);
}

/**
 * Those of a service account or, in the account, of the key's owner. Harness shows no one another user's keys.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/api/impl/ApiKeyServiceImpl.java#L317
 */
export async function apiKeysIn(where: Where): Promise<ListItem[]> {
  const { client, scope, parent } = where;
  const parentId = parent.id || (await keyOwner(where));
  if (typeof parentId !== "string") return [];
  const at = { apikeyType: parent.id ? "SERVICE_ACCOUNT" : "USER", parentId };
  const keys = await listApiKeys(client, { ...scopeQuery(scope), ...addressOf(at, "").query });
  const listed = keys.map(async ({ identifier }) => ({
    identifier,
    at,
    leftOut: await ifInUse(where, [at.apikeyType, parentId, identifier]),
  }));
  return Promise.all(listed);
}

export async function tokensIn(where: Where): Promise<ListItem[]> {
  const { client, scope, parent } = where;
  const at = {
    apikeyType: String(parent.state.apikeyType),
    parentId: String(parent.state.parentId),
    apikeyId: parent.id,
  };
  const tokens = await listTokens(client, { ...scopeQuery(scope), ...addressOf(at, "").query });
  const listed = tokens.map(async ({ identifier }) => ({
    identifier,
    at,
    leftOut: await ifInUse(where, [at.apikeyType, at.parentId, at.apikeyId, identifier]),
  }));
  return Promise.all(listed);
}
