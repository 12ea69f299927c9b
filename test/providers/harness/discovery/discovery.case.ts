import type { LifecycleCase } from "../../../../testing";
import { needEnvironment } from "../featureFlags/support";
import { needScopes } from "../support";
import { AGENT, IN_SHOP, SETTING, agent, imageRegistry } from "./support";

const SCOPE = ["orgIdentifier", "projectIdentifier"];

const kubernetes = {
  namespace: "harness-sd",
  namespaced: true,
  disableNamespaceCreation: true,
  serviceAccount: "discovery",
  runAsUser: 1000,
  runAsGroup: 3000,
  imagePullPolicy: "Always",
  nodeSelector: { "kubernetes.io/os": "linux" },
  labels: { app: "discovery" },
  annotations: { "example.com/team": "web" },
  resources: [{ limits: [{ cpu: "500m", memory: "512Mi" }], requests: [{ cpu: "250m", memory: "256Mi" }] }],
  tolerations: [{ key: "pool", operator: "Equal", value: "tools", effect: "NoExecute", tolerationSeconds: 60 }],
};

const data = {
  observedNamespaces: ["shop"],
  blacklistedNamespaces: ["kube-system"],
  namespaceSelector: "team=web",
  enableNodeAgent: true,
  nodeAgentSelector: "pool=apps",
  collectionWindowInMin: 10,
  enableBatchResources: true,
  enableOrphanedPod: true,
  crons: [{ expression: "0/30 * * * *" }],
};

const config = {
  collectorImage: "harness/service-discovery-collector:main-latest",
  logWatcherImage: "harness/chaos-log-watcher:main-latest",
  imagePullSecrets: ["pull"],
  skipSecureVerify: true,
  kubernetes: [kubernetes],
  datas: [data],
  mtls: [{ secretName: "mtls", certPath: "/etc/tls.crt", keyPath: "/etc/tls.key", url: "https://mtls.example.com" }],
  proxies: [
    {
      httpProxy: "http://a.example.com",
      httpsProxy: "http://b.example.com",
      noProxy: "localhost",
      url: "https://c.example.com",
    },
  ],
};

export const discoveryAgent: LifecycleCase = {
  resource: AGENT,
  async data(need) {
    await needScopes(need);
    await needEnvironment(need, "live");
    const atCreation = { permanentInstallation: true, webhookUrl: "https://hooks.example.com/discovery" };
    return {
      examples: [{ ...agent, ...atCreation, correlationId: "run-1", configs: [config] }],
      replaces: [...SCOPE, "environmentIdentifier", "infraIdentifier", ...Object.keys(atCreation)],
    };
  },
};

export const discoverySetting: LifecycleCase = {
  resource: SETTING,
  async data(need) {
    await needScopes(need);
    return { examples: [{ ...IN_SHOP, correlationId: "run-1", imageRegistry }], replaces: SCOPE };
  },
};
