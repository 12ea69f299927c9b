import { boolean, integer, list, map, object, string, type Values } from "../../core";
import { block } from "../shared/block";

// The API has no defaults. These are the bridged package's.
const COLLECTION_WINDOW_IN_MIN = 5;
const SCHEDULE = "0/15 * * * *";
const USER_AND_GROUP = 2000;

const amounts = {
  /** Processor time, such as `500m`. */
  cpu: string(),
  /** Memory, such as `512Mi`. */
  memory: string(),
};

const kubernetes = {
  /** The namespace to run in. */
  namespace: string({ required: true, minLength: 1 }),
  /** Whether it looks at that namespace only. */
  namespaced: boolean({ default: false }),
  /** Whether the namespace must be there already. */
  disableNamespaceCreation: boolean({ default: false }),
  /** The service account to run as. */
  serviceAccount: string(),
  /** The id of the user to run as. */
  runAsUser: integer({ default: USER_AND_GROUP, min: 0 }),
  /** The id of the group to run as. */
  runAsGroup: integer({ default: USER_AND_GROUP, min: 0 }),
  /** When to pull its images: `Always`, `IfNotPresent` or `Never`. */
  imagePullPolicy: string({ default: "IfNotPresent" }),
  /** The labels that a node must have to run it. */
  nodeSelector: map(string()),
  /** Labels for what it puts in the cluster. */
  labels: map(string()),
  /** Annotations for what it puts in the cluster. */
  annotations: map(string()),
  /** What its container may use. */
  resources: block({
    /** The most that it gets. */
    limits: block(amounts),
    /** What is set aside for it. */
    requests: block(amounts),
  }),
  /** The taints of nodes that it may run on all the same. */
  tolerations: list(
    object({
      /** The taint's key. */
      key: string({ required: true }),
      /** `Equal` or `Exists`. */
      operator: string({ required: true }),
      /** The taint's value, for `Equal`. */
      value: string(),
      /** The taint's effect, such as `NoSchedule`. */
      effect: string({ required: true }),
      /** How long it stays on a node that gets a `NoExecute` taint. */
      tolerationSeconds: integer(),
    }),
  ),
};

const data = {
  /** The only namespaces to look at. */
  observedNamespaces: list(string()),
  /** The namespaces to leave out. */
  blacklistedNamespaces: list(string()),
  /** A label selector for the namespaces to look at. */
  namespaceSelector: string(),
  /** Whether an agent on each node traces connections. */
  enableNodeAgent: boolean({ default: false }),
  /** A label selector for the nodes that get one. */
  nodeAgentSelector: string(),
  /** How long each trace lasts, in minutes. */
  collectionWindowInMin: integer({ default: COLLECTION_WINDOW_IN_MIN, min: 0 }),
  /** Whether to discover jobs and cron jobs. */
  enableBatchResources: boolean({ default: false }),
  /** Whether to discover pods that have no owner. */
  enableOrphanedPod: boolean({ default: false }),
  /** When it runs. A new agent with none runs every 15 minutes. */
  crons: block(
    {
      /** A cron expression. */
      expression: string({ default: SCHEDULE }),
    },
    { wire: "cron", serverDefault: true },
  ),
};

export const configFields = {
  /** The collector's image. */
  collectorImage: string(),
  /** The log watcher's image. */
  logWatcherImage: string(),
  /** The names of the Kubernetes secrets to pull them with. */
  imagePullSecrets: list(string()),
  /** Whether it accepts any TLS certificate. */
  skipSecureVerify: boolean({ default: false }),
  /** Where and how it runs. */
  kubernetes: block(kubernetes, { required: true }),
  /** What it collects, and when. */
  datas: block(data, { wire: "data", serverDefault: true }),
  /** Its client certificate, for mutual TLS. */
  mtls: block({
    /** The name of the Kubernetes secret that holds it. */
    secretName: string(),
    /** The path of the certificate. */
    certPath: string(),
    /** The path of its key. */
    keyPath: string(),
    /** The URL at which Harness asks for it. */
    url: string(),
  }),
  /** The proxies that it reaches Harness through. */
  proxies: block(
    {
      /** The proxy for HTTP. */
      httpProxy: string(),
      /** The proxy for HTTPS. */
      httpsProxy: string(),
      /** The hosts to reach directly, with commas between them. */
      noProxy: string(),
      /** The URL of a Harness network proxy. */
      url: string(),
    },
    { wire: "proxy" },
  ),
};

/** The API requires `data`, and an agent with no schedule would never run again. */
export function withSchedule(config: unknown): Values {
  const { data = { collectionWindowInMin: COLLECTION_WINDOW_IN_MIN }, ...rest } = config as { data?: Values };
  return { ...rest, data: { cron: { expression: SCHEDULE }, ...data } };
}

/** A reply leaves out a zero, which would then be taken for the default. */
export function withZeros(config: unknown): Values {
  const { kubernetes, data, ...rest } = Object(config) as { kubernetes?: Values; data?: Values };
  return {
    ...rest,
    kubernetes: kubernetes && { runAsUser: 0, runAsGroup: 0, ...kubernetes },
    data: data && { collectionWindowInMin: 0, ...data },
  };
}
