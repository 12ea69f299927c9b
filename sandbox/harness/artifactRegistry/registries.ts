// https://github.com/harness/harness/tree/ad5c8768ce22352903cddde95bd28f0358461a8c/registry/app/api/controller/metadata
import { Hono } from "hono";
import { z } from "zod";
import { sha1 } from "../../core/digests";
import { Account } from "../core/account";
import { HarnessError, invalid } from "../core/errors";
import { flag, withDefault } from "../core/fields";
import { organizations, projects } from "../core/hierarchy";
import type { Entity, Kind, Row } from "../core/kind";
import { pageOf } from "../core/listing";
import { parse, readBody, refuseUnmodelled, requiredQuery, type Call, type Env } from "../core/request";
import { scopeOf, type Scope } from "../core/scope";
import { config, keptOf, type Config } from "./config";

const names = withDefault(z.array(z.string()), []);
const request = z.strictObject({
  identifier: z.string().regex(/^[a-z0-9]+(?:[._-][a-z0-9]+)*$/, "must be lower-case letters and digits, and ._-"),
  parentRef: z.string().min(1),
  packageType: z.string().regex(/^[A-Z_]+$/),
  description: withDefault(z.string(), ""),
  isPublic: flag,
  allowedPattern: names,
  blockedPattern: names,
  labels: names,
  policyRefs: z.array(z.string()).nullish(),
  cleanupPolicy: z.array(z.looseObject({})).nullish(),
  scanners: z.array(z.looseObject({})).nullish(),
  config,
});

type Request = z.output<typeof request>;

interface Registry extends Entity {
  uuid: string;
  settings: Omit<Request, "parentRef">;
  metadata: { key: string; value: string }[];
}

const registries: Kind<Registry> = { name: "ArtifactRegistry", missing: "ENTITY_NOT_FOUND" };

const paging = z.object({
  page: z.coerce.number().int().min(0).default(0),
  size: z.coerce.number().int().min(1).default(20),
});

const metadataText = z.string().regex(/^[\p{L}\p{N}_./=+@-]+$/u);
const metadata = z.strictObject({
  metadata: z.array(z.strictObject({ key: metadataText, value: metadataText })).max(49),
});

interface Space {
  account: Account;
  scope: Scope;
}

/** A space that is missing is a bad request, and no 404. */
function spaceOf(c: Call, ref: string): Space {
  const [id = "", org, project, ...rest] = ref.split("/");
  const account = new Account(c.env.store, id);
  const hasOrg = !org || account.find(organizations, { identifier: org });
  const hasProject = !project || account.find(projects, { org, identifier: project });
  if (!id || !hasOrg || !hasProject || rest.length > 0) throw invalid(`space not found: ${ref}`);
  return { account, scope: scopeOf(org, project) };
}

/** A reference in a path ends at a `+`. */
const refIn = (c: Call): string => c.req.param("ref")?.split("/+")[0] ?? "";

function addressed(c: Call): Space & { row: Row<Registry> } {
  const parts = refIn(c).split("/");
  const space = spaceOf(c, parts.slice(0, -1).join("/"));
  const row = space.account.find(registries, { ...space.scope, identifier: parts.at(-1) ?? "" });
  if (!row) throw new HarnessError("ENTITY_NOT_FOUND", "registry not found");
  return { ...space, row };
}

const everyRegistry = (account: Account): Row<Registry>[] => account.list(registries, {}, { below: true });

const pathOf = (account: Account, { org, project }: Scope): string =>
  [account.id, org, project].filter(Boolean).join("/");

/** An upstream proxy that is not in reach, or is for other packages, is dropped without a word. */
function settingsOf({ account, scope }: Space, given: Request, isUpdate: boolean): Registry["settings"] {
  const inReach = account.list(registries, scope, { above: true });
  const isInReach = (name: string): boolean =>
    inReach.some(({ identifier, entity }) => identifier === name && entity.settings.packageType === given.packageType);
  const config: Config =
    given.config.type === "UPSTREAM"
      ? keptOf(given.config, given.packageType, isUpdate)
      : { ...given.config, upstreamProxies: given.config.upstreamProxies?.filter(isInReach) ?? [] };
  return { ...given, parentRef: undefined, config } as Registry["settings"];
}

