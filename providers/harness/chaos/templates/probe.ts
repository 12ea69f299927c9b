import { boolean, integer, list, object, pick, string, type Values } from "../../../core";
import { block } from "../../shared/block";
import { listed } from "../../shared/listedLookup";
import { record } from "../fields";
import { requiredVariable } from "../kubernetes";
import { apmSettings, comparator } from "./apmProbe";
import { template, templateFields, templateLookup } from "./family";
import { Alternatives, orExpression, runSettings, stepFields } from "./fields";
import { getRequest, httpSettings, postRequest } from "./httpProbe";

const BLOCKS = ["httpProbe", "cmdProbe", "k8sProbe", "apmProbe"] as const;
const TYPES = new Alternatives("type", Object.fromEntries(BLOCKS.map((name) => [name, name])));

const checks = {
  /** For `cmdProbe`. */
  cmdProbe: object(
    {
      /** The command to run. */
      command: string({ required: true, minLength: 1 }),
      /** The pod to run it in, as YAML or JSON with an `image`. Unset, it runs in the experiment's. */
      source: string(),
      /** Its environment variables. */
      envs: list(object(requiredVariable), { wire: "env", key: "name" }),
      /** What its output must be. */
      comparator,
    },
    { wire: "probeProperties.cmdProbe", ...TYPES.options },
  ),
  /** For `k8sProbe`. */
  k8sProbe: object(
    {
      /** The API group of the Kubernetes resource. */
      group: string(),
      /** Its API version. */
      version: string({ required: true }),
      /** Its plural name, such as `pods`. */
      resource: string({ required: true, minLength: 1 }),
      /** The namespace to look in. */
      namespace: string(),
      /** The names of the objects, with commas between. */
      resourceNames: string(),
      /** A field selector. */
      fieldSelector: string(),
      /** A label selector. */
      labelSelector: string(),
      /** What it checks or does, such as `present` or `absent`. */
      operation: string(),
    },
    { wire: "probeProperties.k8sProbe", ...TYPES.options },
  ),
  /** How it is run. */
  runProperties: object({
    ...runSettings,
    /** How long to wait between looks, for a probe that runs all the time. */
    pollingInterval: string(),
    /** How often it is tried. */
    attempt: integer(orExpression),
    /** How often it is tried again. */
    retry: integer(orExpression),
  }),
};

const common = {
  ...templateFields,
  ...stepFields,
  /** What it checks, and so which of the four blocks it needs. */
  type: string({ required: true, oneOf: TYPES.choices }),
  /** For `apmProbe`. */
  apmProbe: object(apmSettings, { wire: "probeProperties.apmProbe", ...TYPES.options }),
};

const outputs = {
  ...pick(record, "accountId"),
  /** The identity of its hub. */
  hubRef: string({ changesWith: [] }),
  /** The number of its default revision. */
  revision: integer({ changesWith: "any" }),
  /** Whether that is the default revision. */
  isDefault: boolean({ changesWith: "any" }),
};

const HTTP = "probeProperties.httpProbe";

/** A template of a probe: a check that an experiment makes of the system under test. */
export const chaosProbeTemplate = template({
  kind: "probe",
  type: "chaos.ProbeTemplate",
  types: TYPES.choices,
  inputs: {
    ...common,
    ...checks,
    /** For `httpProbe`. */
    httpProbe: object(
      {
        ...httpSettings,
        /** The request, and what its reply must be. Unset, it is a GET. */
        method: object(
          {
            /** A GET. */
            getMethod: getRequest,
            /** A POST. */
            post: postRequest,
          },
          { atMostOne: [["getMethod", "post"]] },
        ),
      },
      { wire: HTTP, ...TYPES.options, encode: (probe) => ({ method: { get: {} }, ...(probe as Values) }) },
    ),
  },
  outputs,
  atMostOne: [BLOCKS],
  validate: TYPES.needsItsBlock,
});

/** Reads a probe template by its identity or its name. */
export const getChaosProbeTemplate = templateLookup({
  kind: "probe",
  name: "chaos.getProbeTemplate",
  outputs: {
    ...common,
    ...listed(checks),
    ...outputs,
    /** For `httpProbe`, as a list of one. */
    httpProbes: block(
      {
        ...httpSettings,
        /** The request, and what its reply must be, as a list of one. */
        methods: block(
          listed({
            /** A GET, as a list of one. */
            get: getRequest,
            /** A POST, as a list of one. */
            post: postRequest,
          }),
          { wire: "method" },
        ),
      },
      { wire: HTTP },
    ),
  },
  expectable: [
    "description",
    "tags",
    "type",
    "infrastructureType",
    "variables",
    "runProperties",
    "httpProbes",
    "cmdProbes",
    "k8sProbes",
    "apmProbe",
  ],
});
