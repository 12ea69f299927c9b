// The jobs of a classic pipeline, which the API calls phases.
import {
  boolean,
  getOwn,
  integer,
  list,
  object,
  pick,
  string,
  type Objection,
  type Values,
  type ValuesOf,
} from "../../core";
import { notBlank } from "../fields";

const AGENTLESS = 2;
/**
 * The portal has no setting for it, and always stores this.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/3bd1fdb/azuredevops/internal/service/build/resource_build_definition.go#L1381
 */
const AGENTLESS_CONCURRENCY = 50;

/** Options for a choice that the API takes as its position, counted from `first`. */
function numbered(
  names: string[],
  first: number,
): { oneOf: string[]; encode(name: unknown): number; decode(wire: unknown): unknown } {
  return {
    oneOf: names,
    encode: (name) => names.indexOf(name as string) + first,
    decode: (wire) => names[Number(wire) - first] ?? wire,
  };
}

const AS_A_NUMBER = "it is sent as a number";

const forCopies = { unusedWhen: ({ type }: Values) => type === "None" && "on a job that runs once" };

export const authorizationScope = string({ oneOf: ["projectCollection", "project"], default: "projectCollection" });

export const executionOptions = object(
  {
    /** Whether the job runs once, once for each value of `multipliers`, or on several agents. */
    type: string({
      ...numbered(["None", "Multi-Configuration", "Multi-Agent"], 0),
      required: true,
      indirect: AS_A_NUMBER,
    }),
    /** How many copies run at once. An agent job that runs more than once needs it. */
    maxConcurrency: integer({ ...forCopies, min: 1, max: 99, serverDefault: true, alwaysShown: true }),
    /** For `Multi-Configuration`, the variables to multiply by, with commas between them. */
    multipliers: string({
      ...notBlank,
      ...forCopies,
      encode: (names) => [names],
      decode: (names) => (names as string[]).join(","),
    }),
    /** Whether the other copies go on when one fails. */
    continueOnError: boolean({ ...forCopies, cleared: false }),
  },
  { required: true, typeName: "ExecutionOptions" },
);

export const targetFields = {
  /** Whether the job runs on an agent or on the server. */
  type: string({ ...numbered(["AgentJob", "AgentlessJob"], 1), required: true, indirect: AS_A_NUMBER }),
  /** What an agent must have, such as `npm` or `Agent.OS -equals Linux`. */
  demands: list(string(notBlank)),
};

/** Unconfirmed: the server leaves out the options of a job that runs once. */
export const withExecutionOptions = (target: unknown): Values => ({
  executionOptions: { type: 0 },
  ...(target as Values),
});

export const jobFields = {
  /** The job's name, for display. */
  name: string({ ...notBlank, required: true }),
  /** The name by which other jobs depend on it. The steps that it was given in the portal stay with this name. */
  refName: string({ ...notBlank, required: true }),
  /** When it runs, such as `succeeded()`. */
  condition: string({ ...notBlank, required: true }),
  /** The jobs that must end first. */
  dependencies: list(
    object(
      {
        /** That job's `refName`. */
        scope: string({ ...notBlank, required: true }),
      },
      { encode: (dependency) => ({ event: "Completed", ...(dependency as Values) }) },
    ),
  ),
  /** How long it may run. 0 means the pipeline's limit. */
  jobTimeoutInMinutes: integer({ default: 0, min: 0, max: 1_000_000_000 }),
  /** How long it may take to stop when it is cancelled. 0 means the pipeline's limit. */
  jobCancelTimeoutInMinutes: integer({ default: 0, min: 0, max: 60 }),
  /** How far its token reaches. */
  jobAuthorizationScope: authorizationScope,
  /** Whether an agent job's scripts may read its token. */
  allowScriptsAuthAccessOption: boolean({
    default: false,
    wire: "target.allowScriptsAuthAccessOption",
    unusedWhen: ({ target, allowScriptsAuthAccessOption: isOn }) =>
      !!isOn && getOwn(target, "type") === "AgentlessJob" && "on an AgentlessJob",
  }),
};

const fields = {
  ...jobFields,
  /** Where and how often it runs. */
  target: object(
    {
      ...targetFields,
      /** How many copies of it run. */
      executionOptions,
    },
    { required: true, decode: withExecutionOptions },
  ),
};

export const job = object(fields, { validate: misfit, encode: (phase) => forItsKind(phase as Values) });

function misfit({ target }: ValuesOf<typeof fields>): Objection {
  const { type, maxConcurrency, multipliers } = target.executionOptions;
  const agentless = target.type === "AgentlessJob";
  const once = type === "None";
  const options = "target.executionOptions";
  const rules: [broken: unknown, path: string, reason: string][] = [
    [agentless && target.demands?.length, "target.demands", "is only for an AgentJob"],
    [agentless && type === "Multi-Agent", `${options}.type`, "cannot be Multi-Agent for an AgentlessJob"],
    [!agentless && !once && !maxConcurrency, `${options}.maxConcurrency`, `is required for ${type}`],
    [type === "Multi-Agent" && multipliers, `${options}.multipliers`, "is only for Multi-Configuration"],
  ];
  const [, path, reason = ""] = rules.find(([broken]) => broken) ?? [];
  return path && { path, reason };
}

/** Each kind of target and of execution has properties of its own, and those of a former kind must go. */
function forItsKind(phase: Values): Values {
  const target = phase.target as Values;
  const given = target.executionOptions as Values;
  const { type, maxConcurrency = AGENTLESS_CONCURRENCY, continueOnError = false, multipliers = [] } = given;
  const parallel = { type, maxConcurrency, continueOnError };
  const executionOptions = [{ type }, { ...parallel, multipliers }, parallel][type as number];
  return { ...phase, target: { ...(target.type === AGENTLESS ? pick(target, "type") : target), executionOptions } };
}
