// Custom dashboards, with no tiles. Unconfirmed: the errors' wording, that names may repeat, and that a folder takes its
// dashboards with it.
import { Hono } from "hono";
import { z } from "zod";
import { Account } from "./core/account";
import { goStatusOf } from "./core/errorReplies";
import { invalid } from "./core/errors";
import { required } from "./core/fields";
import type { Entity, Kind, Row } from "./core/kind";
import { mentions, pageOf } from "./core/listing";
import { parse, readBody, requiredQuery, type Call, type Env } from "./core/request";

const SHARED = "shared";
const FIRST_ID = 100;

interface Dashboard extends Entity {
  description: string;
  /** Empty for Harness's own. */
  folderId: string;
}

const folders: Kind<Entity> = {
  name: "DashboardFolder",
  missing: "ENTITY_NOT_FOUND",
  builtIn: ({ org }) => (org ? [] : [{ identifier: SHARED, name: "Shared", tags: {} }]),
};

/** Two stand in for Harness's own, to copy from. */
const dashboards: Kind<Dashboard> = {
  name: "Dashboard",
  missing: "ENTITY_NOT_FOUND",
  builtIn: ({ org }) =>
    (org ? [] : ["Deployments", "Builds"]).map((name, index) => ({
      identifier: String(index + 1),
      name,
      tags: {},
      description: "",
      folderId: "",
    })),
};

const naming = z.strictObject({ name: required });
const description = z.string().optional();
const cloning = z.strictObject({
  dashboardId: required,
  folderId: required.optional(),
  name: required.optional(),
  description,
});
const update = z.strictObject({ dashboardId: z.number().int(), folderId: required, name: required, description });
const search = z.object({
  folderId: z.string(),
  page: z.coerce.number().int().min(1),
  pageSize: z.coerce.number().int().min(1),
  searchTerm: z.string().optional(),
});

const accountOf = (c: Call): Account => new Account(c.env.store, requiredQuery(c, "accountId"));
const newId = (c: Call): string => String(FIRST_ID + c.env.store.next("harness", accountOf(c).id, "dashboards"));
const folderAt = (c: Call, identifier = c.req.param("id") ?? ""): Row => accountOf(c).get(folders, { identifier });
const timeOf = ({ created }: Row): string => new Date(created).toISOString();

const dashboardsIn = (c: Call, folderId: string): Row<Dashboard>[] =>
  accountOf(c)
    .list(dashboards, {})
    .filter(({ entity }) => !folderId || entity.folderId === folderId);

function ownDashboard(c: Call, identifier: string): Row<Dashboard> {
  const row = accountOf(c).get(dashboards, { identifier });
  if (row.harnessManaged) throw invalid("Harness's own dashboards cannot be changed");
  return row;
}

function showFolder(c: Call, row: Row): object {
  const { identifier: id, entity } = row;
  const inside =
    id === SHARED
      ? accountOf(c)
          .list(folders, {})
          .filter((one) => !one.harnessManaged)
      : [];
  return {
    id,
    name: entity.name,
    type: id === SHARED ? "SHARED" : "ACCOUNT",
    created_at: timeOf(row),
    child_count: dashboardsIn(c, id).length,
    sub_folders: inside.map((one) => showFolder(c, one)),
  };
}

const summary = ({ identifier, entity }: Row<Dashboard>): object => ({
  id: identifier,
  title: entity.name,
  description: entity.description,
  resourceIdentifier: entity.folderId,
});

function show(c: Call, row: Row<Dashboard>): object {
  const folder = folderAt(c, row.entity.folderId || SHARED);
  return {
    ...summary(row),
    type: row.harnessManaged ? "SHARED" : "ACCOUNT",
    ...{ view_count: 0, favorite_count: 0, data_source: [], models: [], last_accessed_at: "" },
    created_at: timeOf(row),
    folder: { id: folder.identifier, title: folder.entity.name, created_at: timeOf(folder), parent_id: SHARED },
  };
}

/** Under `/dashboard`. */
export const dashboardRoutes = new Hono<Env>()
  .post("/folders", async (c) => {
    const { name } = await readBody(c, naming);
    return c.json({
      resource: showFolder(c, accountOf(c).create(folders, {}, { identifier: newId(c), name, tags: {} })),
    });
  })
  .get("/folders", (c) => c.json({ resource: [showFolder(c, folderAt(c, SHARED))] }))
  .get("/folders/:id", (c) => c.json({ resource: showFolder(c, folderAt(c)) }))
  .patch("/folders/:id", async (c) => {
    const [{ name }, row] = [await readBody(c, naming), folderAt(c)];
    return c.json({ resource: showFolder(c, accountOf(c).update(folders, row, { ...row.entity, name })) });
  })
  .delete("/folders/:id", (c) => {
    const [account, row] = [accountOf(c), folderAt(c)];
    const resource = showFolder(c, row);
    account.delete(folders, row);
    dashboardsIn(c, row.identifier).forEach((one) => account.delete(dashboards, one));
    return c.json({ resource });
  })
  .post("/clone", async (c) => {
    const [given, account] = [await readBody(c, cloning), accountOf(c)];
    const source = account.get(dashboards, { identifier: given.dashboardId }).entity;
    const copy = {
      identifier: newId(c),
      name: given.name ?? source.name,
      tags: {},
      description: given.description ?? "",
      folderId: folderAt(c, given.folderId ?? SHARED).identifier,
    };
    return c.json({ resource: summary(account.create(dashboards, {}, copy)) });
  })
  .get("/dashboards/:id", (c) =>
    c.json({ resource: show(c, accountOf(c).get(dashboards, { identifier: c.req.param("id") })) }),
  )
  .get("/v1/search", (c) => {
    const { folderId, page, pageSize, searchTerm } = parse(search, c.req.query());
    const rows = dashboardsIn(c, folderId).filter(({ entity }) => mentions(entity.name, searchTerm));
    const resource = pageOf(rows, page - 1, pageSize).map((row) => show(c, row));
    return c.json({ resource, items: rows.length, pages: Math.ceil(rows.length / pageSize) });
  })
  // The route is the base itself, with a slash at its end.
  .patch("/*", async (c) => {
    if (!c.req.path.endsWith("/dashboard/")) return c.notFound();
    const { dashboardId, folderId, name, description } = await readBody(c, update);
    const row = ownDashboard(c, String(dashboardId));
    const changes = {
      name,
      description: description ?? row.entity.description,
      folderId: folderAt(c, folderId).identifier,
    };
    return c.json({ resource: summary(accountOf(c).update(dashboards, row, { ...row.entity, ...changes })) });
  })
  .delete("/remove", async (c) => {
    const row = ownDashboard(c, (await readBody(c, z.strictObject({ dashboardId: required }))).dashboardId);
    requiredQuery(c, "folderId");
    accountOf(c).delete(dashboards, row);
    return c.json({ resource: { id: row.identifier } });
  })
  .onError((error) => {
    const code = goStatusOf(error);
    return Response.json({ error: error.message, code, responseMessages: error.message }, { status: code });
  });
