// What the Azure DevOps examples take to exist already.
import { readFileSync, writeFileSync } from "node:fs";
import { sandboxConfig, startSandbox, TestStack, type Outputs } from "../../testing";

const NIL = "00000000-0000-0000-0000-000000000000";
const AGILE = "adcc42ab-9882-485e-a3ed-7678f01f66bc";

interface Organization {
  make(type: string, args: object): Promise<Outputs>;
  /** Puts an example's placeholder in the place of a value that only the server can choose. */
  call(chosen: unknown, placeholder: string): void;
}

type Precondition = (org: Organization) => Promise<unknown>;

const project = async (org: Organization, name = "Example Project"): Promise<string> =>
  (await org.make("Project", { name })).id;

const inProject =
  (type: string, args: object): Precondition =>
  async (org) =>
    org.make(type, { projectId: await project(org), ...args });

const endpoint =
  (projectName: string, type: string, args: object): Precondition =>
  async (org) => {
    const { id } = await org.make(`ServiceEndpoint${type}`, { projectId: await project(org, projectName), ...args });
    org.call(id, NIL);
  };

const pipeline = (name: string): Precondition =>
  inProject("BuildDefinition", { name, repository: { repoType: "GitHub", repoId: "acme/shop", ymlPath: "ci.yml" } });

const user =
  (field: "id" | "descriptor", placeholder: string): Precondition =>
  async (org) =>
    org.call((await org.make("User", { principalName: "ada@shop.invalid" }))[field], placeholder);

async function repository(org: Organization): Promise<void> {
  const { id } = await org.make("Git", {
    projectId: await project(org),
    name: "Example Repository",
    defaultBranch: "refs/heads/main",
    initialization: { initType: "Clean" },
  });
  await org.make("GitRepositoryFile", {
    repositoryId: id,
    branch: "refs/heads/main",
    file: "MyFile.txt",
    content: "a",
  });
}

async function customProcess(org: Organization): Promise<void> {
  const { id } = await org.make("WorkitemtrackingprocessProcess", { name: "MyProcess", parentProcessTypeId: AGILE });
  await org.make("WorkitemtrackingprocessWorkitemtype", { processId: id, name: "Example" });
  org.call(id, "f22ab9cc-acad-47ab-b31d-e43ef8d72b89");
}

/** By the example's name, or by its module's for all of that module. */
const PRECONDITIONS: Record<string, Precondition> = {
  getAgentQueue: (org) => org.make("Pool", { name: "Example Agent Queue", autoProvision: true }),
  getBuildDefinition: pipeline("existing"),
  getDescriptor: user("id", NIL),
  "getFeed.1": (org) => org.make("Feed", { name: "releases" }),
  "getFeed.2": inProject("Feed", { name: "releases" }),
  getGitRepository: repository,
  getGitRepositoryFile: repository,
  getGroup: async (org) => org.make("Group", { scope: await project(org), displayName: "Example Group" }),
  getGroupMembership: async (org) => org.call((await org.make("Group", { displayName: "A" })).id, "groupdescroptpr"),
  getGroups: project,
  getIdentityGroups: project,
  getPool: (org) => org.make("Pool", { name: "Example Agent Pool" }),
  getProject: project,
  getRepositories: repository,
  "getSecurityNamespaceToken.3": project,
  "getSecurityNamespaceToken.4": repository,
  "getSecurityNamespaceToken.5": repository,
  "getSecurityNamespaceToken.6": pipeline("Example Build Pipeline"),
  getServiceEndpointAzureRM: endpoint("Sample Project", "AzureRM", {
    serviceEndpointName: "Example-Service-Endpoint",
    serviceEndpointAuthenticationScheme: "ManagedServiceIdentity",
    azurermSpnTenantid: NIL,
    azurermSubscriptionId: NIL,
    azurermSubscriptionName: "Example",
  }),
  getServiceEndpointGithub: endpoint("Sample Project", "GitHub", {
    serviceEndpointName: "Example-Service-Endpoint",
    authPersonal: { personalAccessToken: "token" },
  }),
  async getServicePrincipal(org) {
    const originId = "5b6f0c1e-7a52-4d0b-9c55-0d3f1f6a0001";
    org.call((await org.make("ServicePrincipalEntitlement", { originId })).displayName, "existing");
  },
  getServiceendpointBitbucket: endpoint("Example Project", "BitBucket", {
    serviceEndpointName: "Example",
    username: "robot",
    password: "password",
  }),
  getServiceendpointDockerregistry: endpoint("Example Project", "DockerRegistry", { serviceEndpointName: "Example" }),
  getStorageKey: user("descriptor", `aad.${"0".repeat(36)}`),
  getUser: user("descriptor", "descriptor"),
  getVariableGroup: inProject("VariableGroup", { name: "Example Variable Group", variables: [{ name: "a" }] }),
  getWorkitemtrackingprocessWorkitemtype: customProcess,
  getWorkitemtrackingprocessWorkitemtypes: customProcess,
  "queue.2": project,
  "securityPermissions.3": repository,
  workitemtrackingprocessProcessPermissions: (org) => org.make("Group", { displayName: "Example Group" }),
};

export const preconditionOf = (example: string): Precondition | undefined =>
  PRECONDITIONS[example] ?? PRECONDITIONS[example.replace(/\.\d+$/, "")];

/** Writes a sandbox state file in which the precondition holds. */
export async function establish(precondition: Precondition, state: string): Promise<void> {
  const sandbox = await startSandbox({ state });
  const stack = new TestStack(sandboxConfig("azuredevops:Project", sandbox.url));
  const placeholders = new Map<string, string>();
  await precondition({
    make: async (type, args) => (await stack.up(`azuredevops:${type}`, type, args)).outputs,
    call: (chosen, placeholder) => placeholders.set(String(chosen), placeholder),
  }).finally(() => sandbox.close());

  let text = readFileSync(state, "utf8");
  for (const [chosen, placeholder] of placeholders) text = text.replaceAll(chosen, placeholder);
  writeFileSync(state, text);
}
