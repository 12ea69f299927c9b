// The entities of access control, which refer to each other. Their shapes are part of the stored format.
import { sha256 } from "../../core/digests";
import type { Entity, Kind } from "../core/kind";
import { scopeView } from "../core/replies";
import { scopeOf, type Scope } from "../core/scope";

export const LEVELS = ["account", "organization", "project"] as const;
export type Level = (typeof LEVELS)[number];

export function levelOf({ org, project }: Scope): Level {
  return project ? "project" : org ? "organization" : "account";
}

/** The scope and those around it, the widest first. */
export function enclosing(scope: Scope): Scope[] {
  return [{}, scopeOf(scope.org), scopeOf(scope.org, scope.project)].slice(0, LEVELS.indexOf(levelOf(scope)) + 1);
}

export function scopeFields(accountIdentifier: string, scope: Scope): object {
  return { accountIdentifier, ...scopeView(scope) };
}

const named = (identifier: string): Entity => ({ identifier, name: identifier.replaceAll("_", " ").trim(), tags: {} });

export interface Role extends Entity {
  permissions: string[];
  allowedScopeLevels: string[];
}

export const roles: Kind<Role> = {
  name: "Role",
  missing: "RESOURCE_NOT_FOUND_EXCEPTION",
  builtIn: (scope) =>
    ["admin", "viewer"].map((role) => ({
      ...named(`_${levelOf(scope)}_${role}`),
      permissions: [`core_${levelOf(scope)}_view`],
      allowedScopeLevels: [levelOf(scope)],
    })),
};

export const defaultResourceGroup = (scope: Scope): string => `_all_${levelOf(scope)}_level_resources`;

export const resourceGroups: Kind<Entity> = {
  name: "ResourceGroup",
  missing: "RESOURCE_NOT_FOUND_EXCEPTION",
  builtIn: (scope) =>
    [defaultResourceGroup(scope), ...(scope.project ? [] : ["_all_resources_including_child_scopes"])].map((id) => ({
      ...named(id),
      allowedScopeLevels: [levelOf(scope)],
      resourceFilter: { includeAllResources: true },
    })),
};

export interface Principal {
  type: string;
  identifier: string;
  scopeLevel: Level | null;
}

export interface RoleAssignment extends Entity {
  resourceGroupIdentifier: string;
  roleReference: { identifier: string; scopeLevel: Level };
  principal: Principal;
  disabled: boolean;
}

export const roleAssignments: Kind<RoleAssignment> = {
  name: "RoleAssignment",
  missing: "RESOURCE_NOT_FOUND_EXCEPTION",
};

export interface UserGroup extends Entity {
  users: string[];
  externallyManaged: boolean;
}

export const userGroups: Kind<UserGroup> = {
  name: "UserGroup",
  missing: "RESOURCE_NOT_FOUND_EXCEPTION",
  builtIn: (scope) => [{ ...named(`_${levelOf(scope)}_all_users`), users: [], externallyManaged: false }],
};

/** One user's membership of one scope. Its identifier is the user's. */
export interface User extends Entity {
  email: string;
}

export function userOf(email: string): User {
  const identifier = sha256(email, "base64url").slice(0, 22);
  return { identifier, name: email, email, tags: {} };
}

/** The owner of the sandbox's API key. */
export const CURRENT_USER = userOf("admin@example.com");

export const users: Kind<User> = {
  name: "User",
  missing: "INVALID_REQUEST",
  builtIn: ({ org }) => (org ? [] : [CURRENT_USER]),
};

export const serviceAccounts: Kind<Entity & { email: string }> = {
  name: "ServiceAccount",
  missing: "INVALID_ARGUMENT",
};
