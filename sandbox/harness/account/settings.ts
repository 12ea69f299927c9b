import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "../core/account";
import { HarnessError, invalid } from "../core/errors";
import { required, text } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { scopeView, success } from "../core/replies";
import { classicAccount, queryScope, readBody, requiredQuery, type Env } from "../core/request";
import { sameScope, type Scope } from "../core/scope";

interface Definition {
  identifier: string;
  name: string;
  category: string;
  valueType: "String" | "Boolean" | "Number";
  defaultValue: string | null;
}

const define = (
  identifier: string,
  category: string,
  valueType: Definition["valueType"],
  defaultValue: string | null = null,
): Definition => ({ identifier, name: identifier.replaceAll("_", " "), category, valueType, defaultValue });

/** A few of Harness's settings. Unconfirmed: their names and defaults, and that every scope has them. */
const DEFINITIONS = [
  define("enforce_git_experience", "GIT_EXPERIENCE", "Boolean", "false"),
  define("default_repo_for_git_experience", "GIT_EXPERIENCE", "String"),
  define("git_experience_repo_allowlist", "GIT_EXPERIENCE", "String"),
  define("pipeline_timeout", "PMS", "String", "8w"),
  define("stage_timeout", "PMS", "String", "8w"),
  define("concurrent_active_pipeline_executions", "PMS", "Number", "200"),
];

const FORMS = { String: /^/, Boolean: /^(true|false)$/, Number: /^-?\d+(\.\d+)?$/ };

interface Value extends Entity {
  value: string | null;
  allowOverrides: boolean;
}

const values: Kind<Value> = { name: "Setting", missing: "ENTITY_NOT_FOUND" };

const change = z.strictObject({
  identifier: required,
  value: text,
  allowOverrides: z.boolean(),
  updateType: z.enum(["UPDATE", "RESTORE"]),
});

/** The value of the scope itself, or else of the nearest one around it. */
const nearest = (account: Account, { org, project }: Scope, identifier: string): Row<Value> | undefined =>
  [{ org, project }, { org }, {}].map((scope) => account.find(values, { ...scope, identifier })).find(Boolean);

function show(account: Account, scope: Scope, definition: Definition): object {
  const row = nearest(account, scope, definition.identifier);
  const { value = definition.defaultValue, allowOverrides = true } = row?.entity ?? {};
  const settingSource = !row ? "DEFAULT" : row.project ? "PROJECT" : row.org ? "ORG" : "ACCOUNT";
  const isSettingEditable = allowOverrides || sameScope(row ?? {}, scope);
  const facts = { groupIdentifier: null, allowedValues: null, settingSource, isSettingEditable };
  return {
    setting: { ...definition, ...scopeView(row ?? {}), value, allowOverrides, ...facts },
    lastModifiedAt: row?.updated ?? null,
  };
}

function apply(account: Account, scope: Scope, { updateType, ...wanted }: z.infer<typeof change>): object {
  const { identifier } = wanted;
  const definition = DEFINITIONS.find((one) => one.identifier === identifier);
  if (!definition) throw invalid(`the setting [${identifier}] is not applicable in this scope`);
  const above = scope.org ? nearest(account, scope.project ? { org: scope.org } : {}, identifier) : undefined;
  if (above?.entity.allowOverrides === false)
    throw invalid(`[${identifier}] cannot be overridden at the current scope`);

  const own = account.find(values, { ...scope, identifier });
  if (updateType === "RESTORE") {
    if (own) account.delete(values, own);
    return show(account, scope, definition);
  }
  if (!FORMS[definition.valueType].test(wanted.value ?? "")) throw invalid(`the value is no ${definition.valueType}`);
  const entity = { ...wanted, name: definition.name, tags: {} };
  if (own) account.update(values, own, entity);
  else account.create(values, scope, entity);
  const inside = wanted.allowOverrides ? [] : account.list(values, scope, { below: true });
  for (const row of inside) if (row.identifier === identifier && !sameScope(row, scope)) account.delete(values, row);
  return show(account, scope, definition);
}

/** The default settings, under `/ng/api/settings`. They are kept, and change nothing that the sandbox does. */
export const settingRoutes = new Hono<Env>()
  .get("/", (c) => {
    const [account, category] = [classicAccount(c), requiredQuery(c, "category")];
    const wanted = DEFINITIONS.filter((one) => one.category === category);
    return success(
      c,
      wanted.map((one) => show(account, queryScope(c), one)),
    );
  })
  .put("/", async (c) => {
    const [account, scope] = [classicAccount(c), queryScope(c)];
    const results = (await readBody(c, z.array(change))).map((one) => {
      try {
        return { identifier: one.identifier, updateStatus: true, ...apply(account, scope, one) };
      } catch (error) {
        if (!(error instanceof HarnessError)) throw error;
        return { identifier: one.identifier, updateStatus: false, errorMessage: error.message };
      }
    });
    return success(c, results);
  });
