import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "../core/account";
import { required, text, withDefault } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { pageOf } from "../core/listing";
import { success } from "../core/replies";
import { classicAccount, parse, queryScope, readBody, type Call, type Env } from "../core/request";
import { scopeIn, type Scope } from "../core/scope";
import { environments } from "../definitions/kinds";

const PREFIXES = { ACCOUNT: "account.", ORGANIZATION: "org.", PROJECT: "" };

const cluster = z.strictObject({
  identifier: required,
  agentIdentifier: text,
  name: text,
  scope: withDefault(z.enum(["ACCOUNT", "ORGANIZATION", "PROJECT"]), "PROJECT"),
});

const batch = z.strictObject({
  orgIdentifier: text,
  projectIdentifier: text,
  envRef: required,
  clusters: z.array(cluster),
});

const listing = z.object({
  environmentIdentifier: required,
  page: z.coerce.number().int().min(0).default(0),
  size: z.coerce.number().int().min(1).default(100),
});

interface EnvironmentLink extends Entity {
  envRef: string;
  clusterRef: string;
  agentIdentifier: string | null;
  scope: string;
}

const links: Kind<EnvironmentLink> = { name: "EnvironmentCluster", missing: "RESOURCE_NOT_FOUND_EXCEPTION" };

/** Later versions of Harness check that a cluster exists. The sandbox, like the earlier ones, does not. */
async function linksIn(c: Call): Promise<[Account, Scope, EnvironmentLink[]]> {
  const [account, { envRef, clusters, ...given }] = [classicAccount(c), await readBody(c, batch)];
  const scope = scopeIn(given);
  account.get(environments, { ...scope, identifier: envRef });
  const all = clusters.map(({ identifier, agentIdentifier, name, scope: level }) => {
    const clusterRef = PREFIXES[level] + identifier;
    const key = JSON.stringify([envRef, agentIdentifier, clusterRef]);
    return { identifier: key, name: name ?? identifier, tags: {}, envRef, clusterRef, agentIdentifier, scope: level };
  });
  return [account, scope, all];
}

const view = ({ entity: { identifier, ...link }, created }: Row<EnvironmentLink>): object => ({
  ...link,
  linkedAt: created,
});

export const environmentLinkRoutes = new Hono<Env>()
  .get("/", (c) => {
    const [account, scope, { environmentIdentifier, page, size }] = [
      classicAccount(c),
      queryScope(c),
      parse(listing, c.req.query()),
    ];
    account.get(environments, { ...scope, identifier: environmentIdentifier });
    const rows = account.list(links, scope).filter(({ entity }) => entity.envRef === environmentIdentifier);
    const content = pageOf(rows, page, size).map(view);
    return success(c, { content, pageIndex: page, totalItems: rows.length, totalPages: Math.ceil(rows.length / size) });
  })
  .post("/batch", async (c) => {
    const [account, scope, all] = await linksIn(c);
    const fresh = all.filter(({ identifier }) => !account.find(links, { ...scope, identifier }));
    for (const link of fresh) account.create(links, scope, link);
    return success(c, { linked: fresh.length });
  })
  .post("/batchunlink", async (c) => {
    const [account, scope, all] = await linksIn(c);
    const rows = all.flatMap(({ identifier }) => account.find(links, { ...scope, identifier }) ?? []);
    for (const row of rows) account.delete(links, row);
    return success(c, { unlinked: rows.length });
  });
