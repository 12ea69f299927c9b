import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "./core/account";
import { expectSame, HarnessError, invalid } from "./core/errors";
import { identifier, required, text } from "./core/fields";
import type { Entity, Kind, Row } from "./core/kind";
import { scopeView, success } from "./core/replies";
import { classicAccount, parse, queryScope, readBody, type Call, type Env } from "./core/request";
import type { Scope } from "./core/scope";

interface Node extends Entity {
  type: "FILE" | "FOLDER";
  parentIdentifier: string;
  description: string | null;
  fileUsage: string | null;
  mimeType: string | null;
  /** In base64. A file that has none is a draft. */
  content: string | null;
}

const nodes: Kind<Node> = { name: "File", missing: "ENTITY_NOT_FOUND" };

const ROOT = "Root";
const USER = { name: "Sandbox", email: "sandbox@example.com" };

const tagList = z.array(z.strictObject({ key: required, value: z.string() }));
const form = z.strictObject({
  identifier,
  name: required,
  type: z.enum(["FILE", "FOLDER"]),
  parentIdentifier: required,
  description: text,
  fileUsage: z.enum(["MANIFEST_FILE", "CONFIG", "SCRIPT"]).nullable().default(null),
  mimeType: text,
  tags: z.string().default("[]"),
  content: z.union([z.string(), z.instanceof(Blob)]).optional(),
});

function tagsIn(json: string): Record<string, string> {
  try {
    return Object.fromEntries(tagList.parse(JSON.parse(json)).map(({ key, value }) => [key, value]));
  } catch {
    throw invalid("tags must be a JSON list of keys and values");
  }
}

const childrenOf = (account: Account, scope: Scope, folder: string): Row<Node>[] =>
  account.list(nodes, scope).filter(({ entity }) => entity.parentIdentifier === folder);

/** The folders from the top down to this one. */
function lineOf(account: Account, scope: Scope, folder: string): Node[] {
  if (folder === ROOT) return [];
  const node = account.find(nodes, { ...scope, identifier: folder })?.entity;
  if (node?.type !== "FOLDER") throw invalid(`Parent folder with identifier [${folder}] does not exist`);
  return [...lineOf(account, scope, node.parentIdentifier), node];
}

/** Without a content part, a file keeps what it has. Unconfirmed: that a folder's description and tags can change. */
async function readNode(c: Call, old?: Node): Promise<Node> {
  const [account, scope] = [classicAccount(c), queryScope(c)];
  const { tags, content, ...node } = parse(form, await c.req.parseBody());
  if (node.fileUsage && node.type === "FOLDER") throw invalid("File usage cannot be set for folder");
  if (old?.fileUsage && old.fileUsage !== node.fileUsage) throw invalid("File usage cannot be updated");
  if (lineOf(account, scope, node.parentIdentifier).some((folder) => folder.identifier === node.identifier)) {
    throw invalid(`Folder [${node.identifier}] cannot be moved into itself`);
  }
  const siblings = childrenOf(account, scope, node.parentIdentifier).filter((row) => row.entity !== old);
  if (node.identifier === ROOT || siblings.some(({ entity }) => entity.name === node.name)) {
    throw new HarnessError("DUPLICATE_FIELD", `[${node.name}] already exists in the folder [${node.parentIdentifier}]`);
  }
  const bytes = content === undefined ? undefined : Buffer.from(await new Blob([content]).arrayBuffer());
  return { ...node, tags: tagsIn(tags), content: bytes?.toString("base64") ?? old?.content ?? null };
}

function view(c: Call, row: Row<Node>): object {
  const { content, tags, ...node } = row.entity;
  const line = [...lineOf(classicAccount(c), queryScope(c), node.parentIdentifier), node];
  return {
    accountIdentifier: classicAccount(c).id,
    ...scopeView(row),
    ...node,
    tags: Object.entries(tags).map(([key, value]) => ({ key, value })),
    path: line.map(({ name }) => `/${name}`).join(""),
    draft: node.type === "FILE" ? content === null : null,
    createdBy: USER,
    lastModifiedBy: USER,
    lastModifiedAt: row.updated,
  };
}

/** Only a read says "not found": elsewhere a missing node is a bad argument. */
function rowOf(
  c: Call,
  code: "ENTITY_NOT_FOUND" | "INVALID_REQUEST" = "INVALID_REQUEST",
  id = c.req.param("id"),
): Row<Node> {
  return classicAccount(c).get(nodes, { ...queryScope(c), identifier: id ?? "" }, code);
}

/** A folder goes with all that is in it. */
function remove(account: Account, row: Row<Node>): void {
  for (const child of childrenOf(account, row, row.identifier)) remove(account, child);
  account.delete(nodes, row);
}

export const fileStoreRoutes = new Hono<Env>()
  .post("/", async (c) => success(c, view(c, classicAccount(c).create(nodes, queryScope(c), await readNode(c)))))
  .post("/folder", async (c) => {
    const folder = await readBody(c, z.looseObject({ identifier, name: required, type: z.literal("FOLDER") }));
    if (folder.identifier !== ROOT) rowOf(c, "INVALID_REQUEST", folder.identifier);
    const children = childrenOf(classicAccount(c), queryScope(c), folder.identifier).map(
      ({ entity: { identifier, name, type, parentIdentifier } }) => ({ identifier, name, type, parentIdentifier }),
    );
    return success(c, { ...folder, children });
  })
  .get("/files/:id/download", (c) => {
    const { name, content } = rowOf(c).entity;
    if (content === null) throw invalid(`[${name}] has no content to download`);
    return c.body(Buffer.from(content, "base64"), 200, { "Content-Type": "application/octet-stream" });
  })
  .get("/:id", (c) => success(c, view(c, rowOf(c, "ENTITY_NOT_FOUND"))))
  .put("/:id", async (c) => {
    const row = rowOf(c);
    const node = await readNode(c, row.entity);
    expectSame("identifier", row.identifier, node.identifier);
    return success(c, view(c, classicAccount(c).update(nodes, row, node)));
  })
  .delete("/:id", (c) => {
    remove(classicAccount(c), rowOf(c));
    return success(c, true);
  });
