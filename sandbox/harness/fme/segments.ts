// The replies, the limits and the rule on deactivation are from
// https://github.com/harness/developer-hub/blob/e1dd2ad6ec43ddc6250e604f8f99c265e495ccb0/docs/feature-management-experimentation/api/segments.md
import { Hono } from "hono";
import { z } from "zod";
import { queryFlag, readBody, type Call, type Env } from "../core/request";
import { FmeError, fmeReply } from "./errors";
import type { Definition, TargetedKind } from "./model";
import { offsetPage } from "./paging";
import { condition, note, orEmpty } from "./rules";
import {
  define,
  definitionAt,
  definitionView,
  objectView,
  placeOf,
  placeView,
  targetedRoutes,
  undefine,
  type Views,
} from "./targeted";

const MAX_KEYS = 100_000;
const MAX_KEYS_PER_UPLOAD = 10_000;

const keysBody = z.strictObject({ ...note, keys: z.array(z.string().min(1)) });

const rulesBody = z.strictObject({
  ...note,
  rules: orEmpty(z.strictObject({ condition })),
  excludedKeys: orEmpty(z.string()),
  excludedSegments: orEmpty(z.strictObject({ name: z.string(), type: z.string() })),
});

const segmentRoutesOf = (kind: TargetedKind, empty: Definition["content"], views: Views): Hono<Env> =>
  targetedRoutes(kind, views)
    .post(`/${kind}/:environment/:name`, (c) => {
      const place = placeOf(c, kind);
      define(c, place, structuredClone(empty));
      return c.json(views.definition(place));
    })
    .delete(`/${kind}/:environment/:name`, (c) => {
      const place = placeOf(c, kind);
      const { keys = [] } = definitionAt(place).content as { keys?: string[] };
      if (keys.length > 0) throw new FmeError(400, `Segment ${place.object.name} is not empty`);
      undefine(place);
      return c.json(true);
    });

const membersOf = (c: Call): { keys: string[] } => definitionAt(placeOf(c, "segments")).content as { keys: string[] };

const standard = segmentRoutesOf(
  "segments",
  { keys: [] },
  {
    object: (workspace, object) => ({ ...objectView(workspace, object), id: undefined }),
    definition: placeView,
    page: offsetPage,
  },
)
  .get("/segments/:environment/:name/keys", (c) => {
    const { objects, totalCount, ...page } = offsetPage(c, membersOf(c).keys, 100);
    return c.json({ keys: objects.map((key) => ({ key })), openChangeRequestId: null, count: totalCount, ...page });
  })
  .put("/segments/:environment/:name/uploadKeys", async (c) => {
    const [{ keys }, members] = [await readBody(c, keysBody), membersOf(c)];
    const all = [...new Set([...(queryFlag(c, "replace") ? [] : members.keys), ...keys])];
    if (keys.length > MAX_KEYS_PER_UPLOAD || all.length > MAX_KEYS) throw new FmeError(400, "Too many keys");
    members.keys = all;
    return c.json(placeView(placeOf(c, "segments")));
  })
  .put("/segments/:environment/:name/removeKeys", async (c) => {
    const [removed, members] = [new Set((await readBody(c, keysBody)).keys), membersOf(c)];
    members.keys = members.keys.filter((key) => !removed.has(key));
    return fmeReply(200, `Deleted ${removed.size} keys`);
  });

const large = segmentRoutesOf(
  "large-segments",
  {},
  { object: objectView, definition: definitionView, page: (_, items) => items },
);

// Its lists are bare, and have the traffic type's id alone. Unconfirmed: that with no `limit` they are whole.
// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/split/rule_based_segments_test.go
const ruleBased = segmentRoutesOf(
  "rule-based-segments",
  { rules: [], excludedKeys: [], excludedSegments: [] },
  {
    object: (workspace, object) => ({
      ...objectView(workspace, object),
      trafficType: undefined,
      trafficTypeId: object.trafficTypeId,
      workspaceIds: [workspace.id],
      status: "ACTIVE",
    }),
    definition: definitionView,
    page: (c, items) => (c.req.query("limit") ? offsetPage(c, items).objects : items),
  },
).put("/rule-based-segments/ws/:workspace/:name/environments/:environment", async (c) => {
  const { title, comment, ...content } = await readBody(c, rulesBody);
  const place = placeOf(c, "rule-based-segments");
  definitionAt(place).content = content;
  return c.json(definitionView(place));
});

export const segmentRoutes = new Hono<Env>().route("/", standard).route("/", large).route("/", ruleBased);
