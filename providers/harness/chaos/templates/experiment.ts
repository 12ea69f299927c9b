import type { Entity } from "../../../../clients/harness";
import { boolean, integer, list, object, pick, string, type Values } from "../../../core";
import { listed } from "../../shared/listedLookup";
import { template, templateFields, templateLookup } from "./family";
import { anyValue } from "./fields";

const RUNTIME_INPUT = "<+input>";

const step = {
  /** The identity of its template. */
  identity: string({ required: true }),
  /** What `vertices` call it. */
  name: string({ required: true }),
  /** The infrastructure that it runs on. */
  infraId: string(),
  /** Whether Harness supplies its template. */
  isEnterprise: boolean(),
  /** When it runs. Unset, it always does. */
  conditionsV2: object({
    /** Whether all of the values must be true, or one. */
    operator: string({ required: true, oneOf: ["AND", "OR"] }),
    /** `true`, `false` or expressions. */
    values: list(string(), { required: true }),
  }),
  /** Values for its template's variables. */
  values: list(
    object({
      /** The variable's name. */
      name: string({ required: true }),
      /** Its value, or `<+input>` to ask for one at each run. */
      value: string({ ...anyValue, required: true }),
    }),
    { key: "name" },
  ),
};

/** Harness's own provider always sends a list of values. */
const withValues = { encode: (item: unknown): Values => ({ values: [], ...(item as Values) }) };

const numbered = {
  /** The revision of its template. */
  revision: integer(),
};

const named = list(
  object({
    /** Its `name`. */
    name: string({ required: true }),
  }),
);

const edge = object({
  /** The actions. */
  actions: named,
  /** The faults. */
  faults: named,
  /** The probes. */
  probes: named,
});

const spec = {
  /** The kind of infrastructure that it runs on. */
  infraType: string({
    required: true,
    oneOf: ["Kubernetes", "KubernetesV2", "Linux", "Windows", "CloudFoundry", "Container"],
  }),
  /** The infrastructure. Unset or `<+input>`, each experiment names its own. */
  infraId: string({ encode: (id) => (id === RUNTIME_INPUT ? undefined : id) }),
  /** Its actions. */
  actions: list(
    object(
      {
        ...step,
        ...numbered,
        /** Whether the experiment goes on once it is done. */
        continueOnCompletion: boolean(),
      },
      withValues,
    ),
    { key: "name" },
  ),
  /** Its faults. */
  faults: list(
    object(
      {
        ...step,
        /** The revision of its template. */
        revision: string(),
        /** Whether it signs in to its target. */
        authEnabled: boolean(),
      },
      withValues,
    ),
    { key: "name" },
  ),
  /** Its probes. */
  probes: list(
    object(
      {
        ...step,
        ...numbered,
        /** How long it runs, such as `30s`. */
        duration: string(),
        /** Its weight in the resilience score. */
        weightage: integer(),
        /** Whether its measurements are kept. */
        enableDataCollection: boolean(),
        /** Has no effect. */
        conditions: list(
          object({
            /** When the probe was to run. */
            executeUpon: string(),
          }),
          { deprecated: "Use conditionsV2.", unusedWhen: () => "as Harness no longer reads it" },
        ),
      },
      withValues,
    ),
    { key: "name" },
  ),
  /** The points in its run at which steps start and end, in order. */
  vertices: list(
    object(
      {
        /** The point's name. */
        name: string({ required: true }),
        /** What starts there. */
        start: edge,
        /** What ends there. */
        end: edge,
      },
      { typeName: "Vertex" },
    ),
    { key: "name" },
  ),
  /** Whether its pods are kept after a run. */
  cleanupPolicy: string({ oneOf: ["retain", "delete"] }),
  /** How the state of its pods is checked. */
  statusCheckTimeouts: object({
    /** The seconds between looks. */
    delay: integer(),
    /** The seconds after which it gives up. */
    timeout: integer(),
  }),
};

const inputs = {
  ...templateFields,
  /** Its steps and their order. */
  spec: object(spec, { required: true, indirect: "it is sent inside the manifest, as JSON text" }),
};

const outputs = {
  /** The API version of its manifest. */
  apiVersion: string({ changesWith: [] }),
  /** The kind of its manifest. */
  kind: string({ changesWith: [] }),
  /** Its revision. */
  revision: string({ changesWith: [] }),
  /** Whether that is the default revision. */
  isDefault: boolean({ changesWith: "any" }),
};

const MANIFEST = {
  apiVersion: "litmuschaos.io/v1beta1",
  kind: "ChaosExperimentTemplate",
  revision: "v1",
  isDefault: true,
};

/** A template of an experiment: actions, faults and probes, and their order. */
export const chaosExperimentTemplate = template({
  kind: "experiment",
  type: "chaos.ExperimentTemplate",
  inputs,
  outputs,
  // A template with no infrastructure asks for one, so that is how `<+input>` is sent and shown.
  afterRead(live, { state, wanted }) {
    const shown = Object(live.spec) as Entity;
    const isAsked = !shown.infraId && (wanted ?? state).spec?.infraId === RUNTIME_INPUT;
    return isAsked ? { ...live, spec: { ...shown, infraId: RUNTIME_INPUT } } : live;
  },
  override: (family) => ({
    create: (context) => family.create({ ...context, body: { ...MANIFEST, ...context.body } }),
    update: (context) =>
      family.update({ ...context, merged: { ...context.merged, ...pick(context.live, ...Object.keys(MANIFEST)) } }),
  }),
});

/** Reads an experiment template by its identity or its name. */
export const getChaosExperimentTemplate = templateLookup({
  kind: "experiment",
  name: "chaos.getExperimentTemplate",
  outputs: { ...listed(inputs), ...outputs },
  expectable: [],
});
