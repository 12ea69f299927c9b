import { z } from "zod";
import { readBody, type Call } from "../core/request";
import { FmeError } from "./errors";
import type { Definition, Workspace } from "./model";
import { offsetPage } from "./paging";
import { condition, note, orEmpty } from "./rules";
import {
  define,
  definitionAt,
  definitionView,
  objectOf,
  objectView,
  placeOf,
  targetedRoutes,
  undefine,
} from "./targeted";
import { byIdOrName, workspaceOf } from "./workspaces";

const names = z.array(z.string()).optional();

const buckets = z
  .array(z.strictObject({ treatment: z.string(), size: z.int().min(0) }))
  .refine((all) => all.reduce((sum, { size }) => sum + size, 0) === 100, "the sizes must add up to 100");

const treatment = z.strictObject({
  name: z.string(),
  description: z.string().optional(),
  configurations: z.string().optional(),
  keys: names,
  segments: names,
});

// It takes a whole reply too, and passes over what cannot be written. Unconfirmed: the defaults, and that a full update resets them.
const definition = z.object({
  ...note,
  treatments: z.array(treatment).min(2),
  defaultTreatment: z.string(),
  baselineTreatment: z.string().optional(),
  trafficAllocation: z.int().min(0).max(100).default(100),
  rules: orEmpty(z.strictObject({ condition, buckets })),
  defaultRule: buckets,
  flagSets: orEmpty(z.object({ id: z.string(), type: z.string() })),
  impressionsDisabled: z.boolean().default(false),
});

const patch = z.array(z.strictObject({ op: z.literal("replace"), path: z.literal("/description"), value: z.string() }));

async function readDefinition(c: Call, { flagSets }: Workspace): Promise<Definition["content"]> {
  const { title, comment, ...given } = await readBody(c, definition);
  const served = [...given.defaultRule, ...given.rules.flatMap((rule) => rule.buckets)].map((one) => one.treatment);
  const unknown = [given.defaultTreatment, given.baselineTreatment, ...served].find(
    (used) => used !== undefined && !given.treatments.some(({ name }) => name === used),
  );
  if (unknown !== undefined) throw new FmeError(400, `There is no treatment ${unknown}`);
  for (const { id } of given.flagSets) byIdOrName(flagSets, id, "flag set");
  return given;
}

function describe(c: Call, description: string | undefined): Response {
  const flag = objectOf(c, "splits");
  flag.description = description ?? flag.description;
  return c.json(objectView(workspaceOf(c), flag));
}

const FLAG = "/splits/ws/:workspace/:name";
const DEFINITION = `${FLAG}/environments/:environment`;

export const flagRoutes = targetedRoutes("splits", { object: objectView, definition: definitionView, page: offsetPage })
  .put(`${FLAG}/updateDescription`, async (c) => describe(c, await c.req.text()))
  .patch(FLAG, async (c) => describe(c, (await readBody(c, patch)).at(-1)?.value))
  .post("/tags/ws/:workspace/object/:name/objecttype/Split", async (c) => {
    const tags = [...new Set(await readBody(c, z.array(z.string().min(1))))];
    objectOf(c, "splits").tags = tags;
    return c.json(
      offsetPage(
        c,
        tags.map((name) => ({ name })),
      ),
    );
  })
  .get(DEFINITION, (c) => c.json(definitionView(placeOf(c, "splits"))))
  .post(DEFINITION, async (c) => {
    const place = placeOf(c, "splits");
    define(c, place, { ...(await readDefinition(c, place.workspace)), killed: false });
    return c.json(definitionView(place));
  })
  .put(DEFINITION, async (c) => {
    const place = placeOf(c, "splits");
    const stored = definitionAt(place);
    stored.content = { ...(await readDefinition(c, place.workspace)), killed: stored.content.killed };
    return c.json(definitionView(place));
  })
  .put(`${DEFINITION}/:action{kill|restore}`, (c) => {
    const place = placeOf(c, "splits");
    definitionAt(place).content.killed = c.req.param("action") === "kill";
    return c.json(definitionView(place));
  })
  .delete(DEFINITION, (c) => {
    undefine(placeOf(c, "splits"));
    return c.json(true);
  });
