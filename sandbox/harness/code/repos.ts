import { Hono } from "hono";
import { z } from "zod";
import { goStatusOf } from "../core/errorReplies";
import { invalid } from "../core/errors";
import type { Entity, Kind, Row } from "../core/kind";
import { classicAccount, queryAddress, queryScope, readBody, type Call, type Env } from "../core/request";

interface Repo extends Entity {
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

const addressed = (c: Call): Row<Repo> => classicAccount(c).get(repos, queryAddress(c));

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

/** Harness Code's repositories, under `/code/api/v1/repos`. They hold no files. */
export const repoRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const { identifier, description, default_branch } = await readBody(c, creation);
    return create(c, { identifier, description, default_branch: default_branch || "main", importingFor: 0 });
  })
  .post("/import", async (c) => {
    const { identifier, description } = await readBody(c, importing);
    return create(c, { identifier, description, default_branch: "main", importingFor: 2 });
  })
  .get("/:identifier", (c) => {
    const row = addressed(c);
    const reply = c.json(show(c, row));
    if (row.entity.importingFor > 0) row.entity.importingFor--;
    return reply;
  })
  .patch("/:identifier", async (c) => {
    const { description } = await readBody(c, z.strictObject({ description: z.string().max(1024).nullish() }));
    const row = addressed(c);
    if (row.entity.importingFor > 0) throw invalid("Repository import is in progress.");
    const repo = { ...row.entity, description: description ?? row.entity.description };
    return c.json(show(c, classicAccount(c).update(repos, row, repo)));
  })
  .delete("/:identifier", (c) => {
    const account = classicAccount(c);
    account.delete(repos, addressed(c));
    return c.json({ deleted_at: account.tick() });
  })
  .onError((error) => Response.json({ message: error.message }, { status: goStatusOf(error) }));
