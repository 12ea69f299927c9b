import { boolean, integer, object, set, string } from "../../core";
import { branchFilters } from "./filters";
import { TIME_ZONES } from "../timeZones";

const UTC = "(UTC) Coordinated Universal Time";

/** In the order of their bits. */
const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

export const daysToBits = (days: string[]): number =>
  DAYS.reduce((bits, day, index) => (days.includes(day) ? bits | (1 << index) : bits), 0);

/**
 * The server gives a number, or a name such as `monday` or `all` where the set has one.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/build/resource_build_definition.go#L1005
 */
export function daysFromWire(wire: unknown): string[] {
  const names = String(wire).toLowerCase();
  const bits = names === "all" ? daysToBits(DAYS) : Number(wire);
  return DAYS.filter((day, index) => bits & (1 << index) || names.includes(day.toLowerCase()));
}

const zoneId = (name: unknown): string | undefined => TIME_ZONES.find((zone) => zone[1] === name)?.[0];

export const schedule = object({
  /** The branches to build. */
  branchFilters,
  /** The days to build on. */
  daysToBuilds: set(string({ oneOf: DAYS }), {
    required: true,
    minItems: 1,
    wire: "daysToBuild",
    encode: (days) => daysToBits(days as string[]),
    decode: daysFromWire,
  }),
  /** Whether to build only when the source or the pipeline has changed. */
  scheduleOnlyWithChanges: boolean({ default: true }),
  /** The hour to start at. */
  startHours: integer({ default: 0, min: 0, max: 23 }),
  /** The minute to start at. */
  startMinutes: integer({ default: 0, min: 0, max: 59 }),
  /** The time zone, as Windows displays it, such as `(UTC+09:00) Osaka, Sapporo, Tokyo`. */
  timeZone: string({
    default: UTC,
    wire: "timeZoneId",
    validate: (name) => !zoneId(name) && `must be the display name of a Windows time zone, such as "${UTC}"`,
    // A zone that is newer than the table is read, and kept, as its id.
    encode: (name) => zoneId(name) ?? name,
    decode: (id) => TIME_ZONES.find((zone) => zone[0] === id)?.[1] ?? id,
  }),
  /** The id of the server's job that starts the builds. */
  scheduleJobId: string({ readOnly: true }),
});
