import { Hono } from "hono";
import { z } from "zod";
import { expectSame } from "../core/errors";
import { required } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { readBody, type Env } from "../core/request";
import { Place } from "./place";

const body = z.strictObject({
  identifier: required,
  name: required,
  account: required,
  org: required,
  project: required,
  environment: required,
  anonymous: z.boolean().optional(),
  attributes: z.record(z.string(), z.unknown()).optional(),
  createdAt: z.int().optional(),
});

const targets: Kind<Entity & z.output<typeof body>> = { name: "FlagTarget", missing: "ENTITY_NOT_FOUND" };

/** Those of these targets that still exist, as other objects show them. */
export function shownTargets(place: Place, ids: string[]): { identifier: string; name: string }[] {
  return ids.toSorted().flatMap((identifier) => {
    const row = place.find(targets, identifier);
    return row ? { identifier, name: row.entity.name } : [];
  });
}

export function expectTargets(place: Place, ids: string[]): string[] {
  for (const id of ids) place.get(targets, id, "INVALID_REQUEST");
  return ids;
}

const view = (place: Place, row: Row): object => ({ ...place.shown(row), createdAt: row.created, segments: [] });

export const targetRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const target = await readBody(c, body);
    const place = new Place(c, target);
    expectSame("account", place.account.id, target.account);
    place.create(targets, { ...target, tags: {} });
    return c.body(null, 201);
  })
  .get("/:id", (c) => {
    const place = new Place(c);
    return c.json(view(place, place.get(targets, c.req.param("id"))));
  })
  .put("/:id", async (c) => {
    const [place, target] = [new Place(c), await readBody(c, body)];
    expectSame("identifier", c.req.param("id"), target.identifier);
    return c.json(
      view(place, place.account.update(targets, place.get(targets, target.identifier), { ...target, tags: {} })),
    );
  })
  .delete("/:id", (c) => {
    const place = new Place(c);
    place.account.delete(targets, place.get(targets, c.req.param("id")));
    return c.body(null, 204);
  });
