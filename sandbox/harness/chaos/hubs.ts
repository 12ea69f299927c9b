// REST knows a hub by its identity, and GraphQL by its id. Unconfirmed: that a scope's hubs cannot share a name.
import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import type { JsonObject } from "../../core/json";
import { readBody, type Env } from "../core/request";
import { described, filled, omitEmpty, struct, texts } from "./model";
import { ChaosError, Objects, pageReply, placeOf, recordOf, type ChaosRow, type Place } from "./store";

export const hubsIn = ({ account, scope }: Place): Objects =>
  new Objects(account, scope, "Hub", undefined, "hub not found");

export const templatesIn = ({ account, scope }: Place, kind: string, hub: string): Objects =>
  new Objects(account, scope, `${kind}Template`, hub);

export function addHub(place: Place, document: JsonObject): ChaosRow {
  const hubs = hubsIn(place);
  const hubId = randomUUID();
  if (hubs.list().some(({ entity }) => entity.name === document.name)) throw new ChaosError("hub name already exists");
  return hubs.create(String(document.identity ?? hubId), { ...document, hubId });
}

/** Harness names three kinds of template that keep a hub. Unconfirmed: that experiment templates go with it. */
export function deleteHub(place: Place, row: ChaosRow): void {
  const held = ["Fault", "Action", "Probe"].find((kind) => templatesIn(place, kind, row.identifier).list().length > 0);
  if (held) throw new ChaosError(`hub has ${held.toLowerCase()} templates`);
  hubsIn(place).delete(row);
}

function show(place: Place, row: ChaosRow): JsonObject {
  const counts = ["Action", "Probe", "Fault", "Experiment"].map((kind) => [
    `${kind.toLowerCase()}TemplateCount`,
    templatesIn(place, kind, row.identifier).list().length,
  ]);
  const shown = omitEmpty({ ...row.entity.document, ...Object.fromEntries(counts) });
  return { ...shown, ...recordOf(place, row), identity: row.identifier, isDefault: false };
}

/** Unconfirmed: that a reference is kept, as an identifier and a scope. */
function connectorIn(reference: unknown): JsonObject {
  const [, level, connectorId] = /^(?:(account|org)\.)?(.+)$/.exec(String(reference ?? "")) ?? [];
  const connectorScope = level === "account" ? "ACCOUNT" : level === "org" ? "ORGANISATION" : "PROJECT";
  return connectorId ? { connectorId, connectorScope } : {};
}

export const hubRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const request = struct({ ...described, ...texts("connectorRef repoBranch repoName") }, filled("identity name"));
    const { connectorRef, ...given } = await readBody(c, request);
    return c.json(show(placeOf(c), addHub(placeOf(c), { ...given, ...connectorIn(connectorRef) })));
  })
  .get("/", (c) =>
    pageReply(
      c,
      "items",
      hubsIn(placeOf(c))
        .list()
        .map((row) => show(placeOf(c), row)),
    ),
  )
  .get("/:identity", (c) => c.json(show(placeOf(c), hubsIn(placeOf(c)).get(c.req.param("identity")))))
  .put("/:identity", async (c) => {
    const { name, description, tags } = await readBody(c, struct(described, filled("name")));
    const hubs = hubsIn(placeOf(c));
    const row = hubs.get(c.req.param("identity"));
    return c.json(show(placeOf(c), hubs.update(row, { ...row.entity.document, name, description, tags })));
  })
  .delete("/:identity", (c) => {
    deleteHub(placeOf(c), hubsIn(placeOf(c)).get(c.req.param("identity")));
    return c.json({});
  });
