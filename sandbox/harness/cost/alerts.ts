// The alerts about AutoStopping rules, from the models of Harness's Go SDK. None is ever sent.
import { Hono } from "hono";
import { z } from "zod";
import { pageOf } from "../core/listing";
import { readBody, type Env } from "../core/request";
import { answer, text } from "./envelope";
import { Table } from "./table";

const entityType = z.literal("autostopping_rule");

const alert = z.strictObject({
  id: text,
  name: z.string().min(1),
  // Unconfirmed: the default. The SDK leaves a false out.
  enabled: z.boolean().default(false),
  entity_type: entityType,
  recipients: z.array(z.strictObject({ type: z.enum(["email", "slack"]), ids: z.array(z.string()).min(1) })).min(1),
  events: z.array(z.strictObject({ id: z.string(), event: z.string() })).min(1),
  associated_entities: z.array(z.strictObject({ relation_type: z.enum(["all", "specific"]), entity_id: text })).min(1),
});

const search = z.strictObject({
  page: z.number().int().min(1).default(1),
  limit: z.number().int().min(1).default(10),
  entity_type: entityType.optional(),
  query: z.string().default(""),
});

const alerts = new Table<z.infer<typeof alert>>("AutoStoppingAlert");

export const alertRoutes = new Hono<Env>()
  .post("/list", async (c) => {
    const { page, limit, query } = await readBody(c, search);
    const all = alerts.all(c).filter(({ name }) => name.toLowerCase().includes(query.toLowerCase()));
    return answer(c, {
      records: pageOf(all, page - 1, limit),
      total: all.length,
      pages: Math.ceil(all.length / limit),
    });
  })
  .post("/", async (c) => {
    const [given, id] = [await readBody(c, alert), alerts.nextId(c, "alert-")];
    return answer(c, alerts.put(c, id, { ...given, id }).id);
  })
  .put("/", async (c) => {
    const given = await readBody(c, alert);
    alerts.put(c, String(alerts.get(c, given.id).id), given);
    return answer(c, { message: "updated" });
  })
  .get("/:id", (c) => answer(c, alerts.get(c, c.req.param("id"))))
  .delete("/:id", (c) => {
    alerts.delete(c, c.req.param("id"));
    return answer(c, { message: "deleted" });
  });
