// A program's blocks do not follow the API's: `wire: []` marks one whose fields lie in the object around it.
import type { Entity } from "../../../clients/harness";
import { boolean, integer, list, number, object, sameIgnoringCase, set, string } from "../../core";
import { formatTime, parseTime, TIME_OF_DAY, weekdays } from "../shared/cost";

/** Harness shows a text that is not set as an empty one. */
const UNSET_IF_EMPTY = { emptyIsUnset: true, decode: (text: unknown): unknown => text || undefined };
const PERCENTAGE = { required: true, min: 0, max: 100 } as const;

const distribution = {
  /** The share of replicas on on-demand nodes, as a whole percentage. The rest are on spot nodes. */
  ondemandReplicaPercentage: number({
    ...PERCENTAGE,
    wire: "on_demand_split",
    validate: (percentage) => !Number.isInteger(percentage) && "must be a whole number",
  }),
  /** The number of replicas that are on on-demand nodes in any case. */
  baseOndemandCapacity: integer({ min: 0, wire: "base_on_demand_capacity" }),
  /** Which workloads are distributed, such as `ALL`. */
  selector: string({ ...UNSET_IF_EMPTY, wire: "spot_distribution" }),
  /** How spot nodes are chosen, such as `CostOptimized`. */
  strategy: string({ ...UNSET_IF_EMPTY, wire: "distribution_strategy" }),
};

const threshold = {
  /** The percentage of CPU. */
  cpu: number({ ...PERCENTAGE, wire: "minimum_cpu" }),
  /** The percentage of memory. */
  memory: number({ ...PERCENTAGE, wire: "minimum_memory" }),
};

const budgetSchedule = {
  /** When it starts, as a cron expression. */
  frequency: string({ required: true, minLength: 1, wire: "schedule" }),
  /** How long it lasts, such as `10m`. */
  duration: string({ required: true, minLength: 1 }),
};

const budget = object({
  /** How many nodes may be disrupted at once, as a number or a percentage. */
  nodes: string({ required: true }),
  /** The reasons for disruption that it limits. */
  reasons: set(string(), { default: ["Drifted", "Underutilized", "Empty"], emptyIsUnset: true }),
  /** When it applies. Unset, always. */
  schedule: object(budgetSchedule, { wire: [] }),
});

const disruption = {
  /** Which nodes may be removed, such as `WhenEmpty`. */
  criteria: string({ ...UNSET_IF_EMPTY, wire: "consolidation.policy" }),
  /** How long to wait before that, such as `10m`. */
  delay: string({ ...UNSET_IF_EMPTY, wire: "consolidation.after" }),
  /** Limits on how many nodes are disrupted at once. */
  budgets: list(budget, { wire: "consolidation.budgets" }),
};

const binpacking = {
  /** Evicts the pods of nodes that are little used. */
  podEviction: object(
    {
      /** The use below which a node counts as that. */
      threshold: object(threshold, { required: true, wire: [] }),
    },
    { wire: "consolidation.pod_evictor", variant: { "consolidation.pod_evictor.enabled": true } },
  ),
  /** When nodes are removed. */
  disruption: object(disruption, { wire: [] }),
};

const nodePreferences = {
  /** How long a node lives, such as `48h` or `Never`. */
  ttl: string({ ...UNSET_IF_EMPTY, wire: "consolidation.node_expiry" }),
  /** How often to try to go back to spot nodes after a fallback, such as `6h`. */
  reverseFallbackInterval: string({
    ...UNSET_IF_EMPTY,
    wire: "reverse_fallback.retry_interval",
    variant: { "reverse_fallback.enabled": true },
  }),
};

const commitmentIntegration = {
  /** Whether it is on. */
  enabled: boolean({ required: true }),
  /** The AWS account that holds the commitments. */
  masterAccountId: string({ required: true, minLength: 1, wire: "cloud_account_id" }),
};

const appliesTo = {
  /** Whether it applies to the eviction of pods. */
  harnessPodEviction: boolean({ required: true, wire: "harness_pod_eviction" }),
  /** Whether it applies to the consolidation of nodes. */
  consolidation: boolean({ required: true }),
  /** Whether it applies to the way back to spot nodes. */
  reverseFallback: boolean({ required: true, wire: "reverse_fallback" }),
};

const CLOCK = {
  ...TIME_OF_DAY,
  emptyIsUnset: true,
  encode(text: unknown): Entity {
    const [hour, minute] = parseTime(text as string);
    return { hour, minute };
  },
  decode: (clock: unknown): string => formatTime((clock as Entity).hour, (clock as Entity).minute),
};

const windowDetails = {
  /** The days. */
  days: weekdays,
  /** The time zone, such as `Europe/Paris`. */
  timeZone: string({ required: true, minLength: 1, wire: "time_zone" }),
  /** Whether it lasts the whole of each day. */
  allDay: boolean({ wire: "all_day" }),
  /** When it starts, as `HH:MM`. */
  startTime: string({ ...CLOCK, default: "00:00", wire: "start_time" }),
  /** When it ends. */
  endTime: string({ ...CLOCK, default: "23:59", wire: "end_time" }),
};

const WINDOW_TYPES = ["Always", "Never", "Custom"];

const replacementSchedule = {
  /** When nodes may be replaced. */
  windowType: string({
    required: true,
    oneOf: WINDOW_TYPES,
    ignoreCase: true,
    wire: "replacement_window_type",
    encode: (given) => WINDOW_TYPES.find((type) => sameIgnoringCase(type, given as string)),
  }),
  /** What it limits. */
  appliesTo: object(appliesTo, { required: true, wire: "applies_to" }),
  /** The window, for `Custom`. */
  windowDetails: object(windowDetails, { wire: "window_details" }),
};

export const configFields = {
  /** How replicas are spread over spot and on-demand nodes. */
  distribution: object(distribution, { required: true, wire: [] }),
  /** How pods are packed onto fewer nodes. */
  binpacking: object(binpacking, { wire: [] }),
  /** How long nodes stay. */
  nodePreferences: object(nodePreferences, { wire: [] }),
  /** Makes use of reserved instances and savings plans first. */
  commitmentIntegration: object(commitmentIntegration, { wire: "commitment_integration" }),
  /** When nodes may be replaced. */
  replacementSchedule: object(replacementSchedule, { wire: "replacement_window" }),
};
