// Unconfirmed: that a scope with no registry of its own shows none, rather than a default or that of the scope above.
import { Hono } from "hono";
import { z } from "zod";
import { sha1 } from "../../core/digests";
import type { Entity, Kind, Row } from "../core/kind";
import { classicAccount, readBody, type Call, type Env } from "../core/request";
import { describeScope } from "../core/scope";
import { discoveryScope, reply, timesOf } from "./replies";

type Setting = Entity & { imageRegistry?: object };

const BLANK = { identifier: "setting", name: "setting", tags: {} };

const settings: Kind<Setting> = { name: "DiscoverySetting", missing: "ENTITY_NOT_FOUND", builtIn: () => [BLANK] };

const registry = z.strictObject({ account: z.string(), server: z.string(), secrets: z.array(z.string()) }).partial();

const settingOf = (c: Call): Row<Setting> =>
  classicAccount(c).get(settings, { ...discoveryScope(c), identifier: BLANK.identifier });

const answer = (c: Call, row: Row<Setting>): Response =>
  reply(
    c,
    { id: sha1(describeScope(row)).slice(0, 24), imageRegistry: row.entity.imageRegistry, ...timesOf(row) },
    201,
  );

const save = (c: Call, given: { imageRegistry?: object }): Response =>
  answer(c, classicAccount(c).update(settings, settingOf(c), { ...BLANK, ...given }));

export const settingRoutes = new Hono<Env>()
  .get("/settings", (c) => answer(c, settingOf(c)))
  .post("/settings", async (c) => save(c, await readBody(c, z.strictObject({ imageRegistry: registry.optional() }))))
  .post("/resetimageregistrysettings", (c) => save(c, {}));
