// What the modules of Cloud Cost Management share.
import type { HarnessClient } from "../../../clients/harness";
import { inModule } from "../../../clients/harness/contents";
import { ACCOUNT, set, string, type Listed, type Listing, type Objection } from "../../core";

/** The connectors to a cloud account. These modules name one by its bare identifier, as it is always the account's. */
export const COST_CONNECTORS = {
  aws: "platform.AwsCCConnector",
  azure: "platform.AzureCloudCostConnector",
  gcp: "platform.GcpCloudCostConnector",
};

export const KUBERNETES_COST_CONNECTOR = "platform.KubernetesCloudCostConnector";

/** For objects that belong to the account itself. One that has never had the module has none. */
export const inAccount = (list: (client: HarnessClient) => Promise<Listed[]>): Listing<HarnessClient> => ({
  within: [ACCOUNT],
  run: ({ client }) => inModule(client, "CE", () => list(client)),
});

/** The one object that a function's arguments select, if any does. */
export function theOnly<T extends { id?: unknown }>(matches: readonly T[], advice: string): T | undefined {
  if (matches.length < 2) return matches[0];
  throw new Error(`more than one matches: ${matches.map(({ id }) => String(id)).join(", ")}. ${advice}`);
}

/** In the order of their numbers on the wire. */
const WEEKDAYS = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];

export const weekdays = set(string({ oneOf: WEEKDAYS }), {
  required: true,
  minItems: 1,
  indirect: "a day is sent as its number",
  encode: (days) => WEEKDAYS.flatMap((day, number) => ((days as string[]).includes(day) ? [number] : [])),
  decode: (numbers) => (numbers as number[]).map((number) => WEEKDAYS[number]),
});

export function parseTime(text: string): [hour: number, minute: number] {
  const [hour = NaN, minute = NaN] = text.split(":").map(Number);
  return [hour, minute];
}

/** Go leaves a zero out. */
export const formatTime = (hour: unknown = 0, minute: unknown = 0): string =>
  [hour, minute].map((part) => String(part).padStart(2, "0")).join(":");

/** The options of a time of day. */
export const TIME_OF_DAY = {
  indirect: "it is sent as an hour and a minute",
  normalize: (text: string): string => formatTime(...parseTime(text)),
  validate: (text: string): Objection =>
    !/^\s*(([01]?\d|2[0-3]):[0-5]?\d|24:0?0)\s*$/.test(text) && "must be a time from 00:00 to 24:00, as HH:MM",
};
