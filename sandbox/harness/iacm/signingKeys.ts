import { Hono } from "hono";
import { z } from "zod";
import { HarnessError } from "../core/errors";
import { required } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { readBody, v1Account, type Call, type Env } from "../core/request";
import { nextId, pageByName } from "./lists";

// Harness's own tests upload a text that is no key.
const body = z.strictObject({ key_id: required, key_name: required, ascii_armor: required, user: required });

type SigningKey = Entity & Omit<z.output<typeof body>, "key_name">;

const signingKeys: Kind<SigningKey> = { name: "SigningKey", missing: "ENTITY_NOT_FOUND" };

const addressed = (c: Call): Row<SigningKey> => v1Account(c).get(signingKeys, { identifier: c.req.param("id") ?? "" });

function view({ entity: { identifier, tags, ...key }, created, updated }: Row<SigningKey>): object {
  return {
    id: identifier,
    ...key,
    created_at: new Date(created).toISOString(),
    updated_at: new Date(updated).toISOString(),
  };
}

/** Unconfirmed: that no two keys have the same `key_id`. */
async function written(c: Call, identifier: string): Promise<SigningKey> {
  const { key_name: name, ...key } = await readBody(c, body);
  const isTwin = ({ entity }: Row<SigningKey>): boolean =>
    entity.key_id === key.key_id && entity.identifier !== identifier;
  if (v1Account(c).list(signingKeys, {}).some(isTwin))
    throw new HarnessError("DUPLICATE_FIELD", `The key [${key.key_id}] already exists`);
  return { ...key, identifier, name, tags: {} };
}

export const signingKeyRoutes = new Hono<Env>()
  .post("/", async (c) => {
    v1Account(c).create(signingKeys, {}, await written(c, nextId(c)));
    return c.body(null, 201);
  })
  .get("/", (c) => pageByName(c, v1Account(c).list(signingKeys, {}), view))
  .put("/:id", async (c) => {
    const key = await written(c, addressed(c).identifier);
    v1Account(c).update(signingKeys, addressed(c), key);
    return c.body(null, 204);
  })
  .delete("/:id", (c) => {
    v1Account(c).delete(signingKeys, addressed(c));
    return c.body(null, 204);
  });
