// Unconfirmed: that publishing is what sets `synced`, and each refusal, of which Harness's own provider expects those of a
// published version. The sandbox keeps no file's content, and so checks no checksum or signature.
import { Hono } from "hono";
import { z } from "zod";
import { Account } from "../core/account";
import { HarnessError, invalid } from "../core/errors";
import { required } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { readBody, v1Account, type Call, type Env } from "../core/request";
import { nextId, pageByName } from "./lists";

const settings = z.strictObject({ gpg_key_id: required, protocol: z.array(z.string()) });

interface Version extends z.output<typeof settings> {
  id: string;
  version: string;
  synced: boolean;
  files: string[];
}

interface Provider extends Entity {
  description: string;
  versions: Version[];
}

const providers: Kind<Provider> = { name: "InfraProvider", missing: "ENTITY_NOT_FOUND" };

const addressed = (c: Call): Row<Provider> => v1Account(c).get(providers, { identifier: c.req.param("id") ?? "" });

const ofType = (account: Account, type: string | undefined): Row<Provider> | undefined =>
  account.list(providers, {}).find(({ entity }) => entity.name === type);

function view(
  c: Call,
  { identifier, entity: { name, description, versions }, created, updated }: Row<Provider>,
): object {
  const summaries = versions.map(({ version, synced, files }) => ({ version, synced, files }));
  return { id: identifier, type: name, description, account: v1Account(c).id, created, updated, versions: summaries };
}

function versionOf(c: Call): Version {
  const found = addressed(c).entity.versions.find(({ version }) => version === c.req.param("version"));
  if (found) return found;
  throw new HarnessError("ENTITY_NOT_FOUND", `The version [${c.req.param("version")}] does not exist`);
}

function draftOf(c: Call): Version {
  if (versionOf(c).synced) throw invalid("the version is published");
  return versionOf(c);
}

/** Puts `next` in the place of `old`. Either may be nothing. */
function save(c: Call, old: Version | undefined, next: Version | undefined): void {
  const row = addressed(c);
  const { versions } = row.entity;
  const at = old ? versions.findIndex(({ id }) => id === old.id) : versions.length;
  v1Account(c).update(providers, row, { ...row.entity, versions: versions.toSpliced(at, 1, ...(next ? [next] : [])) });
}

export function listAvailableVersions(c: Call): Response {
  const provider = ofType(new Account(c.env.store, c.req.param("account") ?? ""), c.req.param("type"));
  if (!provider) throw new HarnessError("ENTITY_NOT_FOUND", `The provider [${c.req.param("type")}] does not exist`);
  const platformOf = (name: string): object[] => {
    const [, os, arch] = /_([^_]+)_([^_]+)\.zip$/.exec(name) ?? [];
    return os ? [{ os, arch }] : [];
  };
  const published = provider.entity.versions.filter(({ synced }) => synced);
  return c.json({
    versions: published.map(({ version, protocol, files }) => ({
      version,
      protocols: protocol,
      platforms: files.flatMap(platformOf),
    })),
  });
}

export const providerRoutes = new Hono<Env>()
  .get("/", (c) => pageByName(c, v1Account(c).list(providers, {}), (row) => view(c, row)))
  .post("/:type", async (c) => {
    const [name, { description }] = [
      c.req.param("type"),
      await readBody(c, z.strictObject({ description: z.string().default("") })),
    ];
    if (ofType(v1Account(c), name)) throw new HarnessError("DUPLICATE_FIELD", `The provider [${name}] already exists`);
    const row = v1Account(c).create(
      providers,
      {},
      { identifier: nextId(c), name, tags: {}, description, versions: [] },
    );
    return c.json({ id: row.identifier }, 201);
  })
  .get("/:id", (c) => c.json(view(c, addressed(c))))
  .delete("/:id", (c) => {
    v1Account(c).delete(providers, addressed(c));
    return c.body(null, 200);
  })
  .post("/:id/version", async (c) => {
    const given = await readBody(c, settings.extend({ version: required }));
    if (addressed(c).entity.versions.some(({ version }) => version === given.version)) {
      throw new HarnessError("DUPLICATE_FIELD", `The version [${given.version}] already exists`);
    }
    save(c, undefined, { ...given, id: nextId(c), synced: false, files: [] });
    return c.body(null, 201);
  })
  .get("/:id/version/:version", (c) => {
    const { id, gpg_key_id, protocol } = versionOf(c);
    return c.json({ id, gpg_key_id, protocols: protocol });
  })
  .put("/:id/version/:version", async (c) => {
    const given = await readBody(c, settings);
    save(c, versionOf(c), { ...versionOf(c), ...given });
    return c.body(null, 204);
  })
  .delete("/:id/version/:version", (c) => {
    save(c, draftOf(c), undefined);
    return c.body(null, 200);
  })
  .post("/:id/version/:version/files", (c) => {
    const [draft, name] = [draftOf(c), /filename="([^"]+)"/.exec(c.req.header("Content-Disposition") ?? "")?.[1]];
    if (!name) throw invalid("Content-Disposition must name the file");
    if (draft.files.includes(name)) throw new HarnessError("DUPLICATE_FIELD", `The file [${name}] already exists`);
    save(c, draft, { ...draft, files: [...draft.files, name] });
    return c.json({ synced: false }, 201);
  })
  .delete("/:id/version/:version/file/:name", (c) => {
    const [draft, name] = [draftOf(c), c.req.param("name")];
    if (!draft.files.includes(name)) throw new HarnessError("ENTITY_NOT_FOUND", `The file [${name}] does not exist`);
    save(c, draft, { ...draft, files: draft.files.filter((other) => other !== name) });
    return c.body(null, 200);
  })
  .post("/:id/version/:version/publish", (c) => {
    save(c, versionOf(c), { ...versionOf(c), synced: true });
    return c.body(null, 200);
  });
