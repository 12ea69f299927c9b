// The fixed schedules of AutoStopping rules, from the models of Harness's Go SDK.
import { Hono } from "hono";
import { z } from "zod";
import { invalid } from "../core/errors";
import { readBody, requiredQuery, type Env } from "../core/request";
import { answer, flag, text, whole } from "./envelope";
import { rules } from "./rules";
import { Table } from "./table";

const time = z.strictObject({ hour: whole, min: whole }).optional();
const instant = z.iso.datetime({ offset: true }).optional();

const times = z.strictObject({
  period: z.strictObject({ start: instant, end: instant }).optional(),
  days: z
    .strictObject({ days: z.array(z.number().int().min(0).max(6)), all_day: flag, start_time: time, end_time: time })
    .optional(),
});

const schedule = z.strictObject({
  id: whole,
  name: z.string().min(1),
  account: text,
  description: text,
  priority: whole,
  resources: z.array(z.strictObject({ id: z.string(), type: z.literal("autostop_rule") })),
  details: z.strictObject({ uptime: times.optional(), downtime: times.optional(), timezone: z.string().min(1) }),
});

const schedules = new Table<z.infer<typeof schedule>>("AutoStoppingSchedule");

export const scheduleRoutes = new Hono<Env>()
  .get("/", (c) => {
    requiredQuery(c, "cloud_account_id");
    const [id, type] = [requiredQuery(c, "res_id"), requiredQuery(c, "res_type")];
    return answer(
      c,
      schedules.all(c).filter(({ resources }) => resources.some((one) => one.id === id && one.type === type)),
    );
  })
  // With an id it is an update.
  .post("/", async (c) => {
    const { schedule: given } = await readBody(c, z.strictObject({ schedule }));
    const unknown = given.resources.find(({ id }) => !rules.in(c).has(id));
    if (unknown) throw invalid(`the rule ${unknown.id} does not exist`);
    const id = given.id ? Number(schedules.get(c, given.id).id) : schedules.nextNumber(c);
    return answer(c, schedules.put(c, id, { ...given, id }));
  })
  .get("/:id", (c) => answer(c, schedules.get(c, c.req.param("id"))))
  .delete("/:id", (c) => {
    schedules.delete(c, c.req.param("id"));
    return answer(c, "deleted");
  });
