import path from "node:path";
import type { Need } from "../../../../testing";
import { SHOP } from "../support";

export const MODULE = "harness/platform:InfraModule";
export const MODULE_TESTING = "harness/platform:InfraModuleTesting";
export const PROVIDER = "harness/platform:InfraProvider";
export const SIGNING_KEY = "harness/platform:InfraProviderSigningKey";
export const VERSION = "harness/platform:InfraProviderVersion";
export const FILE = "harness/platform:InfraProviderVersionFile";
export const PUBLISH = "harness/platform:InfraProviderVersionPublish";
export const INVENTORY = "harness/platform:IacmAnsibleInventory";
export const PLAYBOOK = "harness/platform:IacmAnsiblePlaybook";
export const WORKSPACE_TEMPLATE = "harness/platform:IacmWorkspaceTemplate";

/** Any file will do for an upload. */
export const [A_FILE, ANOTHER_FILE] = ["LICENSE", "package.json"].map((name) =>
  path.relative(".", path.join(__dirname, "../../../..", name)),
);

export const infraModule = (name = "network") => ({ name, system: "aws", repositoryBranch: "main" });

export const testing = (moduleId: string) => ({
  moduleId,
  org: "acme",
  project: "shop",
  providerConnector: "account.aws",
  provisionerType: "tofu",
  provisionerVersion: "1.9.4",
  pipelines: ["unit"],
});

export const version = (providerId: string, version = "1.0.0") => ({
  providerId,
  version,
  gpgKeyId: "77",
  protocols: ["6.0"],
});

export const workspace = (identifier = "network") => ({
  ...SHOP,
  identifier,
  provisionerType: "terraform",
  repositoryBranch: "main",
});

export const variable = (key: string, value: string) => ({ key, value, valueType: "string" });

/** Two providers, each with the versions 1.0.0 and 1.0.02, which is where a lifecycle check moves to. */
export async function needVersions(need: Need) {
  const ids = [];
  for (const type of ["billing", "shipping"]) {
    const { id } = await need(PROVIDER, { type });
    for (const number of ["1.0.0", "1.0.02"]) await need(VERSION, version(id, number));
    ids.push(id);
  }
  return ids;
}
