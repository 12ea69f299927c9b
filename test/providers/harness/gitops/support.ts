import type { Need } from "../../../../testing";
import { SHOP, needScopes } from "../support";

export const AGENT = "harness/platform:GitOpsAgent";
export const CLUSTER = "harness/platform:GitOpsCluster";
export const REPOSITORY = "harness/platform:GitOpsRepository";
export const REPO_CRED = "harness/platform:GitOpsRepoCred";
export const APPLICATION = "harness/platform:GitOpsApplications";
export const APP_PROJECT = "harness/platform:GitopsAppProject";
export const MAPPING = "harness/platform:GitopsAppProjectMapping";
export const APPLICATION_SET = "harness/platform:GitopsApplicationset";
export const GNUPG = "harness/platform:GitOpsGnupg";
export const REPO_CERT = "harness/platform:GitOpsRepoCert";
export const FILTER = "harness/platform:GitopsFilters";
export const ENVIRONMENT_CLUSTERS = "harness/platform:EnvironmentClustersMapping";

export const ON_AGENT = { agentId: "account.argo" };
export const IN_SHOP = { ...SHOP, ...ON_AGENT };
export const REPO_URL = "https://github.com/acme/deploy.git";

export const agent = (identifier = "argo") => ({ identifier, type: "MANAGED_ARGO_PROVIDER" });

export const cluster = (identifier = "prod", config: object = { clusterConnectionType: "IN_CLUSTER" }) => ({
  ...ON_AGENT,
  identifier,
  requests: [{ clusters: [{ server: `https://${identifier}.example.com`, configs: [config] }] }],
});

export const repository = (identifier = "deploy", more = {}) => ({
  ...ON_AGENT,
  identifier,
  repos: [{ repo: `https://github.com/acme/${identifier}.git`, connectionType: "HTTPS_ANONYMOUS", ...more }],
});

export const application = (spec = {}) => ({
  ...IN_SHOP,
  clusterId: "account.prod",
  repoId: "account.deploy",
  applications: [
    { metadatas: [{ name: "web" }], specs: [{ source: [{ repoUrl: REPO_URL, targetRevision: "main" }], ...spec }] },
  ],
});

export const applicationSet = (spec = {}, metadata = {}) => ({
  ...IN_SHOP,
  applicationset: {
    metadata: { name: "web", ...metadata },
    spec: {
      generators: [{ lists: [{ elements: [{ stage: "live" }] }] }],
      template: {
        metadata: { name: "web-{{stage}}" },
        spec: { source: [{ repoUrl: REPO_URL }], destination: { namespace: "shop" } },
      },
      ...spec,
    },
  },
});

export const gnupgKey = (keyData: string, upsert = false) => ({
  ...ON_AGENT,
  requests: [{ upsert, publickeys: [{ keyData }] }],
});

export const hostKey = (certData: string, serverName = "git.example.com") => ({
  serverName,
  certType: "ssh",
  certSubType: "ssh-ed25519",
  certData,
});

export const certificates = (items: object[], more = {}) => ({
  ...ON_AGENT,
  requests: [{ ...more, certificates: [{ items }] }],
});

/** The account's agent, and the scopes and the agent that a lifecycle check moves to. */
export async function needAgents(need: Need) {
  await needScopes(need);
  await need(AGENT, agent());
  await need(AGENT, agent("argo2"));
}
