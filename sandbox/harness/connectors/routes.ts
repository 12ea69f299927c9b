import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "../core/account";
import { classicRoutes } from "../core/classic";
import { expectSame, invalid } from "../core/errors";
import { description, identifier, name, tags, text, textsIn, unread, variant } from "../core/fields";
import type { Entity, Link, Row } from "../core/kind";
import { classicPage, isAmong, matchesSearch, mentions } from "../core/listing";
import { scopeView, success, timestamps } from "../core/replies";
import {
  classicAccount,
  parse,
  queryFlag,
  queryScope,
  readBody,
  refuseUnmodelled,
  requiredQuery,
  type Call,
  type Env,
} from "../core/request";
import { scopeIn, type Scope } from "../core/scope";
import { secrets } from "../secrets/kind";
import { connectors, type Connector } from "./kind";
import { expectRight, mayReach } from "./rights";
import { CATEGORIES, categoryOf, CONNECTOR_TYPES } from "./types";

const common = {
  identifier,
  name,
  description,
  accountIdentifier: text,
  orgIdentifier: text,
  projectIdentifier: text,
  tags,
  // A slip for "-" in the SDK: null, or a second copy of a custom secret manager's spec.
  // https://github.com/harness/harness-go-sdk/blob/71b8d2b0602f17da196c33c14193c9b76024fbaf/harness/nextgen/model_connector_info.go#L44
  _: unread,
};

const bodies = Object.entries(CONNECTOR_TYPES).map(([type, { spec }]) => variant(type, spec).extend(common));
const body = z.discriminatedUnion("type", bodies as [(typeof bodies)[number]]);

const filter = z.strictObject({
  filterType: z.literal("Connector").nullish(),
  connectorNames: z.array(z.string()).nullish(),
  connectorIdentifiers: z.array(z.string()).nullish(),
  description: text,
  types: z.array(z.string()).nullish(),
  categories: z.array(z.enum(CATEGORIES)).nullish(),
  tags,
});

function view(row: Row<Connector>, account: Account): object {
  const { entity, updated, harnessManaged } = row;
  return {
    connector: { ...entity, accountIdentifier: account.id, ...scopeView(row) },
    ...timestamps(row),
    // The sandbox tests no connection.
    status: null,
    activityDetails: { lastActivityTime: updated },
    harnessManaged,
    entityValidityDetails: { valid: true, invalidYaml: null },
    governanceMetadata: null,
  };
}

/** The secrets and connectors that it names. The template of a custom secret manager is not followed. */
function uses({ type, spec }: Connector, scope: Scope, account: Account): Link[] {
  const { secretKeys = [], connectorKey } = CONNECTOR_TYPES[type] ?? {};
  return [...textsIn(spec, ["connector", "spec"])]
    .filter(({ key, text }) => text && key !== "templateRef" && (key.endsWith("Ref") || secretKeys.includes(key)))
    .map(({ key, path, text }) =>
      account.resolve<Entity>(key === connectorKey ? connectors : secrets, text, scope, path),
    );
}

function list(c: Call, wanted: z.output<typeof filter>): Response {
  refuseUnmodelled(c, "source_category", "filterIdentifier");
  const account = classicAccount(c);
  const isWanted = ({ entity }: Row<Connector>): boolean =>
    isAmong(entity.identifier, wanted.connectorIdentifiers) &&
    isAmong(entity.type, wanted.types) &&
    isAmong(categoryOf(entity) ?? "", wanted.categories) &&
    mentions(entity.description, wanted.description) &&
    (!wanted.connectorNames?.length || wanted.connectorNames.some((term) => mentions(entity.name, term))) &&
    Object.entries(wanted.tags).every(([key, value]) => entity.tags[key] === value);
  const rows = account
    .list(connectors, queryScope(c), { above: queryFlag(c, "includeAllConnectorsAvailableAtScope") })
    .filter((row) => mayReach(c, row.entity) && isWanted(row) && matchesSearch(row, c.req.query("searchTerm")));
  return classicPage(c, rows, (row) => view(row, account));
}

/** The sandbox reaches no Google Cloud, so every connector sees this project. */
const GCP_PROJECTS = [{ id: "sandbox-project", name: "Sandbox Project" }];

// Unconfirmed: the errors. https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/nextgen/api_gcp_projects.go
function gcpProjects(c: Call, identifier: string): Response {
  const [account, address] = [classicAccount(c), { ...queryScope(c), identifier }];
  expectRight(c, "view", account.find(connectors, address)?.entity);
  const { type } = account.get(connectors, address).entity;
  if (!["Gcp", "GcpSecretManager"].includes(type)) throw invalid(`A connector of type ${type} has no GCP projects`);
  return success(c, { projects: GCP_PROJECTS });
}

const entityRoutes = classicRoutes({
  kind: connectors,
  wrapper: "connector",
  body,
  updatesAtBase: true,
  governed: true,
  forceDelete: true,
  scope(c, connector) {
    if (!connector) return queryScope(c);
    expectSame("connector.accountIdentifier", classicAccount(c).id, connector.accountIdentifier);
    // A write has its scope in the body alone.
    return scopeIn(connector);
  },
  expectRight,
  fixed: ({ type }) => ({ type }),
  toEntity({ accountIdentifier, orgIdentifier, projectIdentifier, ...connector }, old) {
    if (old?.harnessManaged) throw invalid(`Connector [${old.identifier}] is managed by Harness and cannot be changed`);
    return connector;
  },
  uses,
  view,
});

export const connectorRoutes = new Hono<Env>()
  // It asks for no right.
  .get("/validateUniqueIdentifier", (c) =>
    success(c, !classicAccount(c).find(connectors, { ...queryScope(c), identifier: requiredQuery(c, "identifier") })),
  )
  .get("/:identifier/gcp-projects", (c) => gcpProjects(c, c.req.param("identifier")))
  .route("/", entityRoutes)
  .get("/", (c) => list(c, parse(filter, { types: c.req.queries("type"), categories: c.req.queries("category") })))
  .post("/listV2", async (c) => list(c, await readBody(c, filter)));
