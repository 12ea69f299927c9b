// Four services each keep saved filters, behind the same routes. A filter's type is part of its address.
import { Hono } from "hono";
import { z } from "zod";
import { identifier, required, tags, text, withDefault } from "./core/fields";
import type { Entity, Kind, Row } from "./core/kind";
import { classicPage } from "./core/listing";
import { scopeView, success } from "./core/replies";
import { classicAccount, queryAddress, queryScope, readBody, requiredQuery, type Call, type Env } from "./core/request";
import { scopeOf, type Address } from "./core/scope";

interface Filter extends Entity {
  filterProperties: { filterType: string };
  filterVisibility: string;
}

const pipelineProperties = {
  name: text,
  pipelineName: text,
  description: text,
  repoName: text,
  pipelineIdentifiers: withDefault(z.array(z.string()), null),
  pipelineTags: withDefault(z.array(z.strictObject({ key: required, value: withDefault(z.string(), "") })), null),
  moduleProperties: withDefault(z.record(z.string(), z.unknown()), null),
};

/** Unconfirmed: the default visibility, and that the cost service says "not found" as the other three do. */
function routesOf(service: string, types: string[], properties: z.ZodRawShape = {}): Hono<Env> {
  const kind: Kind<Filter> = { name: `${service}Filter`, missing: "RESOURCE_NOT_FOUND_EXCEPTION" };
  const body = z.strictObject({
    identifier,
    name: required,
    orgIdentifier: text,
    projectIdentifier: text,
    filterProperties: z.strictObject({ ...properties, filterType: z.enum(types), tags }),
    filterVisibility: withDefault(z.enum(["EveryOne", "OnlyCreator"]), "EveryOne"),
  });

  async function readFilter(c: Call): Promise<[Address, Filter]> {
    const { orgIdentifier, projectIdentifier, ...filter } = await readBody(c, body);
    const place = { identifier: filter.identifier, within: filter.filterProperties.filterType };
    return [
      { ...scopeOf(orgIdentifier, projectIdentifier), ...place },
      { ...filter, tags: {} },
    ];
  }

  const rowOf = (c: Call): Row<Filter> =>
    classicAccount(c).get(kind, { ...queryAddress(c, "id"), within: requiredQuery(c, "type") });

  return new Hono<Env>()
    .post("/", async (c) => success(c, view(classicAccount(c).createAt(kind, ...(await readFilter(c)), [], []))))
    .put("/", async (c) => {
      const [account, [address, filter]] = [classicAccount(c), await readFilter(c)];
      return success(c, view(account.update(kind, account.get(kind, address, "INVALID_REQUEST"), filter)));
    })
    .get("/", (c) => {
      const type = requiredQuery(c, "type");
      const rows = classicAccount(c).list(kind, queryScope(c));
      return classicPage(
        c,
        rows.filter(({ within }) => within === type),
        view,
      );
    })
    .get("/:id", (c) => success(c, view(rowOf(c))))
    .delete("/:id", (c) => {
      classicAccount(c).delete(kind, rowOf(c));
      return success(c, true);
    });
}

function view(row: Row<Filter>): object {
  const { tags, ...filter } = row.entity;
  return { ...filter, ...scopeView(row) };
}

const PLATFORM_TYPES = "Connector Delegate DelegateProfile Environment EnvironmentGroup FileStore Override Secret";
const PIPELINE_TYPES = "PipelineSetup PipelineExecution Deployment Template EnvironmentGroup Environment Trigger";
const COST_TYPES = "CCMRecommendation Anomaly RuleExecution Autocud RIInventory SPInventory";

export const filterRoutes = new Hono<Env>()
  .route("/ng/api/filters", routesOf("Platform", PLATFORM_TYPES.split(" ")))
  .route("/pipeline/api/filters", routesOf("Pipeline", PIPELINE_TYPES.split(" "), pipelineProperties))
  .route("/template/api/filters", routesOf("Template", ["Template"]))
  .route("/ccm/api/filters", routesOf("Cost", COST_TYPES.split(" ")));
