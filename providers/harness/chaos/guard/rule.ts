import type { Entity, HarnessClient } from "../../../../clients/harness";
import { RULES } from "../../../../clients/harness/chaos";
import { boolean, integer, list, object, set, string } from "../../../core";
import type { Calls, Fields, NoFields, Objection, Values } from "../../../core";
import { listed } from "../../shared/listedLookup";
import { scopePrefix } from "../../shared/targets";
import { inProject, labels } from "../fields";
import { byId, byIdentity, guardLookup, guardObject, lastSegment, type Door } from "./family";

const GRAPHQL: Door = { kind: RULES, api: "graphql" };
const V3: Door = { kind: RULES, api: "v3" };

const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1 };

const inSeconds = (duration: string): number =>
  [...duration.matchAll(/(\d+)([hms])/g)].reduce(
    (sum, [, count, unit = ""]) => sum + Number(count) * (SECONDS[unit] ?? 0),
    0,
  );

const timeWindow = {
  /** The time zone, such as `Europe/Berlin`. */
  timeZone: string({ required: true, minLength: 1 }),
  /** When it opens, in milliseconds since 1970. */
  startTime: integer({ required: true }),
  /** When it closes, within a year of that. Unset, Harness works it out from `duration`. */
  endTime: integer({ serverDefault: true }),
  /** How long it is open, such as `30m`. Unset, Harness works it out from `endTime`. */
  duration: string({
    serverDefault: true,
    emptyIsUnset: true,
    pattern: [/^(\d+[hms])+$/, "be a duration such as 30m or 1h"],
    normalize: inSeconds,
  }),
  /** How it repeats. */
  recurrence: object({
    /** How often. */
    type: string({ required: true, oneOf: ["None", "Daily", "Weekly", "Monthly", "Yearly"] }),
    /** When it stops repeating, in milliseconds since 1970, or -1 for never. */
    until: integer({ required: true, wire: "spec.until" }),
    /** The day of the month. */
    value: integer({ wire: "spec.value", unusedWhen: ({ type }) => type !== "Monthly" && "unless type is Monthly" }),
  }),
};

const windows = {
  required: true as const,
  minItems: 1,
  validate(all: { endTime?: number; duration?: string }[]): Objection {
    const endless = all.findIndex(({ endTime, duration }) => !endTime && !duration);
    return endless >= 0 && { path: `[${endless}]`, reason: "needs endTime or duration" };
  },
};

const common = {
  ...inProject,
  ...labels,
  /** Whether it is enforced. */
  isEnabled: boolean({ default: true }),
  /** The ids of its conditions. */
  conditionIds: set(
    string({
      minLength: 1,
      normalize: lastSegment,
      encode: (id) => lastSegment(String(id)),
      references: "chaos.SecurityGovernanceConditionV3",
    }),
    { required: true, minItems: 1 },
  ),
  /** The user groups that it holds back. Prefix `org.` or `account.` for a wider scope's. */
  userGroupIds: set(string({ references: { type: "platform.Usergroup", prefix: scopePrefix } }), { cleared: [] }),
};

// Harness takes one of a window's `endTime` and `duration`. Given both, each bridged type sends another.
const inputs = {
  ...common,
  /** When it applies. */
  timeWindows: list(
    object({
      ...timeWindow,
      /** How long it is open, such as `30m`. Unset, Harness works it out from `endTime`. */
      duration: { ...timeWindow.duration, unusedWhen: ({ endTime }: Values) => !!endTime && "beside endTime" },
    }),
    { ...windows, changesWith: "any" },
  ),
};

const inputsV3 = {
  ...common,
  /** When it applies. */
  timeWindows: list(
    object({
      ...timeWindow,
      /** When it closes, within a year of that. Unset, Harness works it out from `duration`. */
      endTime: { ...timeWindow.endTime, unusedWhen: ({ duration }: Values) => !!duration && "beside duration" },
    }),
    { ...windows, changesWith: "any" },
  ),
};

/** A read shows both ends of each window, so windows are sent as the program has them. */
function withDeclaredWindows<I extends Fields>(
  family: Calls<HarnessClient, I, NoFields, Entity>,
): Pick<typeof family, "update"> {
  return {
    update: (context) =>
      family.update({ ...context, merged: { ...context.merged, timeWindows: context.body.timeWindows } }),
  };
}

/** A ChaosGuard rule, through GraphQL: who may not run what, and when. */
export const chaosRule = guardObject(GRAPHQL, {
  type: "chaos.SecurityGovernanceRule",
  inputs,
  override: withDeclaredWindows<typeof inputs>,
});

/** A ChaosGuard rule: who may not run what, and when. */
export const chaosRuleV3 = guardObject(V3, {
  type: "chaos.SecurityGovernanceRuleV3",
  inputs: inputsV3,
  override: withDeclaredWindows<typeof inputsV3>,
});

/** Reads a ChaosGuard rule through GraphQL, by its id or its name. */
export const getChaosRule = guardLookup(GRAPHQL, "chaos.getSecurityGovernanceRule", byId, listed(inputs));

/** Reads a ChaosGuard rule by its id or its name. */
export const getChaosRuleV3 = guardLookup(V3, "chaos.getSecurityGovernanceRuleV3", byIdentity, listed(inputsV3));
