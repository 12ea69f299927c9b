// Cloud asset governance, from Harness's Go SDK and the server's source of January 2024. No rule is ever run, and Harness's
// own rules are not there.
import { Hono } from "hono";
import { z } from "zod";
import { invalid } from "../core/errors";
import { success } from "../core/replies";
import { parse, readBody, requiredQuery, type Call, type Env } from "../core/request";
import { Table } from "./table";

const ids = z.array(z.string());

const common = {
  uuid: z.string().optional(),
  name: z.string().min(1),
  description: z.string().optional(),
  tags: ids.optional(),
  cloudProvider: z.enum(["AWS", "AZURE", "GCP"]),
};

const rule = z.strictObject({ ...common, isOOTB: z.literal(false), rulesYaml: z.string().min(1) });
const ruleSet = z.strictObject({ ...common, isOOTB: z.literal(false), rulesIdentifier: ids.min(1) });
const enforcement = z.strictObject({
  ...common,
  ruleIds: ids.optional(),
  ruleSetIDs: ids.optional(),
  executionSchedule: z.string().regex(/^\S+( +\S+){5}$/, "cron is not valid"),
  executionTimezone: z.string().default("UTC"),
  targetAccounts: ids,
  targetRegions: ids.optional(),
  isDryRun: z.boolean(),
  isEnabled: z.boolean(),
});

type Named = z.infer<z.ZodObject<typeof common>>;

const rules = new Table<z.infer<typeof rule>>("GovernanceRule");
const ruleSets = new Table<z.infer<typeof ruleSet>>("GovernanceRuleSet");
const enforcements = new Table<z.infer<typeof enforcement>>("GovernanceEnforcement");

function expectAll(c: Call, table: Table<Named>, uuids: string[] = []): void {
  const missing = uuids.filter((uuid) => !table.in(c).has(uuid));
  if (missing.length > 0) throw invalid(`these do not exist: ${missing.join(", ")}`);
}

function writes<T extends Named>(
  table: Table<T>,
  wrapper: string,
  schema: z.ZodType<T>,
  check?: (c: Call, given: T) => void,
): Hono<Env> {
  const read = async (c: Call): Promise<Partial<Named>> =>
    (await readBody(c, z.strictObject({ [wrapper]: z.looseObject(common).partial() })))[wrapper] as Partial<Named>;
  function checked(c: Call, fields: object): T {
    const given = parse(schema, fields, [wrapper]);
    check?.(c, given);
    const isTaken = table.all(c).some(({ name, uuid }) => name === given.name && uuid !== given.uuid);
    if (isTaken) throw invalid(`A ${wrapper} with the specified name already exists`);
    return given;
  }
  return (
    new Hono<Env>()
      .post("/", async (c) => {
        const [given, uuid] = [checked(c, await read(c)), table.nextId(c, wrapper.slice(-2))];
        return success(c, table.put(c, uuid, { ...given, uuid }));
      })
      // It changes the keys that it is given, but never the cloud. Unconfirmed: that an enforcement's description changes,
      // and that a rule or a set may be sent its own name, as Harness's own provider does. The server of 2024 allows neither.
      .put("/", async (c) => {
        const given = await read(c);
        const old = table.get(c, given.uuid);
        const { cloudProvider } = old;
        const isMoved = (given.cloudProvider ?? cloudProvider) !== cloudProvider;
        if (isMoved && wrapper !== "rule") throw invalid("the cloud provider cannot be changed");
        return success(c, table.put(c, String(old.uuid), checked(c, { ...old, ...given, cloudProvider })));
      })
      .delete("/:uuid", (c) => {
        table.delete(c, c.req.param("uuid"));
        return success(c, true);
      })
  );
}

const paging = {
  isOOTB: z.boolean().optional(),
  search: z.string().default(""),
  limit: z.number().int().min(0).default(0),
  offset: z.number().int().min(0).default(0),
};
const ruleFilter = z.strictObject({ query: z.strictObject({ ...paging, policyIds: ids.optional() }) });
const ruleSetFilter = z.strictObject({ ruleSet: z.strictObject({ ...paging, ruleSetIds: ids.optional() }) });

function page(
  rows: Named[],
  key: string,
  { isOOTB, search, limit, offset }: z.infer<z.ZodObject<typeof paging>>,
  uuids: string[] | undefined,
): object {
  const matches = rows
    .filter(({ uuid }) => !isOOTB && (!uuids || uuids.includes(String(uuid))))
    .filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  return { totalItems: matches.length, [key]: matches.slice(offset, limit ? offset + limit : undefined) };
}

/** Of those that still exist. A map keeps no order. */
function namesById(c: Call, table: Table<Named>, uuids: string[] | undefined): object | null {
  const rows = table.all(c).filter(({ uuid }) => uuids?.includes(String(uuid)));
  return uuids ? Object.fromEntries(rows.map(({ uuid, name }) => [uuid, name])) : null;
}

function detailsOf(c: Call, row: z.infer<typeof enforcement>): object {
  return {
    description: row.description,
    cloudProvider: row.cloudProvider,
    isDryRun: row.isDryRun,
    isEnabled: row.isEnabled,
    executionTimezone: row.executionTimezone,
    enforcementName: row.name,
    schedule: row.executionSchedule,
    accounts: row.targetAccounts,
    regions: row.targetRegions,
    ruleIds: namesById(c, rules, row.ruleIds),
    ruleSetIds: namesById(c, ruleSets, row.ruleSetIDs),
  };
}

function checkEnforcement(c: Call, { ruleIds = [], ruleSetIDs = [] }: z.infer<typeof enforcement>): void {
  expectAll(c, rules, ruleIds);
  expectAll(c, ruleSets, ruleSetIDs);
  if (ruleIds.length + ruleSetIDs.length === 0) throw invalid("an enforcement needs ruleIds or ruleSetIDs");
}

/** Under `/ccm/api/governance`. */
export const assetGovernanceRoutes = new Hono<Env>()
  .post("/rule/list", async (c) => {
    const { query } = await readBody(c, ruleFilter);
    return success(c, page(rules.all(c), "rules", query, query.policyIds));
  })
  .post("/ruleSet/list", async (c) => {
    const { ruleSet: query } = await readBody(c, ruleSetFilter);
    return success(c, page(ruleSets.all(c), "ruleSet", query, query.ruleSetIds));
  })
  .get("/enforcement/list", (c) => success(c, enforcements.all(c)))
  .get("/enforcement/details", (c) => success(c, detailsOf(c, enforcements.get(c, requiredQuery(c, "enforcementId")))))
  .route("/rule", writes(rules, "rule", rule))
  .route(
    "/ruleSet",
    writes(ruleSets, "ruleSet", ruleSet, (c, given) => expectAll(c, rules, given.rulesIdentifier)),
  )
  .route("/enforcement", writes(enforcements, "ruleEnforcement", enforcement, checkEnforcement));
