import { boolean, integer, list, object, string } from "../../../core";
import { record } from "../fields";
import { pod, quantities, requiredVariable, toleration, volumeMount } from "../kubernetes";
import { template, templateFields, templateLookup } from "./family";
import { Alternatives, orExpression, runSettings, stepFields } from "./fields";

const TYPES = new Alternatives("type", {
  delay: "delayAction",
  customScript: "customScriptAction",
  container: "containerAction",
});

const mayBeMissing = {
  /** Whether the pod starts without it. */
  optional: boolean({ default: false }),
};

const volume = object(
  {
    /** The volume's name. */
    name: string({ required: true, minLength: 1 }),
    /** A folder that starts empty. */
    emptyDir: object(
      {
        /** `Memory` keeps it off the disk. */
        medium: string(),
        /** The most that it may hold, such as `1Gi`. */
        sizeLimit: string({
          decode: (size) => (size === "0" ? undefined : size),
          normalize: (size) => size.replace(/^0$/, ""),
        }),
      },
      { variant: { type: "EmptyDir" } },
    ),
    /** A config map. */
    configMap: object(
      {
        ...mayBeMissing,
        /** The config map's name. */
        name: string({ required: true, minLength: 1 }),
      },
      { variant: { type: "ConfigMap" } },
    ),
    /** A Kubernetes secret. */
    secret: object(
      {
        ...mayBeMissing,
        /** The secret's name. */
        secretName: string({ required: true, minLength: 1, wire: "name" }),
      },
      { variant: { type: "Secret" } },
    ),
    /** A path on the node. */
    hostPath: object(
      {
        /** The path. */
        path: string({ required: true, minLength: 1 }),
        /** What must be there, such as `Directory`. */
        type: string(),
      },
      { variant: { type: "HostPath" } },
    ),
    /** A claim on a persistent volume. */
    persistentVolumeClaim: object(
      {
        /** The claim's name. */
        claimName: string({ required: true, minLength: 1 }),
        /** Whether the pod is kept from writing to it. */
        readOnly: boolean({ default: false }),
      },
      { variant: { type: "PersistentVolumeClaim" } },
    ),
  },
  { atMostOne: [["emptyDir", "configMap", "secret", "hostPath", "persistentVolumeClaim"]] },
);

const container = {
  ...pod,
  /** The container's image. */
  image: string({ required: true, minLength: 1 }),
  /** The arguments of its entry point, as one text. */
  args: string(),
  /** The Kubernetes namespace that the pod runs in. */
  namespace: string(),
  /** The Kubernetes service account that it runs as. */
  serviceAccountName: string(),
  /** What the container may use. */
  resources: object(quantities),
  /** The taints that the pod tolerates. */
  tolerations: list(
    object({
      ...toleration,
      /** `Equal` compares the taint's value with `value`, and `Exists` takes any. */
      operator: string({ default: "Equal", oneOf: toleration.operator.oneOf }),
    }),
  ),
  /** The pod's volumes. */
  volumes: list(volume, { key: "name" }),
  /** Where the container sees them. */
  volumeMounts: list(object(volumeMount)),
};

const inputs = {
  ...templateFields,
  ...stepFields,
  /** What it does, and so which of the three blocks it needs. */
  type: string({ required: true, oneOf: TYPES.choices }),
  /** For `delay`. */
  delayAction: object(
    {
      /** How long to wait, such as `30s`. */
      duration: string({ required: true, minLength: 1 }),
    },
    { wire: "actionProperties.delayAction", ...TYPES.options },
  ),
  /** For `customScript`. */
  customScriptAction: object(
    {
      /** The command to run. */
      command: string({ required: true, minLength: 1 }),
      /** Its arguments. */
      args: list(string()),
      /** Its environment variables. */
      envs: list(object(requiredVariable), { wire: "env", key: "name" }),
    },
    { wire: "actionProperties.customScriptAction", ...TYPES.options },
  ),
  /** For `container`. */
  containerAction: object(container, { wire: "actionProperties.containerAction", ...TYPES.options }),
  /** How it is run. */
  runProperties: object({
    ...runSettings,
    /** How often it is tried again. */
    maxRetries: integer(orExpression),
  }),
};

const outputs = {
  ...record,
  /** Harness's own id for it. */
  idInternal: string({ readFrom: "storedId", changesWith: "any" }),
  /** The number of its default revision. */
  revision: integer({ changesWith: "any" }),
  /** Whether that is the default revision. */
  isDefault: boolean({ changesWith: "any" }),
  /** Whether Harness supplies it. */
  isEnterprise: boolean({ changesWith: "any" }),
  /** The template as Harness stores it. */
  template: string({ derivedFrom: ["customScriptAction", "containerAction", "variables"], changesWith: "any" }),
};

/** A template of an action: a step of an experiment that waits, or runs a script or a container. */
export const chaosActionTemplate = template({
  kind: "action",
  type: "chaos.ActionTemplate",
  types: TYPES.choices,
  inputs,
  outputs,
  atMostOne: [["delayAction", "customScriptAction", "containerAction"]],
  validate: TYPES.needsItsBlock,
  afterRead: (live) => ({ ...live, storedId: live.id }),
});

/** Reads an action template by its identity or its name. */
export const getChaosActionTemplate = templateLookup({
  kind: "action",
  name: "chaos.getActionTemplate",
  outputs: { ...inputs, ...outputs },
  expectable: [
    "description",
    "tags",
    "type",
    "infrastructureType",
    "variables",
    "runProperties",
    "delayAction",
    "customScriptAction",
    "containerAction",
  ],
});
