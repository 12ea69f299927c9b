import type { LifecycleCase } from "../../../../testing";
import { ED25519, RENEWED } from "../gitops/keys";
import { A_FILE, ANOTHER_FILE, FILE, MODULE, MODULE_TESTING, PROVIDER, PUBLISH, SIGNING_KEY, VERSION } from "./support";
import { infraModule as plain, needVersions, testing, version } from "./support";

export const infraModule: LifecycleCase = {
  resource: MODULE,
  data: {
    examples: [
      {
        ...plain(),
        description: "Subnets and routes",
        tags: "vpc,core",
        repository: "modules",
        repositoryConnector: "github",
        connectorOrg: "acme",
        connectorProject: "shop",
        repositoryPath: "aws/net",
        gitTagStyle: "net-*",
        storageType: "artifact",
        onboardingPipeline: "onboard",
        onboardingPipelineOrg: "platform",
        onboardingPipelineProject: "registry",
        onboardingPipelineSync: true,
      },
      { name: "bucket", system: "gcp", repositoryCommit: "v1" },
    ],
    replaces: [],
    changes: { system: "azure", storageType: "git_reference" },
  },
};

export const moduleTesting: LifecycleCase = {
  resource: MODULE_TESTING,
  async data(need) {
    const [one, other] = [await need(MODULE, plain("tested")), await need(MODULE, plain("spare"))];
    return {
      examples: [{ ...testing(one.id), releasePipeline: "release" }],
      replaces: ["moduleId"],
      changes: { moduleId: other.id },
    };
  },
};

export const signingKey: LifecycleCase = {
  resource: SIGNING_KEY,
  data: {
    examples: [
      { keyId: ED25519.keyId, keyName: "Releases", asciiArmor: ED25519.keyData, user: "releases@example.com" },
    ],
    replaces: ["keyId"],
    changes: { asciiArmor: RENEWED },
  },
};

export const provider: LifecycleCase = {
  resource: PROVIDER,
  data: { examples: [{ type: "orders", description: "Our own API" }], replaces: ["type", "description"] },
};

export const providerVersion: LifecycleCase = {
  resource: VERSION,
  async data(need) {
    const [one, other] = await needVersions(need);
    return { examples: [version(one, "2.0.0")], replaces: ["providerId", "version"], changes: { providerId: other } };
  },
};

export const versionFile: LifecycleCase = {
  resource: FILE,
  async data(need) {
    const [one, other] = await needVersions(need);
    return {
      examples: [
        {
          providerId: one,
          version: "1.0.0",
          filePath: A_FILE,
          filename: "terraform-provider-billing_1.0.0_linux_amd64.zip",
        },
      ],
      replaces: ["providerId", "version", "filePath", "filename"],
      changes: { providerId: other, filePath: ANOTHER_FILE },
    };
  },
};

export const versionPublish: LifecycleCase = {
  resource: PUBLISH,
  async data(need) {
    const [one, other] = await needVersions(need);
    return {
      examples: [{ providerId: one, version: "1.0.02" }],
      replaces: ["providerId", "version"],
      changes: { providerId: other, version: "1.0.0" },
      skip: { vanish: "a version stays published" },
    };
  },
};
