// The pod that injects a fault.
import { boolean, integer, list, object, set, string } from "../../../core";
import { pod, quantities, toleration } from "../kubernetes";

const mounted = {
  /** Where the container sees it. */
  mountPath: string({ required: true }),
};

const withMode = {
  ...mounted,
  /** The mode of the mount, from 0 to 3. */
  mountMode: integer(),
};

const user = {
  /** The user id to run as. */
  runAsUser: integer(),
  /** The group id to run as. */
  runAsGroup: integer(),
  /** Whether running as root is refused. */
  runAsNonRoot: boolean(),
};

export const faultPod = object({
  ...pod,
  /** The container's image. */
  image: string({ default: "chaosnative/chaos-go-runner:ci" }),
  /** The arguments of its entry point. */
  args: list(string()),
  /** What the container may use. */
  resources: object(quantities, { wire: "resourceRequirements" }),
  /** The taints that the pod tolerates. */
  tolerations: list(object(toleration), { wire: "toleration" }),
  /** The config maps that it mounts. */
  configMaps: list(
    object({
      ...withMode,
      /** The config map's name. */
      name: string({ required: true }),
    }),
    { wire: "configMapVolume" },
  ),
  /** The Kubernetes secrets that it mounts. */
  secrets: list(
    object({
      ...withMode,
      /** The secret's name. */
      secretName: string({ required: true, wire: "name" }),
    }),
    { wire: "secretVolume" },
  ),
  /** The paths of the node that it mounts. */
  hostFileVolumes: list(
    object({
      ...mounted,
      /** The volume's name. */
      name: string({ required: true }),
      /** The path on the node. */
      hostPath: string(),
      /** What must be there, such as `Socket`. */
      type: string(),
    }),
    { wire: "hostPathVolume" },
  ),
  /** Whom the pod runs as. */
  podSecurityContext: object({
    ...user,
    /** The group that owns its volumes. */
    fsGroup: integer(),
  }),
  /** Whom the container runs as, and what it may do. */
  containerSecurityContext: object({
    ...user,
    /** Whether it has every right on the node. */
    privileged: boolean({ grantsAccess: true }),
    /** Whether a process may gain rights. */
    allowPrivilegeEscalation: boolean({ grantsAccess: true }),
    /** Whether it is kept from writing to its own files. */
    readOnlyRootFilesystem: boolean(),
    /** Its Linux capabilities. */
    capabilities: object({
      /** Those that it gains. */
      adds: set(string(), { wire: "add", grantsAccess: true }),
      /** Those that it gives up. */
      drops: set(string(), { wire: "drop" }),
    }),
  }),
});
