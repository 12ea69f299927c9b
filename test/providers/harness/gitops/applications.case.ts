import { source as sourceFields } from "../../../../providers/harness/gitops/source";
import type { LifecycleCase } from "../../../../testing";
import { inputsOf } from "../../../../testing/lifecycle/inputs";
import { ACCOUNT, ANOTHER_ACCOUNT } from "../access/support";
import {
  APPLICATION,
  APP_PROJECT,
  CLUSTER,
  IN_SHOP,
  MAPPING,
  ON_AGENT,
  REPOSITORY,
  REPO_URL,
  application as plain,
  cluster,
  needAgents,
  repository,
} from "./support";

const variable = { name: "replicas", value: "three" };

const source = {
  repoUrl: REPO_URL,
  targetRevision: "main",
  path: "apps/web",
  chart: "web-chart",
  ref: "values",
  name: "Web chart",
  helms: [
    {
      releaseName: "web-release",
      version: "v3",
      valueFiles: ["prod.yaml"],
      ignoreMissingValueFiles: true,
      values: "replicas: 3\n",
      valuesObject: { tier: "gold" },
      parameters: [{ ...variable, forceString: true }],
      fileParameters: [{ name: "config", path: "config.json" }],
      passCredentials: true,
      skipCrds: true,
      skipTests: true,
      skipSchemaValidation: true,
    },
  ],
  kustomizes: [
    {
      version: "v5",
      namespace: "overlay",
      namePrefix: "prod-",
      nameSuffix: "-eu",
      images: ["web=web:1"],
      commonLabels: { app: "web" },
      forceCommonLabels: true,
      commonAnnotations: { owner: "web" },
      forceCommonAnnotations: true,
    },
  ],
  directories: [
    {
      recurse: true,
      include: "*.yaml",
      exclude: "test.yaml",
      jsonnets: [
        {
          extVars: [{ ...variable, code: true }],
          tlas: [{ name: "zone", value: "'a'", code: true }],
          libs: ["vendor"],
        },
      ],
    },
  ],
  ksonnets: [{ environment: "production", parameters: [{ ...variable, component: "server" }] }],
  plugins: [{ name: "cdk8s", envs: [variable] }],
};

const sameAsSource = inputsOf(sourceFields)
  .flatMap(({ path }) =>
    ["change", "drift", "remove", "keep"].map((step) => `${step} applications.specs.sources.${path}`),
  )
  .filter((title) => !title.endsWith(".targetRevision"))
  .map((title) => [title, "it is the field that `source` has, where it is checked"]);

export const application: LifecycleCase = {
  resource: APPLICATION,
  async data(need) {
    await needAgents(need);
    for (const agentId of ["account.argo", "account.argo2"]) {
      await need(CLUSTER, { ...cluster(), agentId });
      await need(REPOSITORY, { ...repository(), agentId });
    }
    await need(CLUSTER, cluster("prod2"));
    await need(REPOSITORY, repository("deploy2"));
    const owner = {
      apiVersion: "v1",
      kind: "ConfigMap",
      name: "root",
      uid: "1234",
      controller: true,
      blockOwnerDeletion: true,
    };
    const metadata = {
      namespace: "gitops",
      labels: { "harness.io/envRef": "prod" },
      annotations: { owner: "web" },
      finalizers: ["resources-finalizer.argocd.argoproj.io"],
      clusterName: "management",
      generateName: "api-",
      ownerReferences: [owner],
    };
    const syncPolicy = {
      syncOptions: ["CreateNamespace=true"],
      automateds: [{ prune: true, selfHeal: true, allowEmpty: true }],
      retries: [{ limit: "5", backoffs: [{ duration: "5s", factor: "2", maxDuration: "3m" }] }],
    };
    const destinations = [{ server: "https://prod.example.com", name: "Production", namespace: "shop" }];
    const { repoId, ...withoutRepository } = plain({ source: [source], project: "shop" });
    const deletion = {
      requestCascade: true,
      requestPropagationPolicy: "foreground",
      optionsRemoveExistingFinalizers: true,
      forceDelete: true,
    };
    return {
      examples: [
        { ...ACCOUNT, ...plain({ destinations, syncPolicies: [syncPolicy], revisionHistoryLimit: "3" }) },
        { ...withoutRepository, skipRepoValidation: true },
        {
          ...withoutRepository,
          name: "api",
          project: "shop",
          repoIds: [repoId],
          applications: [{ metadatas: [metadata], specs: [{ sources: [source] }] }],
          ...{ identifier: "api", kind: "Application", upsert: true, validate: true },
          ...deletion,
        },
      ],
      replaces: [
        "name",
        "orgId",
        "projectId",
        "agentId",
        "applications.metadatas.name",
        "applications.metadatas.namespace",
      ],
      changes: { skipRepoValidation: (example) => ({ ...example, skipRepoValidation: false, repoId }) },
      skip: {
        ...ANOTHER_ACCOUNT,
        ...Object.fromEntries(sameAsSource),
        "change identifier": "Harness has none, so a change is refused",
        "change kind": "there is only one",
        "change requestCascade": "requestPropagationPolicy needs it",
      },
    };
  },
};