function show(account: Account, { entity: { uuid, settings }, created, updated }: Row<Registry>): object {
  const { config, identifier } = settings;
  const url = config.type === "UPSTREAM" ? config.url : `https://pkg.harness.test/${account.id}/${identifier}`;
  return { ...settings, uuid, url, createdAt: String(created), modifiedAt: String(updated) };
}

function paged(c: Call, key: string, items: object[]): Response {
  const { page, size } = parse(paging, c.req.query());
  const counts = {
    itemCount: items.length,
    pageCount: Math.ceil(items.length / size),
    pageIndex: page,
    pageSize: size,
  };
  return c.json({ status: "SUCCESS", data: { ...counts, [key]: pageOf(items, page, size) } });
}

function byUuid(c: Call): { account: Account; row: Row<Registry> } {
  const account = new Account(c.env.store, requiredQuery(c, "account_identifier"));
  const row = everyRegistry(account).find(({ entity }) => entity.uuid === c.req.param("uuid"));
  if (!row) throw new HarnessError("ENTITY_NOT_FOUND", "registry not found");
  return { account, row };
}

const showMetadata = ({ entity }: Row<Registry>): object => ({
  data: entity.metadata.map((entry) => ({ id: sha1(entity.uuid + entry.key), ...entry, type: "MANUAL" })),
});

const REGISTRY = "/v1/registry/:ref{.+/\\+}";

/** Registries hold no artifacts here, and secrets are not looked up. */
export const registryRoutes = new Hono<Env>()
  .post("/v1/registry", async (c) => {
    const given = await readBody(c, request);
    const [space, { identifier }] = [spaceOf(c, given.parentRef), given];
    const { account, scope } = space;
    const rival = everyRegistry(account).find((row) => row.identifier === identifier);
    if (rival) throw invalid(`registry '${identifier}' is already defined under '${pathOf(account, rival)}'.`);
    const [uuid, settings] = [sha1(`${account.id}/${identifier}`).slice(0, 32), settingsOf(space, given, false)];
    const row = account.create(registries, scope, {
      identifier,
      name: identifier,
      tags: {},
      uuid,
      settings,
      metadata: [],
    });
    return c.json({ status: "SUCCESS", data: show(account, row) }, 201);
  })
  .get("/v1/spaces/:ref{.+/\\+/registries}", (c) => {
    refuseUnmodelled(c, "type", "package_type", "search_term", "recursive", "scope");
    const { account, scope } = spaceOf(c, refIn(c));
    const listed = account.list(registries, scope).map(({ identifier, entity: { settings } }) => {
      const { packageType, config } = settings;
      return { identifier, packageType, type: config.type, path: `${pathOf(account, scope)}/${identifier}` };
    });
    return paged(c, "registries", listed);
  })
  .get("/v1/registry/:ref{.+/\\+/artifacts}", (c) => {
    addressed(c);
    return paged(c, "artifacts", []);
  })
  .get(REGISTRY, (c) => {
    const { account, row } = addressed(c);
    return c.json({ status: "SUCCESS", data: show(account, row) });
  })
  .put(REGISTRY, async (c) => {
    const [given, { row, ...space }] = [await readBody(c, request), addressed(c)];
    const { identifier, packageType, config } = row.entity.settings;
    if (given.identifier !== identifier || given.packageType !== packageType || given.config.type !== config.type) {
      throw invalid("the identifier, the type and the package type of a registry cannot be changed");
    }
    const saved = space.account.update(registries, row, { ...row.entity, settings: settingsOf(space, given, true) });
    return c.json({ status: "SUCCESS", data: show(space.account, saved) });
  })
  .delete(REGISTRY, (c) => {
    const { account, row } = addressed(c);
    const user = everyRegistry(account).find(
      ({ entity: { settings } }) =>
        settings.config.type === "VIRTUAL" && settings.config.upstreamProxies?.includes(row.identifier),
    );
    if (user) throw invalid(`upstream Proxy: [${row.identifier}] is being used inside Registry: [${user.identifier}]`);
    account.delete(registries, row);
    return c.json({ status: "SUCCESS" });
  })
  .get("/v3/registries/:uuid/metadata", (c) => c.json(showMetadata(byUuid(c).row)))
  .put("/v3/registries/:uuid/metadata", async (c) => {
    const [given, { account, row }] = [await readBody(c, metadata), byUuid(c)];
    return c.json(showMetadata(account.update(registries, row, { ...row.entity, ...given })));
  });
