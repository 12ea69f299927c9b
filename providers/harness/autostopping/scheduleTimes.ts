// When a schedule holds: as a program says it, and as the API does.
import type { Entity } from "../../../clients/harness";
import type { Objection } from "../../core";
import { formatTime, parseTime } from "../shared/cost";

interface Clock {
  hour?: number;
  min?: number;
}

export interface WireTimes {
  period?: { start?: string; end?: string | null } | null;
  days?: { days?: number[]; all_day?: boolean; start_time?: Clock | null; end_time?: Clock | null } | null;
}

export interface Times extends Entity {
  startingFrom?: string;
  endingOn?: string;
  repeats?: { days?: number[]; startTime?: string; endTime?: string };
}

const [DAY_START, DAY_END, LAST_MINUTE] = ["00:00", "24:00", "23:59"];

const toInstant = (text: string): string => `${text.replace(" ", "T")}Z`;

/** Go's zero time, in the year 1, stands for none. */
function fromInstant(instant: string | null | undefined): string | undefined {
  const date = new Date(instant ?? NaN);
  return date.getUTCFullYear() > 1 ? date.toISOString().slice(0, 19).replace("T", " ") : undefined;
}

/** `Date` takes the 30th of February for a day in March, so the text must survive the way there and back. */
export const isNoDateTime = (text: string): Objection =>
  fromInstant(toInstant(text)) !== text && "must be a date and a time, as in 2030-01-31 18:00:00";

function clockOf(text: string): Clock {
  const [hour, min] = parseTime(text);
  return { hour, min };
}

function wireDays({ days, startTime, endTime }: NonNullable<Times["repeats"]>): WireTimes["days"] {
  const isAt = (text: string | undefined, time: string): boolean => !text || formatTime(...parseTime(text)) === time;
  if (isAt(startTime, DAY_START) && isAt(endTime, DAY_END)) return { days, all_day: true };
  return { days, start_time: clockOf(startTime || DAY_START), end_time: clockOf(endTime || LAST_MINUTE) };
}

export function toWireTimes({ startingFrom, endingOn, repeats }: Times): WireTimes {
  return {
    period: startingFrom
      ? { start: toInstant(startingFrom), end: endingOn ? toInstant(endingOn) : undefined }
      : undefined,
    days: repeats && wireDays(repeats),
  };
}

export function fromWireTimes({ period, days }: WireTimes): Times {
  const textOf = (clock: Clock | null | undefined): string | undefined =>
    clock ? formatTime(clock.hour, clock.min) : undefined;
  const [startTime, endTime] = days?.all_day
    ? [DAY_START, DAY_END]
    : [textOf(days?.start_time), textOf(days?.end_time)];
  return {
    startingFrom: fromInstant(period?.start),
    endingOn: fromInstant(period?.end),
    repeats: days ? { days: days.days, startTime, endTime } : undefined,
  };
}
