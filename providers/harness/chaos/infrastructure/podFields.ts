// The settings of an infrastructure's pods.
import { boolean, integer, list, map, object, string } from "../../../core";
import { block } from "../../shared/block";
import { setByHarness } from "../../shared/setByHarness";
import { toleration, volumeMount } from "../kubernetes";
import { registryImages } from "../registryFields";

const chosen = { serverDefault: true };

export const scopeIdentifiers = {
  /** The account's id. */
  accountIdentifier: string(),
  /** The organization's identifier. */
  orgIdentifier: string(),
  /** The project's identifier. */
  projectIdentifier: string(),
};

const registry = {
  ...registryImages,
  /** The registry's host. */
  registryServer: string(chosen),
  /** The account in the registry that holds the images. */
  registryAccount: string(chosen),
  /** Whether pulling needs `secretName`. */
  isPrivate: boolean(chosen),
  /** The Kubernetes secret that images are pulled with. */
  secretName: string(),
  /** Whether Harness's own registry is used in its place. */
  isDefault: boolean(chosen),
  /** Whether it may be overridden. */
  isOverrideAllowed: boolean(chosen),
  /** Whether `customImages` are used. */
  useCustomImages: boolean(chosen),
  /** The infrastructure that it is for. It is this one, as `environment/infrastructure`. */
  infraId: string({ ...setByHarness, wire: "infraID" }),
  /** The scope that it is for, as a list of one. It is the infrastructure's. */
  identifiers: block(scopeIdentifiers, { ...setByHarness, wire: "identifier" }),
  /** When it was set. */
  createdAt: string(setByHarness),
  /** When it was last changed. */
  updatedAt: string(setByHarness),
};

const amounts = object({
  /** Processor time, such as `250m`. */
  cpu: string(),
  /** Memory, such as `256Mi`. */
  memory: string(),
});

const environmentVariable = object({
  /** The variable's name. */
  name: string({
    required: true,
    pattern: [/^[a-z_]\w*$/i, "start with a letter or _, and hold only letters, digits and _"],
  }),
  /** Its value. */
  value: string(),
  /** Where its value comes from. */
  valueFrom: string({ oneOf: ["configMapKeyRef", "secretKeyRef", "value", "valueFrom"] }),
  /** The key in that config map or secret. */
  key: string({ unusedWhen: ({ valueFrom }) => !valueFrom && "without valueFrom" }),
});

/** Those that the function takes as arguments too. */
export const podBlocks = {
  /** The registry that its images are pulled from, as a list of one. Unset, it is left as it is. */
  imageRegistries: block(registry, { ...chosen, wire: "imageRegistry", changesWith: "any" }),
  /** The client certificate that it shows to Harness. */
  mtls: object(
    {
      /** The path of the certificate. */
      certPath: string(),
      /** The path of its key. */
      keyPath: string(),
      /** The Kubernetes secret that holds both. */
      secretName: string(),
      /** The URL at which Harness asks for it. */
      url: string(),
    },
    { cleared: null },
  ),
  /** The proxy between it and Harness. */
  proxy: object(
    {
      /** The proxy's URL. */
      url: string({ required: true }),
      /** The value of `HTTP_PROXY`. */
      httpProxy: string(),
      /** The value of `HTTPS_PROXY`. */
      httpsProxy: string(),
      /** The value of `NO_PROXY`. */
      noProxy: string(),
    },
    { cleared: null },
  ),
  /** What its pods may use. */
  resources: object(
    {
      /** The most that a pod may use. */
      limits: amounts,
      /** What is set aside for a pod. */
      requests: amounts,
    },
    { cleared: null },
  ),
  /** The taints that its pods tolerate. */
  tolerations: list(
    object({
      ...toleration,
      /** The key of the taint that it tolerates. Empty, it is every key. */
      key: string({ required: true }),
      /** `Equal` compares the taint's value with `value`, and `Exists` takes any. */
      operator: string({ required: true, oneOf: toleration.operator.oneOf }),
      /** The effect of the taint. */
      effect: string({ required: true, oneOf: toleration.effect.oneOf }),
    }),
    { cleared: [] },
  ),
  /** Empty volumes for its pods. */
  volumes: list(
    object({
      /** The volume's name. */
      name: string({
        required: true,
        pattern: [/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/, "hold only lower-case letters, digits and inner hyphens"],
      }),
      /** The most that it may hold, such as `10Gi`. */
      sizeLimit: string({ pattern: [/^(\d+[EPTGMK]i?)?$/, "be a size such as 10Gi"] }),
    }),
    { key: "name", cleared: [] },
  ),
  /** Where its pods see those volumes. */
  volumeMounts: list(
    object({
      ...volumeMount,
      /** As `subPath`, with `$(NAME)` for an environment variable. */
      subPathExpr: string(),
      /** Whether mounts pass between the node and the container. */
      mountPropagation: string({ default: "None", oneOf: ["None", "HostToContainer", "Bidirectional"] }),
    }),
    { cleared: [] },
  ),
};

export const podSettings = {
  /** The Kubernetes namespace that its pods run in. */
  namespace: string({ default: "hce", wire: "infraNamespace" }),
  /** The Kubernetes service account that they run as. */
  serviceAccount: string({ default: "litmus" }),
  /** The user id that they run as. */
  runAsUser: integer({ cleared: 0 }),
  /** The group id that they run as. */
  runAsGroup: integer({ cleared: 0 }),
  /** Their labels. */
  label: map(string(), { cleared: {} }),
  /** Their annotations. */
  annotation: map(string(), { cleared: {} }),
  /** The labels of the nodes that they may run on. */
  nodeSelector: map(string(), { cleared: {} }),
  /** Overrides of their containers, as JSON. */
  containers: string({ cleared: "" }),
  /** Whether they take Harness's certificate unchecked. */
  insecureSkipVerify: boolean({ default: false }),
};

export const podEnvironment = {
  /** The environment variables of its pods. */
  envs: list(environmentVariable, { wire: "env", key: "name", cleared: [] }),
};
