// No agent is installed, and none finds anything. Unconfirmed: that Harness does not look for the infrastructure.
import { Hono } from "hono";
import { z } from "zod";
import { sha1 } from "../../core/digests";
import type { Entity, Kind, Row } from "../core/kind";
import { pageOf } from "../core/listing";
import { classicAccount, parse, readBody, requiredQuery, type Call, type Env } from "../core/request";
import { agentConfig } from "./agentConfig";
import { discoveryScope, reply, timesOf } from "./replies";

interface Agent extends Entity {
  config: object;
  permanentInstallation?: boolean;
  webhookURL?: string;
  networkMaps: { identity: string; name: string }[];
}

/** A row's `within` is its environment. */
const agents: Kind<Agent> = { name: "DiscoveryAgent", missing: "ENTITY_NOT_FOUND" };

const filled = z.string().min(1);
const updateBody = z.strictObject({ name: filled, config: agentConfig });
const createBody = updateBody.extend({
  environmentIdentifier: filled,
  infraIdentifier: filled,
  permanentInstallation: z.boolean().optional(),
  webhookURL: z.string().optional(),
});

const paging = z.object({
  page: z.coerce.number().int().min(0),
  limit: z.coerce.number().int().min(1),
  all: z.stringbool(),
});

function pageReply(c: Call, items: object[]): Response {
  const { page: index, limit, all } = parse(paging, c.req.query());
  const page = { all, index, limit, totalItems: items.length, totalPages: Math.ceil(items.length / limit) };
  return reply(c, { items: all ? items : pageOf(items, index, limit), page });
}

function view(c: Call, row: Row<Agent>): object {
  const { identifier, tags, networkMaps, ...agent } = row.entity;
  return {
    ...agent,
    ...timesOf(row),
    id: sha1(`agent ${row.created}`).slice(0, 24),
    identity: identifier,
    accountIdentifier: classicAccount(c).id,
    organizationIdentifier: row.org,
    projectIdentifier: row.project,
    environmentIdentifier: row.within,
    // Unconfirmed: its spelling.
    installationType: "CONNECTOR",
    networkMapCount: networkMaps.length,
  };
}

const agentOf = (c: Call): Row<Agent> =>
  classicAccount(c).get(agents, {
    ...discoveryScope(c),
    within: requiredQuery(c, "environmentIdentifier"),
    identifier: c.req.param("identity") ?? "",
  });

export const agentRoutes = new Hono<Env>()
  .get("/", (c) => {
    const environment = requiredQuery(c, "environmentIdentifier");
    const rows = classicAccount(c)
      .list(agents, discoveryScope(c))
      .filter(({ within, entity }) => within === environment && entity.name.includes(c.req.query("search") ?? ""));
    return pageReply(
      c,
      rows.map((row) => view(c, row)),
    );
  })
  .post("/", async (c) => {
    const { environmentIdentifier: within, infraIdentifier: identifier, ...given } = await readBody(c, createBody);
    const agent = { ...given, identifier, tags: {}, networkMaps: [] };
    const row = classicAccount(c).createAt(agents, { ...discoveryScope(c), within, identifier }, agent, [], []);
    return reply(c, view(c, row), 201);
  })
  .get("/:identity", (c) => reply(c, view(c, agentOf(c))))
  .put("/:identity", async (c) => {
    const [given, row] = [await readBody(c, updateBody), agentOf(c)];
    return reply(c, view(c, classicAccount(c).update(agents, row, { ...row.entity, ...given })));
  })
  .delete("/:identity", (c) => {
    classicAccount(c).delete(agents, agentOf(c));
    return c.json({});
  })
  .get("/:identity/networkmaps", (c) => pageReply(c, agentOf(c).entity.networkMaps))
  // Only what names a map is kept.
  .post("/:identity/networkmaps", async (c) => {
    const map = await readBody(c, z.object({ identity: filled, name: filled }));
    agentOf(c).entity.networkMaps.push(map);
    return reply(c, map);
  });
