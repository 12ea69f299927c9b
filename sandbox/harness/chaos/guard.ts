// ChaosGuard's conditions and rules, which GraphQL and the `/v3` routes share.
import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import type { z } from "zod";
import type { JsonObject } from "../../core/json";
import { invalid } from "../core/errors";
import { readBody, type Env } from "../core/request";
import { choice, described, filled, flags, integers, omitEmpty, pairs, struct, structs } from "./model";
import { textLists, textMaps, texts } from "./model";
import { Objects, pageReply, placeOf, type ChaosRow, type Place } from "./store";

export type Noun = "condition" | "rule";

export const guardObjects = ({ account, scope }: Place, noun: Noun): Objects =>
  new Objects(account, scope, noun === "rule" ? "GuardRule" : "GuardCondition");

const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1 };

/** Harness works out the end that is not given. Unconfirmed: how it spells a duration, and that it refuses both. */
function withBothEnds(window: JsonObject): JsonObject {
  const { startTime, endTime, duration } = window as { startTime: number; endTime?: number; duration?: string };
  if (!endTime === !duration) throw invalid("a time window needs one of endTime and duration");
  if (endTime) return { ...window, duration: `${Math.round((endTime - startTime) / 1000)}s` };
  const parts = [...String(duration).matchAll(/(\d+)([hms])/g)];
  const seconds = parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (SECONDS[unit] ?? 0), 0);
  return { ...window, endTime: startTime + 1000 * seconds };
}

/** Creates it or, with `isUpdate`, replaces it. */
export function saveGuardObject(place: Place, noun: Noun, given: JsonObject, isUpdate: boolean): ChaosRow {
  const objects = guardObjects(place, noun);
  const id = String(given[`${noun}Id`]);
  const timeWindows = (given.timeWindows as JsonObject[] | undefined)?.map(withBothEnds);
  const document = omitEmpty({ ...given, timeWindows });
  return isUpdate ? objects.update(objects.get(id), document) : objects.create(id, document);
}

/** A condition with the rules that use it, or a rule with those of its conditions that exist. */
export function showGuardObject(place: Place, noun: Noun, { identifier, entity: { document } }: ChaosRow): JsonObject {
  const conditionsOf = (rule: JsonObject): string[] => (rule.conditionIds ?? []) as string[];
  if (noun === "rule") {
    const conditions = conditionsOf(document).flatMap((id) => guardObjects(place, "condition").find(id) ?? []);
    return { userGroupIds: [], ...document, conditions: conditions.map(({ entity }) => entity.document) };
  }
  const rules = guardObjects(place, "rule")
    .list()
    .filter(({ entity }) => conditionsOf(entity.document).includes(identifier));
  return omitEmpty({
    ...document,
    rules: rules.map(({ entity }) => ({ ruleId: entity.identifier, name: entity.name })),
  });
}

const operator = choice("EQUAL_TO NOT_EQUAL_TO");
const onMachines = {
  infraSpec: struct({ operator, ...textLists("infraIds") }),
  unverifiedProbe: choice("ALLOWED BLOCKED"),
};
const workloads = structs({
  ...texts("namespace kind label applicationMapId"),
  ...textLists("services"),
  ...textMaps("namespaceLabels"),
  env: pairs,
});

const REQUESTS: Record<Noun, z.ZodType<JsonObject>> = {
  condition: struct(
    {
      ...described,
      machineSpec: struct(onMachines),
      k8sSpec: struct({
        ...onMachines,
        applicationSpec: struct({ operator, workloads }),
        chaosServiceAccountSpec: struct({ operator, ...textLists("serviceAccounts") }),
      }),
    },
    {
      ...filled("conditionId name infraType"),
      faultSpec: struct({
        operator,
        faults: structs({ ...texts("name"), faultType: choice("FAULT FAULT_NAME FAULT_GROUP") }),
      }),
    },
  ),
  rule: struct(
    { ...described, ...flags("isEnabled"), ...textLists("userGroupIds") },
    {
      ...filled("ruleId name"),
      ...textLists("conditionIds"),
      timeWindows: structs(
        {
          ...texts("duration"),
          ...integers("endTime"),
          recurrence: struct({ spec: struct(integers("until value")) }, filled("type")),
        },
        { ...filled("timeZone"), ...integers("startTime") },
      ),
    },
  ),
};

export const guardRoutes = (noun: Noun): Hono<Env> =>
  new Hono<Env>()
    .post("/", async (c) => {
      const row = saveGuardObject(placeOf(c), noun, await readBody(c, REQUESTS[noun]), false);
      return c.json(row.entity.document);
    })
    .get("/", (c) => {
      const rows = guardObjects(placeOf(c), noun).list();
      return pageReply(
        c,
        `${noun}s`,
        rows.map((row) => showGuardObject(placeOf(c), noun, row)),
      );
    })
    .get("/:id", (c) =>
      c.json(showGuardObject(placeOf(c), noun, guardObjects(placeOf(c), noun).get(c.req.param("id")))),
    )
    .put("/:id", async (c) => {
      const given = { ...(await readBody(c, REQUESTS[noun])), [`${noun}Id`]: c.req.param("id") };
      return c.json(saveGuardObject(placeOf(c), noun, given, true).entity.document);
    })
    .delete("/:id", (c) => {
      const objects = guardObjects(placeOf(c), noun);
      objects.delete(objects.get(c.req.param("id")));
      return c.json({ success: true, message: `${noun} deleted`, correlationID: randomUUID() });
    });
