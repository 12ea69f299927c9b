import type { LifecycleCase } from "../../../../testing";
import type { LifecycleData } from "../../../../testing/lifecycle/case";
import { SHOP, needScopes } from "../support";
import { IN_HUB, PROJECTS, chaos, described, needHub, toleration } from "./support";

const templateCase = (type: string, data: Omit<LifecycleData, "replaces">): LifecycleCase => ({
  resource: chaos(type),
  async data(need) {
    await needScopes(need);
    for (const scope of [...PROJECTS, { orgId: "acme" }]) await needHub(need, scope);
    await needHub(need, SHOP, "library2");
    return { ...data, replaces: ["orgId", "projectId", "hubIdentity", "identity"] };
  },
});

const variables = [{ name: "size", value: "2", description: "How many", type: "number", required: true }];
const run = { initialDelay: "1s", interval: "2s", timeout: "30s", stopOnFailure: true, verbosity: "debug" };
const envs = [{ name: "REGION", value: "eu" }];
const pod = {
  image: "acme/tools:1",
  commands: ["sh", "-c"],
  imagePullPolicy: "Always",
  imagePullSecrets: ["pull"],
  envs,
  labels: { team: "web" },
  annotations: { owner: "ann" },
  nodeSelector: { pool: "chaos" },
  hostNetwork: true,
  hostPid: true,
  hostIpc: true,
  resources: { limits: { cpu: "1" }, requests: { cpu: "250m" } },
};

const script = { type: "customScript", customScriptAction: { command: "./warm", args: ["--all"], envs } };

export const action = templateCase("ActionTemplate", {
  examples: [
    {
      ...IN_HUB,
      ...described("Pause"),
      identity: "pause",
      type: "delay",
      delayAction: { duration: "30s" },
      infrastructureType: "KubernetesV2",
      runProperties: { ...run, maxRetries: 3 },
      variables,
    },
    { orgId: "acme", hubIdentity: "library", identity: "warm", ...script },
    {
      ...IN_HUB,
      identity: "load",
      type: "container",
      containerAction: {
        ...pod,
        args: "./load",
        namespace: "chaos",
        serviceAccountName: "runner",
        tolerations: [{ ...toleration, operator: "Exists" }],
        volumeMounts: [{ name: "scratch", mountPath: "/tmp", subPath: "a", readOnly: true }],
        volumes: [
          { name: "scratch", emptyDir: { medium: "Memory", sizeLimit: "1Gi" } },
          { name: "settings", configMap: { name: "settings", optional: true } },
          { name: "keys", secret: { secretName: "keys", optional: true } },
          { name: "logs", hostPath: { path: "/var/log", type: "Directory" } },
          { name: "data", persistentVolumeClaim: { claimName: "data", readOnly: true } },
        ],
      },
    },
  ],
  changes: { type: ({ delayAction: _, ...example }) => ({ ...example, ...script }) },
});

const comparator = { type: "float", criteria: "<=", value: "0.5" };
const expectation = { criteria: "==", responseCode: "200", responseBody: "ok" };
const command = { type: "cmdProbe", cmdProbe: { command: "./check", source: "image: acme/tools:1", envs, comparator } };
const apm = (identity: string, apmProbe: object) => ({ ...IN_HUB, identity, type: "apmProbe", apmProbe });
const [connectorId, query, durationInMin] = ["account.metrics", "errors", 5];

export const probe = templateCase("ProbeTemplate", {
  examples: [
    {
      ...IN_HUB,
      ...described("Health"),
      identity: "health",
      type: "httpProbe",
      httpProbe: {
        url: "https://shop.acme.test/health",
        method: { getMethod: expectation },
        headers: { accept: "text/plain" },
        auth: { type: "Basic", username: "prober", password: "correct-horse" },
        tlsConfig: { caCert: "/tls/ca", clientCert: "/tls/cert", clientKey: "/tls/private", insecureSkipVerify: true },
      },
      infrastructureType: "KubernetesV2",
      runProperties: { ...run, pollingInterval: "3s", attempt: 2, retry: 3 },
      variables,
    },
    {
      orgId: "acme",
      hubIdentity: "library",
      identity: "order",
      type: "httpProbe",
      httpProbe: {
        url: "https://shop.acme.test/orders",
        method: { post: { ...expectation, body: "{}", bodyPath: "/order.json", contentType: "application/json" } },
        auth: { type: "Bearer", token: "battery-staple" },
      },
    },
    { ...IN_HUB, identity: "check", ...command },
    {
      ...IN_HUB,
      identity: "pods",
      type: "k8sProbe",
      k8sProbe: {
        group: "apps",
        version: "v1",
        resource: "deployments",
        namespace: "shop",
        resourceNames: "web",
        fieldSelector: "metadata.name=web",
        labelSelector: "app=web",
        operation: "present",
      },
    },
    apm("metrics", {
      apmType: "Prometheus",
      comparator,
      prometheusInputs: {
        connectorId,
        query,
        tlsConfig: { caCertSecret: "ca", clientCertSecret: "cert", clientKeySecret: "key", insecureSkipVerify: true },
      },
      datadogInputs: { connectorId, query, durationInMin, syntheticsTest: { publicId: "abc-123", testType: "api" } },
      dynatraceInputs: {
        connectorId,
        durationInMin,
        metrics: { entitySelector: "type(HOST)", metricsSelector: "cpu" },
      },
      appDynamicsInputs: {
        connectorId,
        appdMetrics: { applicationName: "shop", metricsFullPath: "a|b", durationInMin },
      },
      newRelicInputs: { connectorId, newRelicMetric: { query, queryMetric: "count" } },
      splunkObservabilityInputs: { connectorId, splunkObservabilityMetrics: { query, durationInMin } },
    }),
    apm("google", {
      apmType: "GCPCloudMonitoring",
      gcpCloudMonitoringInputs: { projectId: "acme-live", query, serviceAccountKey: "google-account-key" },
    }),
  ],
  changes: {
    type: ({ httpProbe: _, ...example }) => ({ ...example, ...command }),
    "httpProbe.auth.type": "Bearer",
  },
});

