// An environment is a catalog entity, whose YAML these routes write. Nothing runs: an execution ends after two looks.
import { Hono } from "hono";
import { parse as parseYaml, stringify } from "yaml";
import { z } from "zod";
import type { Account } from "../core/account";
import { invalid } from "../core/errors";
import { identifier, required } from "../core/fields";
import type { Row } from "../core/kind";
import { parse, queryAddress, queryScope, readBody, v1Account, type Call, type Env } from "../core/request";
import type { Address } from "../core/scope";
import type { Stored } from "../git/remote";
import { readTree } from "../yaml/document";
import { define, entities, entityAt, ENVIRONMENT, scopeName } from "./catalog";
import { versions } from "./versions";

const LOOKS_WHILE_RUNNING = 2;

interface Spec {
  environmentBlueprint: { identifier: string; version: string };
  targetState: { state: string };
  overrides: object;
  inputs?: object;
  basedOn?: object;
}

const optional = z.string().optional();
const changes = z.strictObject({
  environment_blueprint_version: optional,
  based_on_identifier: z
    .string()
    .regex(/^(environment:account\.[^./]+\.[^./]+\/.+)?$/)
    .optional(),
  overrides: optional,
  target_state: z.enum(["running", "inactive", "paused"]).optional(),
  inputs: optional,
});
const creation = changes.extend({
  environment_identifier: identifier,
  environment_name: z.string(),
  owner: required,
  environment_blueprint_identifier: required,
  environment_blueprint_version: required,
  overrides: z.string(),
});

function valuesIn(field: string, yaml: string): object {
  const spaced = yaml.replaceAll("\t", "  ");
  parse(z.looseObject({}), readTree(spaced), [field]);
  return parseYaml(spaced, { logLevel: "error" }) as object;
}

/** An empty text changes nothing, so no request removes the base or the inputs. */
function changed(account: Account, spec: Spec, given: z.output<typeof changes>): Spec {
  const { identifier: blueprint, version: before } = spec.environmentBlueprint;
  const version = given.environment_blueprint_version || before;
  if (!account.find(versions, { identifier: blueprint, within: version })) {
    throw invalid(`the blueprint [${blueprint}] has no version [${version}]`);
  }
  const [, orgIdentifier, projectIdentifier, base] = /\.(.+?)\.(.+?)\/(.+)/.exec(given.based_on_identifier ?? "") ?? [];
  return {
    ...spec,
    environmentBlueprint: { identifier: blueprint, version },
    ...(base && { basedOn: { identifier: base, orgIdentifier, projectIdentifier } }),
    ...(given.overrides && { overrides: valuesIn("overrides", given.overrides) }),
    ...(given.inputs && { inputs: valuesIn("inputs", given.inputs) }),
    ...(given.target_state && { targetState: { state: given.target_state } }),
  };
}

const executionsOf = (account: Account): Map<string, number> => account.table("environmentExecutions");
const keyOf = (address: Address): string => `${scopeName(address).toLowerCase()}/${address.identifier}`;

function execute(c: Call, address: Address, currentState: string, targetState: string): Response {
  const isIdle = currentState === "inactive" && targetState === "inactive";
  if (!isIdle) executionsOf(v1Account(c)).set(keyOf(address), LOOKS_WHILE_RUNNING);
  const instances = isIdle ? [] : [{ id: address.identifier, currentState, targetState }];
  return c.json({ change: { instances }, dotGraph: "" });
}

const addressOf = (c: Call): Address => ({ ...queryAddress(c), within: ENVIRONMENT });
const documentOf = (row: Row<Stored>): { spec: Spec } => parseYaml(row.entity.yaml) as { spec: Spec };

/** Under `/v1/idp-environments`. */
export const environmentRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const [given, account, scope] = [await readBody(c, creation), v1Account(c), queryScope(c)];
    if (!scope.project) throw invalid("an environment belongs to a project");
    const blank = {
      environmentBlueprint: { identifier: given.environment_blueprint_identifier, version: "" },
      targetState: { state: "inactive" },
      overrides: { config: {}, entities: {} },
    };
    const spec = changed(account, blank, given);
    const yaml = stringify({
      apiVersion: "harness.io/v1",
      kind: "Environment",
      identifier: given.environment_identifier,
      name: given.environment_name,
      owner: given.owner,
      orgIdentifier: scope.org,
      projectIdentifier: scope.project,
      spec,
    });
    const { address, content } = define(yaml, scope);
    account.createAt(entities, address, { ...content, remote: null }, [], []);
    return execute(c, address, "inactive", spec.targetState.state);
  })
  .put("/:identifier", async (c) => {
    const [given, account, row] = [await readBody(c, changes), v1Account(c), entityAt(c, addressOf(c))];
    const document = documentOf(row);
    const spec = changed(account, document.spec, given);
    account.update(entities, row, { ...row.entity, yaml: stringify({ ...document, spec }) });
    return execute(c, row, document.spec.targetState.state, spec.targetState.state);
  })
  // Unconfirmed: that one which is not torn down is refused. Harness's own provider always tears it down first.
  .delete("/:identifier", (c) => {
    const [account, row] = [v1Account(c), entityAt(c, addressOf(c))];
    if (documentOf(row).spec.targetState.state !== "inactive" || executionsOf(account).has(keyOf(row))) {
      throw invalid(`the environment [${row.identifier}] is not inactive`);
    }
    account.delete(entities, row);
    return c.body(null, 204);
  });

/** Under `/po/api/infrastructures`. */
export const infrastructureRoutes = new Hono<Env>().get("/:identifier", (c) => {
  const [account, address] = [v1Account(c), addressOf(c)];
  const row = account.find(entities, address);
  if (!row) return c.json({ name: "NotFound", message: `infrastructure ${address.identifier} not found` }, 404);
  const [executions, key] = [executionsOf(account), keyOf(row)];
  const looksLeft = (executions.get(key) ?? 0) - 1;
  if (looksLeft > 0) executions.set(key, looksLeft);
  else executions.delete(key);
  const running = { id: String(row.updated), infrastructureId: row.identifier, progress: { progress: "processing" } };
  return c.json({ identifier: row.identifier, activeExecutions: looksLeft > 0 ? [running] : [], state: {} });
});