export const appProject: LifecycleCase = {
  resource: APP_PROJECT,
  async data(need) {
    await needAgents(need);
    const kinds = (kind: string) => [{ group: "apps", kind }];
    const window = { kind: "deny", schedule: "0 22 * * *", duration: "8h", timeZone: "UTC", manualSync: true };
    const role = {
      name: "ci",
      description: "Syncs",
      policies: ["p, proj:shop:ci, applications, sync, shop/*, allow"],
      groups: ["web"],
    };
    const spec = {
      description: "The shop",
      sourceRepos: [REPO_URL],
      sourceNamespaces: ["teams"],
      destinations: [{ server: "https://prod.example.com", name: "Production", namespace: "shop" }],
      permitOnlyProjectScopedClusters: true,
      clusterResourceWhitelists: kinds("Namespace"),
      clusterResourceBlacklists: kinds("Node"),
      namespaceResourceWhitelists: kinds("Deployment"),
      namespaceResourceBlacklists: kinds("DaemonSet"),
      orphanedResources: [{ warn: true, ignores: [{ group: "apps", kind: "Job", name: "backup" }] }],
      roles: [{ ...role, jwtTokens: [{ id: "first", iat: "1700000000", exp: "1800000000" }] }],
      signatureKeys: [{ keyId: "4AEE18F83AFDEB23" }],
      syncWindows: [{ ...window, applications: ["web"], namespaces: ["shop"], clusters: ["Production"] }],
    };
    const labels = {
      labels: { tier: "gold" },
      annotations: { owner: "web" },
      finalizers: ["keep"],
      clusterName: "management",
    };
    return {
      examples: [
        {
          ...ACCOUNT,
          ...IN_SHOP,
          projects: [{ metadatas: [{ name: "shop", namespace: "gitops", ...labels }], specs: [{}] }],
        },
        { ...ON_AGENT, queryName: "teams", upsert: true, projects: [{ metadatas: [{}], specs: [spec] }] },
      ],
      replaces: [
        "orgId",
        "projectId",
        "agentId",
        "queryName",
        "projects.metadatas.name",
        "projects.metadatas.namespace",
      ],
      skip: {
        ...ANOTHER_ACCOUNT,
        "be listed": "it is listed in its agent's scope, and the example reaches it from a project",
      },
    };
  },
};

export const appProjectMapping: LifecycleCase = {
  resource: MAPPING,
  async data(need) {
    await needAgents(need);
    return {
      examples: [
        { ...ACCOUNT, ...IN_SHOP, argoProjectName: "shop", autoCreateServiceEnv: true, blockIfReferenced: true },
      ],
      replaces: ["agentId", "argoProjectName"],
      skip: ANOTHER_ACCOUNT,
    };
  },
};