const user = { runAsUser: 1000, runAsGroup: 2000, runAsNonRoot: true };
const NO_PLACE = "the API has no place for it";

export const fault = templateCase("FaultTemplate", {
  examples: [
    {
      ...IN_HUB,
      ...described("Slow disk"),
      identity: "slow-disk",
      revision: "v1",
      apiVersion: "litmuschaos.io/v1beta1",
      kind: "FaultTemplate",
      type: "Custom",
      categories: ["Kubernetes"],
      infrastructures: ["KubernetesV2"],
      keywords: ["disk"],
      platforms: ["GKE"],
      permissionsRequired: "Basic",
      links: [{ name: "Runbook", url: "https://acme.test/runbook" }],
      variables,
      spec: {
        target: {
          kubernetes: [{ kind: "deployment", namespace: "shop", names: ["web", "api"], labels: { app: "web" } }],
        },
        chaos: {
          faultName: "disk-fill",
          params: [{ name: "DURATION", value: "30" }],
          statusCheckTimeouts: { delay: 2, timeout: 180 },
          kubernetes: {
            ...pod,
            args: ["./fill"],
            tolerations: [toleration],
            configMaps: [{ name: "settings", mountPath: "/etc/settings", mountMode: 1 }],
            secrets: [{ secretName: "keys", mountPath: "/etc/keys", mountMode: 2 }],
            hostFileVolumes: [
              { name: "socket", mountPath: "/run/socket", hostPath: "/run/containerd", type: "Socket" },
            ],
            podSecurityContext: { ...user, fsGroup: 3000 },
            containerSecurityContext: {
              ...user,
              privileged: true,
              allowPrivilegeEscalation: true,
              readOnlyRootFilesystem: true,
              capabilities: { adds: ["SYS_ADMIN"], drops: ["NET_RAW"] },
            },
          },
        },
      },
    },
    { orgId: "acme", hubIdentity: "library", identity: "bare" },
  ],
  skip: { "drift revision": "another revision is added beside the resource's own" },
  untried: {
    "spec.chaos.auth": "it is refused",
    "spec.chaos.tls": "it is refused",
    "spec.target.application": NO_PLACE,
    "spec.target.kubernetes.annotations": NO_PLACE,
    "spec.target.kubernetes.annotationCheck": NO_PLACE,
  },
});

const step = (name: string) => ({
  identity: `${name}-template`,
  name,
  infraId: "live/cluster",
  isEnterprise: true,
  conditionsV2: { operator: "AND", values: ["true"] },
  values: [{ name: "size", value: "2" }],
});
const edge = { actions: [{ name: "pause" }], faults: [{ name: "kill" }], probes: [{ name: "health" }] };

export const experimentTemplate = templateCase("ExperimentTemplate", {
  examples: [
    {
      ...IN_HUB,
      ...described("Outage"),
      identity: "outage",
      spec: {
        infraType: "KubernetesV2",
        infraId: "live/cluster",
        cleanupPolicy: "delete",
        statusCheckTimeouts: { delay: 2, timeout: 180 },
        actions: [{ ...step("pause"), revision: 1, continueOnCompletion: true }],
        faults: [{ ...step("kill"), revision: "v1", authEnabled: true }],
        probes: [{ ...step("health"), revision: 1, duration: "30s", weightage: 10, enableDataCollection: true }],
        vertices: [
          { name: "begin", start: edge },
          { name: "finish", end: edge },
        ],
      },
    },
    { orgId: "acme", hubIdentity: "library", identity: "anywhere", spec: { infraType: "Linux", infraId: "<+input>" } },
  ],
  untried: { "spec.probes.conditions": "Harness no longer reads it" },
});
