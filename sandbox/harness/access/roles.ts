import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "../core/account";
import { expectSame, HarnessError, invalid } from "../core/errors";
import { identifier, required, stringSet, tags, text } from "../core/fields";
import type { Row } from "../core/kind";
import { classicPage, matchesSearch } from "../core/listing";
import { success, timestamps } from "../core/replies";
import { classicAccount, queryAddress, queryScope, readBody, type Call, type Env } from "../core/request";
import type { Scope } from "../core/scope";
import { dropAssignments } from "./common";
import { levelOf, LEVELS, roles, scopeFields, type Role } from "./kinds";

// A sample of Harness's hundreds. That it adds some to every role is confirmed; which ones is not.
const PERMISSIONS = [
  permission("account", "view", ["account"], true),
  permission("organization", "view", ["account", "organization"], true),
  permission("project", "view", LEVELS, true),
  ...["view", "edit", "delete", "execute"].map((action) => permission("pipeline", action, LEVELS, false)),
];

function permission(
  resource: string,
  action: string,
  levels: readonly string[],
  includeInAllRoles: boolean,
): Permission {
  const rest = { name: `${action} ${resource}`, status: "ACTIVE", resourceType: resource.toUpperCase(), action };
  return { identifier: `core_${resource}_${action}`, includeInAllRoles, allowedScopeLevels: levels, ...rest };
}

interface Permission {
  identifier: string;
  includeInAllRoles: boolean;
  allowedScopeLevels: readonly string[];
}

const permissionsAt = (scope: Scope): Permission[] =>
  PERMISSIONS.filter(({ allowedScopeLevels }) => allowedScopeLevels.includes(levelOf(scope)));

const body = z.strictObject({
  identifier,
  name: required,
  description: text,
  tags,
  permissions: stringSet,
  allowedScopeLevels: stringSet,
});

function toRole(role: z.output<typeof body>, scope: Scope): Role {
  if (role.permissions.some((name) => !/^[a-z]+_\w+_\w+$/.test(name))) {
    throw new HarnessError("INVALID_ARGUMENT", "Some of the specified permissions in the role are invalid");
  }
  const compulsory = permissionsAt(scope).flatMap((each) => (each.includeInAllRoles ? each.identifier : []));
  return { ...role, permissions: [...new Set([...role.permissions, ...compulsory])].sort() };
}

function view(row: Row<Role>, account: Account): object {
  const { entity, harnessManaged } = row;
  return { role: entity, scope: scopeFields(account.id, row), harnessManaged, ...timestamps(row) };
}

/** The wording is Harness's, which says the same of a built-in role. */
function customRole(c: Call, account: Account): Row<Role> {
  const id = c.req.param("identifier") ?? "";
  const row = account.find(roles, { ...queryScope(c), identifier: id });
  if (!row || row.harnessManaged) throw invalid(`Could not find the role ${id} in the scope /ACCOUNT/${account.id}`);
  return row;
}

export const roleRoutes = new Hono<Env>()
  .get("/permissions", (c) =>
    success(
      c,
      permissionsAt(queryScope(c)).map((permission) => ({ permission })),
    ),
  )
  .get("/roles", (c) => {
    const account = classicAccount(c);
    const rows = account.list(roles, queryScope(c)).filter((row) => matchesSearch(row, c.req.query("searchTerm")));
    return classicPage(c, rows, (row) => view(row, account));
  })
  .post("/roles", async (c) => {
    const [account, scope, role] = [classicAccount(c), queryScope(c), await readBody(c, body)];
    const level = levelOf(scope);
    if (role.allowedScopeLevels.some((other) => other !== level)) {
      throw new HarnessError("INVALID_ARGUMENT", `This custom role can be only used at '${level}' level.`);
    }
    const row = account.create(roles, scope, toRole({ ...role, allowedScopeLevels: [level] }, scope));
    return success(c, view(row, account));
  })
  .get("/roles/:identifier", (c) => {
    const account = classicAccount(c);
    return success(c, view(account.get(roles, queryAddress(c)), account));
  })
  .put("/roles/:identifier", async (c) => {
    const [account, role] = [classicAccount(c), await readBody(c, body)];
    const old = customRole(c, account);
    expectSame("identifier", old.identifier, role.identifier);
    if (role.allowedScopeLevels.join() !== old.entity.allowedScopeLevels.join()) {
      throw invalid("Cannot change the scopes at which this role can be used.");
    }
    return success(c, view(account.update(roles, old, toRole(role, old)), account));
  })
  .delete("/roles/:identifier", (c) => {
    const account = classicAccount(c);
    const row = customRole(c, account);
    account.delete(roles, row);
    dropAssignments(
      account,
      row,
      ({ entity: { roleReference } }) =>
        roleReference.identifier === row.identifier && roleReference.scopeLevel === levelOf(row),
    );
    return success(c, view(row, account));
  });
