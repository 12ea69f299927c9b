import type { LifecycleCase } from "../../../../testing";
import { SHOP, needScopes } from "../support";
import {
  IN_HUB,
  PROJECTS,
  chaos,
  cluster,
  described,
  drill,
  gitHub,
  needHub,
  outage,
  registry,
  toleration,
} from "./support";

const customImages = [
  { logWatcher: "acme/logs:1", ddcr: "acme/ddcr:1", ddcrLib: "acme/lib:1", ddcrFault: "acme/fault:1" },
];

export const infrastructure: LifecycleCase = {
  resource: "harness:ChaosInfrastructure",
  async data(need) {
    await needScopes(need);
    const place = { ...SHOP, environmentId: "live", identifier: "legacy" };
    return {
      examples: [{ ...place, ...described("Legacy"), namespace: "chaos", serviceAccount: "runner" }],
      replaces: ["orgId", "projectId", "environmentId", "identifier"],
    };
  },
};

export const infrastructureV2: LifecycleCase = {
  resource: chaos("InfrastructureV2"),
  async data(need) {
    await needScopes(need);
    const amounts = (cpu: string) => ({ cpu, memory: "256Mi" });
    const flags = { isPrivate: true, isDefault: true, isOverrideAllowed: true, useCustomImages: true };
    return {
      examples: [
        {
          ...cluster,
          ...described("production"),
          infraType: "KUBERNETES",
          infraScope: "NAMESPACE",
          discoveryAgentId: "scout",
          correlationId: "change-17",
          namespace: "chaos",
          serviceAccount: "runner",
          aiEnabled: true,
          autopilotEnabled: true,
          runAsUser: 1000,
          runAsGroup: 2000,
          nodeSelector: { pool: "chaos" },
          mtls: { certPath: "/tls/cert", keyPath: "/tls/key", secretName: "client", url: "https://mtls.acme.test" },
          proxy: {
            url: "http://proxy.test",
            httpProxy: "http://a.test",
            httpsProxy: "http://b.test",
            noProxy: "local",
          },
          resources: { limits: amounts("500m"), requests: amounts("250m") },
          tolerations: [toleration],
        },
        {
          ...cluster,
          infraId: "staging",
          insecureSkipVerify: true,
          containers: "[]",
          label: { team: "web" },
          annotation: { owner: "ann" },
          envs: [
            { name: "REGION", value: "eu" },
            { name: "TOKEN", valueFrom: "secretKeyRef", key: "token" },
          ],
          volumes: [{ name: "scratch", sizeLimit: "1Gi" }],
          volumeMounts: [
            { name: "scratch", mountPath: "/tmp", subPath: "a", readOnly: true, mountPropagation: "HostToContainer" },
            { name: "scratch", mountPath: "/var", subPathExpr: "$(REGION)" },
          ],
          imageRegistries: [{ ...registry, ...flags, secretName: "pull", customImages }],
        },
      ],
      replaces: ["orgId", "projectId", "environmentId", "infraId", "infraType", "infraScope", "discoveryAgentId"],
      changes: { "volumes.sizeLimit": "2Gi" },
    };
  },
};

export const hub: LifecycleCase = {
  resource: chaos("Hub"),
  async data(need) {
    await needScopes(need);
    return {
      examples: [{ ...gitHub, ...described("Faults"), connectorScope: "ACCOUNT", repoName: "faults" }],
      replaces: ["orgId", "projectId"],
    };
  },
};

export const hubSync: LifecycleCase = {
  resource: chaos("HubSync"),
  async data(need) {
    await needScopes(need);
    const hubs = [];
    for (const scope of PROJECTS)
      hubs.push({ ...scope, hubId: (await need(chaos("Hub"), { ...gitHub, ...scope })).id });
    const [example, inShop2, inAcme2] = hubs;
    return {
      examples: [example],
      replaces: ["orgId", "projectId", "hubId"],
      changes: { orgId: () => inAcme2, projectId: () => inShop2, hubId: `acme/shop2/${inShop2.hubId}` },
      skip: { vanish: "its delete leaves the hub as it is" },
    };
  },
};

export const hubV2: LifecycleCase = {
  resource: chaos("HubV2"),
  async data(need) {
    await needScopes(need);
    return {
      examples: [
        { ...SHOP, identity: "library", ...described("Library") },
        { identity: "shared", connectorRef: "account.git", repoName: "faults", repoBranch: "main" },
      ],
      replaces: ["orgId", "projectId", "identity", "connectorRef", "repoName", "repoBranch"],
      changes: { identity: (example) => ({ ...example, identity: "other", name: "Other" }) },
    };
  },
};

export const imageRegistry: LifecycleCase = {
  resource: chaos("ImageRegistry"),
  async data(need) {
    await needScopes(need);
    await need(chaos("InfrastructureV2"), cluster);
    return {
      examples: [
        {
          ...SHOP,
          ...registry,
          isPrivate: true,
          secretName: "pull",
          isOverrideAllowed: true,
          useCustomImages: true,
          customImages,
        },
        { ...SHOP, ...registry, infraId: "live/cluster", isDefault: true },
        { ...registry, isOverrideAllowed: true },
      ],
      replaces: ["orgId", "projectId", "infraId"],
      skip: { "get by its plain id": "the bridged package's id does not say which infrastructure it is for" },
    };
  },
};

export const experiment: LifecycleCase = {
  resource: chaos("Experiment"),
  async data(need) {
    await needScopes(need);
    for (const scope of [SHOP, { orgId: "acme" }, {}]) {
      await needHub(need, scope);
      await need(chaos("ExperimentTemplate"), { ...scope, hubIdentity: "library", ...outage });
    }
    await need(chaos("ExperimentTemplate"), { ...IN_HUB, ...outage, identity: "outage2" });
    await needHub(need, SHOP, "library2");
    await need(chaos("ExperimentTemplate"), { ...SHOP, hubIdentity: "library2", ...outage });
    const example = {
      ...drill,
      ...described("Fire drill"),
      identity: "drill",
      importType: "REFERENCE",
      revision: "v1",
    };
    return {
      examples: [example],
      replaces: Object.keys(example),
      changes: {
        hubProjectId: (from) => ({ ...from, hubIdentity: "org.library", hubProjectId: undefined }),
        hubOrgId: (from) => ({ ...from, hubIdentity: "account.library", hubOrgId: undefined, hubProjectId: undefined }),
      },
      skip: { "change revision": "a program gives an experiment template one revision" },
    };
  },
};
