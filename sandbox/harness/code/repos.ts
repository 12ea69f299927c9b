import { Hono } from "hono";
import { z } from "zod";
import { goStatusOf } from "../core/errorReplies";
import { invalid } from "../core/errors";
import { organizations, projects } from "../core/hierarchy";
import type { Entity, Kind, Row } from "../core/kind";
import { mentions, pageOf } from "../core/listing";
import { classicAccount, parse, queryAddress, queryScope, readBody, type Call, type Env } from "../core/request";
import { partRoutes, type Parts } from "./parts";

interface Repo extends Entity, Parts {
  description: string;
  default_branch: string;
  /** How many more reads show it as importing. */
  importingFor: number;
}

const repos: Kind<Repo> = { name: "Repository", missing: "ENTITY_NOT_FOUND", ignoresCase: true };

const text = z.string().optional();
const basics = {
  identifier: z.string().regex(/^(?!.*\.git$)[\w.-]{1,100}$/i, "must hold up to 100 letters, digits and -_."),
  description: z.string().max(1024).default(""),
};
const creation = z.strictObject({
  ...basics,
  default_branch: text,
  git_ignore: text,
  license: text,
  readme: z.boolean().optional(),
});
const importing = z.strictObject({
  ...basics,
  provider: z.strictObject({
    type: z.enum(["github", "gitlab", "bitbucket", "stash", "gitea", "gogs"]),
    host: text,
    username: text,
    password: text,
  }),
  provider_repo: z.string().min(1),
});

const paging = z.object({
  page: z.coerce.number().int().min(1).default(1),
  limit: z.coerce.number().int().min(1).max(100).default(30),
  query: z.string().default(""),
});

const addressed = (c: Call): Row<Repo> => classicAccount(c).get(repos, queryAddress(c));

function ready(c: Call): Row<Repo> {
  const row = addressed(c);
  if (row.entity.importingFor > 0) throw invalid("Repository import is in progress.");
  return row;
}

function show(c: Call, { entity, org, project, created, updated }: Row<Repo>): object {
  const { identifier, description, default_branch, importingFor } = entity;
  const path = [classicAccount(c).id, org, project, identifier].filter(Boolean).join("/");
  const git_url = `https://git.harness.test/${path}.git`;
  const facts = { created, updated, created_by: 1, is_public: false, importing: importingFor > 0 };
  return { identifier, description, default_branch, path, git_url, ...facts };
}

function create(c: Call, repo: Omit<Repo, "name" | "tags">): Response {
  return c.json(
    show(c, classicAccount(c).create(repos, queryScope(c), { ...repo, name: repo.identifier, tags: {} })),
    201,
  );
}

/** Harness Code's repositories, under `/code/api/v1/repos`. They hold no files, and any branch is taken to exist. */
export const repoRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const { identifier, description, default_branch } = await readBody(c, creation);
    return create(c, { identifier, description, default_branch: default_branch || "main", importingFor: 0 });
  })
  .post("/import", async (c) => {
    const { identifier, description } = await readBody(c, importing);
    return create(c, { identifier, description, default_branch: "main", importingFor: 2 });
  })
  .get("/", (c) => {
    const [account, scope, { page, limit, query }] = [classicAccount(c), queryScope(c), parse(paging, c.req.query())];
    if (scope.org) account.get(organizations, { identifier: scope.org });
    if (scope.project) account.get(projects, { org: scope.org, identifier: scope.project });
    const rows = account.list(repos, scope).filter(({ identifier }) => mentions(identifier, query));
    return c.json(pageOf(rows, page - 1, limit).map((row) => show(c, row)));
  })
  .get("/:identifier", (c) => {
    const row = addressed(c);
    const reply = c.json(show(c, row));
    if (row.entity.importingFor > 0) row.entity.importingFor--;
    return reply;
  })
  .patch("/:identifier", async (c) => {
    const { description } = await readBody(c, z.strictObject({ description: z.string().max(1024).nullish() }));
    const row = ready(c);
    const repo = { ...row.entity, description: description ?? row.entity.description };
    return c.json(show(c, classicAccount(c).update(repos, row, repo)));
  })
  .post("/:identifier/default-branch", async (c) => {
    const { name } = await readBody(c, z.strictObject({ name: z.string().min(1) }));
    const row = ready(c);
    return c.json(show(c, classicAccount(c).update(repos, row, { ...row.entity, default_branch: name })));
  })
  .post("/:identifier/move", async (c) => {
    const { identifier } = await readBody(c, z.strictObject({ identifier: basics.identifier }));
    const [account, row] = [classicAccount(c), ready(c)];
    if (identifier.toLowerCase() !== row.identifier.toLowerCase()) account.expectVacant(repos, { ...row, identifier });
    account.delete(repos, row);
    return c.json(show(c, account.update(repos, { ...row, identifier }, { ...row.entity, name: identifier })));
  })
  .delete("/:identifier", (c) => {
    const account = classicAccount(c);
    account.delete(repos, addressed(c));
    return c.json({ deleted_at: account.tick() });
  })
  .route(
    "/:identifier/rules",
    partRoutes("rules", (c) => addressed(c).entity),
  )
  .route(
    "/:identifier/webhooks",
    partRoutes("webhooks", (c) => addressed(c).entity),
  )
  .onError((error) => Response.json({ message: error.message }, { status: goStatusOf(error) }));
