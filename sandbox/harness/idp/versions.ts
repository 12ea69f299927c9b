import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "../core/account";
import { HarnessError, invalid } from "../core/errors";
import { required } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { v1Page } from "../core/listing";
import { queryScope, readBody, v1Account, type Call, type Env } from "../core/request";
import { addressed, BLUEPRINT, define, entities, entityAt, redefine } from "./catalog";

interface Version extends Entity {
  yaml: string;
  description?: string;
  deprecated?: boolean;
  stable?: boolean;
}

/** A blueprint's version, whose name is its address's `within`. */
export const versions: Kind<Version> = { name: "BlueprintVersion", missing: "ENTITY_NOT_FOUND" };

const VERSIONS = "/:scope/:kind/:identifier/versions";

const contents = z.strictObject({
  yaml: required,
  description: z.string().optional(),
  deprecated: z.boolean().optional(),
  stable: z.boolean().optional(),
});

const versionsOf = (account: Account, identifier: string): Row<Version>[] =>
  account.list(versions, {}).filter((row) => row.identifier === identifier);

// Unconfirmed: the status and the wording. Harness's own provider looks only for "not found".
function versionAt(c: Call): Row<Version> {
  const row = v1Account(c).find(versions, { identifier: addressed(c).identifier, within: c.req.param("version") });
  if (row) return row;
  throw new HarnessError("INVALID_REQUEST", `Version ${c.req.param("version")} not found`);
}

function show({
  entity: { identifier, yaml, description, deprecated, stable },
  within,
  created,
  updated,
}: Row<Version>): object {
  const flags = { deprecated: !!deprecated, stable: !!stable };
  return {
    identifier,
    kind: BLUEPRINT,
    scope: "ACCOUNT",
    version: within,
    yaml,
    description,
    ...flags,
    created,
    updated,
  };
}

/** Only one version is stable at a time. Unconfirmed: that the new one takes the mark, and is not refused. */
function saved(account: Account, row: Row<Version>): object {
  const rivals = versionsOf(account, row.identifier).filter((one) => one.within !== row.within && one.entity.stable);
  if (row.entity.stable) rivals.forEach((one) => account.update(versions, one, { ...one.entity, stable: false }));
  return show(row);
}

/** The versions of environment blueprints, under `/v1/entities`. */
export const versionRoutes = new Hono<Env>()
  .post("/versions", async (c) => {
    const { version, ...given } = await readBody(c, contents.extend({ version: required }));
    const { address, content } = define(given.yaml, queryScope(c));
    if (address.within !== BLUEPRINT) throw invalid("only an environment blueprint has versions");
    const [account, blueprint] = [v1Account(c), entityAt(c, address)];
    const owner = { ...blueprint, kind: entities.name };
    const row = account.createAt(versions, { ...address, within: version }, { ...content, ...given }, [], [owner]);
    return c.json(saved(account, row), 201);
  })
  .get(VERSIONS, (c) => v1Page(c, versionsOf(v1Account(c), addressed(c).identifier), show))
  .get(`${VERSIONS}/:version`, (c) => c.json(show(versionAt(c))))
  // Unconfirmed: that what an update leaves out is kept.
  .put(`${VERSIONS}/:version`, async (c) => {
    const [given, account, row] = [await readBody(c, contents.partial()), v1Account(c), versionAt(c)];
    if (given.yaml) redefine(given.yaml, row, BLUEPRINT);
    return c.json(saved(account, account.update(versions, row, { ...row.entity, ...given })));
  })
  .delete(`${VERSIONS}/:version`, (c) => {
    const [account, row] = [v1Account(c), versionAt(c)];
    if (versionsOf(account, row.identifier).length === 1) {
      throw invalid(`Cannot delete version ${row.within}. At least one version must exist`);
    }
    account.delete(versions, row);
    return c.body(null, 204);
  });
