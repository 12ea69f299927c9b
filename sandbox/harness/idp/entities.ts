import { Hono } from "hono";
import { z } from "zod";
import { flag, required, text } from "../core/fields";
import type { Row } from "../core/kind";
import { matchesSearch, v1Page } from "../core/listing";
import { queryFlag, queryScope, readBody, refuseUnmodelled, v1Account, type Call, type Env } from "../core/request";
import { locate, repositoryOf, type Stored } from "../git/remote";
import { DEFAULT_BRANCH } from "../git/repository";
import { gitCreateDetails, gitMetadata, gitMoveDetails, gitUpdateDetails, moveType } from "../git/requests";
import { Storage } from "../git/storage";
import { addressed, define, entities, redefine, scopeName, show } from "./catalog";

const ENTITY = "/:scope/:kind/:identifier";

// Unconfirmed: that details with no store type mean Git when they name a file.
const placement = z.preprocess((given) => {
  const git = Object(given) as Record<string, unknown>;
  return given && { store_type: git.file_path ? "REMOTE" : "INLINE", ...git };
}, gitCreateDetails.nullish());

const creation = z.strictObject({ yaml: required, git_details: placement.optional() });
const update = z.strictObject({ yaml: required, git_details: gitUpdateDetails.nullish() });
const move = z.strictObject({ entity_move_operation_type: moveType, git_details: gitMoveDetails });
const importing = z.strictObject({
  connector_ref: text,
  repo_name: required,
  branch_name: text,
  file_path: required,
  is_harness_code_repo: flag,
});

const storageOf = (c: Call): Storage<Stored> => new Storage(v1Account(c), entities);

// Unconfirmed: that a read which names no branch finds the file on the one that the entity was made on.
function showFrom(c: Call, row: Row<Stored>, branch: string | null | undefined): object {
  return show(row, storageOf(c).file(row, branch, !branch || queryFlag(c, "load_from_fallback_branch")));
}

/** The catalog, under `/v1/entities`. */
export const entityRoutes = new Hono<Env>()
  .post("/", async (c) => {
    refuseUnmodelled(c, "convert", "dry_run");
    const { yaml, git_details } = await readBody(c, creation);
    const { address, content } = define(yaml, queryScope(c));
    return c.json(showFrom(c, storageOf(c).create(address, content, git_details), git_details?.branch_name), 201);
  })
  .post("/import", async (c) => {
    const [git, account, scope] = [await readBody(c, importing), v1Account(c), queryScope(c)];
    const remote = locate(account, scope, {
      connectorRef: (!git.is_harness_code_repo && git.connector_ref) || null,
      repoName: git.repo_name,
      filePath: git.file_path,
      fallbackBranch: git.branch_name || DEFAULT_BRANCH,
    });
    const file = repositoryOf(account, scope, remote).read(remote.fallbackBranch, remote.filePath);
    const { address, content } = define(file.content, scope);
    const row = storageOf(c).import(address, { ...git, is_force_import: false }, () => content);
    return c.json(show(row, file), 201);
  })
  .get("/", (c) => {
    refuseUnmodelled(c, "entity_refs", "owned_by_me", "favorites", "type", "owner", "lifecycle", "tags", "filter");
    const [scopes, kinds] = ["scopes", "kind"].map((name) => c.req.query(name)?.toLowerCase().split(","));
    const rows = v1Account(c)
      .list(entities, {}, { below: true })
      .filter((row) => scopes?.includes(scopeName(row).toLowerCase()) !== false)
      .filter((row) => kinds?.includes(row.within ?? "") !== false && matchesSearch(row, c.req.query("search_term")));
    return v1Page(c, rows, (row) => show(row));
  })
  .post(`/move${ENTITY}`, async (c) => {
    const { entity_move_operation_type: type, git_details } = await readBody(c, move);
    if (type === "INLINE_TO_REMOTE") storageOf(c).moveToGit(addressed(c), git_details);
    else storageOf(c).moveInline(addressed(c), git_details.branch_name);
    return c.body(null, 200);
  })
  .put(`/git-metadata${ENTITY}`, async (c) => {
    const to = await readBody(c, gitMetadata.extend({ branch_name: text }));
    storageOf(c).repoint(addressed(c), to);
    return c.body(null, 200);
  })
  .get(ENTITY, (c) => c.json(showFrom(c, addressed(c), c.req.query("branch_name"))))
  .put(ENTITY, async (c) => {
    const [{ yaml, git_details }, row] = [await readBody(c, update), addressed(c)];
    return c.json(showFrom(c, storageOf(c).update(row, redefine(yaml, row), git_details), git_details?.branch_name));
  })
  .delete(ENTITY, (c) => {
    v1Account(c).delete(entities, addressed(c));
    return c.body(null, 204);
  });
