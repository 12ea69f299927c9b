import { path } from "../../http";
import type { HarnessClient } from "../client";
import { scopeQuery, type Scope } from "../collection";
import { BY_INDEX, classicList, expectList, filteredList } from "../listing";
import { roleAssignments } from "./routes";

export interface Permission {
  identifier: string;
  includeInAllRoles?: boolean;
}

export interface Principal {
  type: string;
  identifier?: string;
  scopeLevel?: string | null;
}

export interface RoleAssignment {
  identifier: string;
  roleReference?: { scopeLevel?: string | null } | null;
  principal: Principal;
}

export async function listPermissions({ classic }: HarnessClient, scope: Scope): Promise<Permission[]> {
  const reply = await classic.get<{ data?: { permission: Permission }[] }>(path`/authz/api/permissions`, {
    query: scopeQuery(scope),
  });
  return expectList(reply.data, "permissions").map(({ permission }) => permission);
}

/** The assignments of one role on one resource group to a principal, or with no identifier to all of its type. */
export async function listAssignments(
  { classic }: HarnessClient,
  scope: Scope,
  { role, resourceGroup, principal }: { role: string; resourceGroup: string; principal: Principal },
): Promise<RoleAssignment[]> {
  // A level in the filter would miss an assignment that is stored with none, as a user's is.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/access-control/libs/core/src/main/java/io/harness/accesscontrol/roleassignments/persistence/RoleAssignmentDaoImpl.java#L207
  const { type, identifier } = principal;
  const to = identifier ? { principalFilter: [{ type, identifier }] } : { principalTypeFilter: [type] };
  const filter = { roleFilter: [role], resourceGroupFilter: [resourceGroup], ...to };
  const list = path`${roleAssignments.base}/filter`;
  const items = await filteredList<{ roleAssignment: RoleAssignment }>(classic, list, scopeQuery(scope), filter);
  return items.map(({ roleAssignment }) => roleAssignment);
}

export interface ListedAssignment extends RoleAssignment {
  roleIdentifier: string;
  resourceGroupIdentifier: string;
  harnessManaged?: boolean;
}

/** Every assignment of one scope. */
export async function listScopeAssignments({ classic }: HarnessClient, scope: Scope): Promise<ListedAssignment[]> {
  type Item = { roleAssignment: ListedAssignment; harnessManaged?: boolean };
  const items = await classicList<Item>(classic, roleAssignments.base, BY_INDEX, scopeQuery(scope));
  return items.map(({ roleAssignment, harnessManaged }) => ({ ...roleAssignment, harnessManaged }));
}
