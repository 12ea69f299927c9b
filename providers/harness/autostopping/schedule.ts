import type { Entity, HarnessClient } from "../../../clients/harness";
import { RULE_RESOURCE, Schedules, StoppingRules } from "../../../clients/harness/cost";
import { integer, number, objectLookup, pick, set, STABLE, string } from "../../core";
import { block } from "../shared/block";
import { theOnly, TIME_OF_DAY, weekdays } from "../shared/cost";
import { harness } from "../vendor";
import { fromWireTimes, isNoDateTime, toWireTimes, type WireTimes } from "./scheduleTimes";
import { RULE, RULE_TYPES } from "./targets";

const DATE_TIME = { validate: isNoDateTime, emptyIsUnset: true, indirect: "it is sent in RFC 3339's form" };
const TYPES = ["uptime", "downtime"];

const inputs = {
  /** The name that Harness displays. */
  name: string({ minLength: 1, autoName: true }),
  /** Whether the rules' resources are kept running or kept stopped. */
  scheduleType: string({ required: true, oneOf: TYPES }),
  /** The time zone of `repeats`, such as `Europe/Paris`. */
  timeZone: string({ required: true, minLength: 1 }),
  /** The ids of the rules that it applies to. */
  rules: set(number({ references: RULE }), { required: true, minItems: 1, indirect: "each is sent as a resource" }),
  /** Which of a rule's schedules prevails. 1 is the highest. */
  priority: integer({ min: 0 }),
  /** When it starts, as `2030-01-31 18:00:00`, which is sent as UTC. Unset, it starts at once. */
  startingFrom: string(DATE_TIME),
  /** When it ends, in the same form. */
  endingOn: string(DATE_TIME),
  /** When it holds in each week. At most one. */
  repeats: block({
    /** The days. */
    days: weekdays,
    /** When it starts on each, as `HH:MM`. Unset, at midnight. */
    startTime: string(TIME_OF_DAY),
    /** When it ends on each. Unset, at the end of the day. */
    endTime: string(TIME_OF_DAY),
  }),
};

const outputs = {
  /** Its id, as a number. */
  identifier: number({ readFrom: "id", ...STABLE }),
};

interface Details {
  timezone?: string;
  uptime?: WireTimes | null;
  downtime?: WireTimes | null;
}

const resourcesOf = (schedule: Entity): Entity[] => (schedule.resources ?? []) as Entity[];

/** Harness's own provider does not read a schedule's rules back, so where a reply has none the known ones stand. */
function unfold(schedule: Entity, knownRules?: number[]): Entity {
  const { timezone, uptime, downtime } = schedule.details as Details;
  const rules = resourcesOf(schedule).filter(({ type }) => type === RULE_RESOURCE);
  return {
    ...schedule,
    ...fromWireTimes(downtime ?? uptime ?? {}),
    scheduleType: downtime ? "downtime" : "uptime",
    timeZone: timezone,
    rules: schedule.resources ? rules.map(({ id }) => id) : knownRules,
  };
}

function fold(fields: Entity): Entity {
  const others = resourcesOf(fields).filter(({ type }) => type !== RULE_RESOURCE);
  return {
    ...pick(fields, "name", "description", "priority"),
    resources: [...(fields.rules as number[]).map((id) => ({ id: String(id), type: RULE_RESOURCE })), ...others],
    details: { timezone: fields.timeZone, [String(fields.scheduleType)]: toWireTimes(fields) },
  };
}

/** Keeps the resources of AutoStopping rules running, or stopped, at fixed times. */
export const autoStoppingSchedule = harness.resource({
  type: "autostopping.Schedule",
  inputs,
  outputs,
  validate: ({ startingFrom, endingOn }) =>
    !!endingOn && !startingFrom && { path: "startingFrom", reason: "is required when endingOn is set" },
  lookalikes: ["name"],
  holds: false,
  importId: "{id}",
  listing: {
    within: [RULE_TYPES],
    async run({ client, parent }) {
      const all = parent ? await new Schedules(client).ofRule(parent.id, String(parent.state.cloudConnectorId)) : [];
      return all.map(({ id }) => ({ id: String(id) }));
    },
  },

  async read({ client, id, state, wanted }): Promise<Entity | undefined> {
    const found = await new Schedules(client).find(id);
    return found && unfold(found, (wanted ?? state).rules);
  },
  async find({ client, inputs }) {
    const rule = await new StoppingRules(client).find(String(inputs.rules[0]));
    const all = rule ? await new Schedules(client).ofRule(rule.id, rule.cloud_account_id) : [];
    return all.filter(({ name }) => name === inputs.name).map(({ id }) => String(id));
  },
  create: ({ client, body }) => new Schedules(client).create(fold(body)),
  update({ client, id, live, merged }) {
    const { uptime, downtime } = live.details as Details;
    if (uptime && downtime) throw new Error("it has both an uptime and a downtime, and an update would drop one.");
    return new Schedules(client).update(id, fold(merged));
  },
  delete: ({ client, id }) => new Schedules(client).delete(id),
});

async function allSchedules(client: HarnessClient): Promise<Entity[]> {
  const schedules = new Schedules(client);
  const rules = await new StoppingRules(client).list();
  const lists = await Promise.all(rules.map((rule) => schedules.ofRule(rule.id, rule.cloud_account_id)));
  return [...new Map(lists.flat().map((schedule) => [schedule.id, schedule])).values()];
}

/** Reads the one schedule of a type. It asks for each rule's schedules. */
export const getAutoStoppingSchedule = objectLookup(harness, {
  name: "autostopping.getSchedule",
  address: {
    /** The schedule's type. */
    scheduleType: string({ required: true, oneOf: TYPES }),
    /** Its name, where several have that type. */
    name: string(),
  },
  outputs: {
    ...inputs,
    ...outputs,
    /** Its id. */
    id: string(),
  },
  expectable: [],
  async find(client, { scheduleType, name }) {
    const all = (await allSchedules(client)).map((schedule) => unfold(schedule));
    const matches = all.filter((one) => one.scheduleType === scheduleType && (!name || one.name === name));
    return theOnly(matches, "Give the name.");
  },
});
