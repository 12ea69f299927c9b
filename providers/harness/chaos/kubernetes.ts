// The parts of a Kubernetes pod that infrastructures, actions and faults share.
import { boolean, integer, list, map, object, string } from "../../core";

export const toleration = {
  /** The key of the taint that it tolerates. Unset, it is every key. */
  key: string(),
  /** `Equal` compares the taint's value with `value`, and `Exists` takes any. */
  operator: string({ oneOf: ["Exists", "Equal"] }),
  /** The value of the taint. */
  value: string(),
  /** The effect of the taint. Unset, it is every effect. */
  effect: string({ oneOf: ["NoSchedule", "PreferNoSchedule", "NoExecute"] }),
  /** How long a pod stays on a node with a `NoExecute` taint. Unset, it stays for ever. */
  tolerationSeconds: integer(),
};

export const volumeMount = {
  /** The name of the volume. */
  name: string({ required: true, minLength: 1 }),
  /** Where the container sees it. */
  mountPath: string({ required: true, minLength: 1 }),
  /** The part of the volume to mount. Unset, it is the whole. */
  subPath: string(),
  /** Whether the container is kept from writing to it. */
  readOnly: boolean({ default: false }),
};

export const variable = {
  /** The variable's name. */
  name: string({ required: true, minLength: 1 }),
  /** Its value. */
  value: string(),
};

export const requiredVariable = {
  ...variable,
  /** Its value. */
  value: string({ required: true }),
};

export const quantities = {
  /** The most that it may use, such as `{ cpu: "500m" }`. */
  limits: map(string()),
  /** What is set aside for it. */
  requests: map(string()),
};

/** What the pod of an action and the pod of a fault have in common. */
export const pod = {
  /** The container's entry point. */
  commands: list(string(), { wire: "command" }),
  /** When the image is pulled: `Always`, `IfNotPresent` or `Never`. */
  imagePullPolicy: string(),
  /** The Kubernetes secrets that the image is pulled with. */
  imagePullSecrets: list(string()),
  /** The container's environment variables. */
  envs: list(object(variable), { wire: "env", key: "name" }),
  /** The pod's labels. */
  labels: map(string()),
  /** The pod's annotations. */
  annotations: map(string()),
  /** The labels of the nodes that the pod may run on. */
  nodeSelector: map(string()),
  /** Whether the pod shares the node's network. */
  hostNetwork: boolean({ default: false }),
  /** Whether the pod sees the node's processes. */
  hostPid: boolean({ default: false, wire: "hostPID" }),
  /** Whether the pod shares the node's IPC namespace. */
  hostIpc: boolean({ default: false, wire: "hostIPC" }),
};
