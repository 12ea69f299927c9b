// Azure DevOps: the other objects whose parent's list would be read for each create.
import { randomUUID } from "node:crypto";
import type { TestStack } from "../../testing";
import { SIZE_OF_ONE_LIST, creating, type Plan } from "./policies";
import type { Shape } from "./shape";

const PROCESS = "azuredevops:Workitemtrackingprocess";
const RULE = "azuredevops:GroupEntitlement";
const AGILE = "adcc42ab-9882-485e-a3ed-7678f01f66bc";

type Args = Record<string, unknown>;

const make = async (stack: TestStack, type: string, args: Args): Promise<string> =>
  (await stack.up(type, `${type} ${randomUUID()}`, args)).outputs.id as string;

/** `prepare` gives the inputs that all the objects have. */
function each(
  argsFor: (name: string) => Args,
  prepare: (stack: TestStack, projectId: string) => Promise<Args> | Args = () => ({}),
): Plan {
  return async (stack, projectId, names) => {
    const common = await prepare(stack, projectId);
    return names.map((name) => ({ ...common, ...argsFor(name) }));
  };
}

const named = (name: string): Args => ({ name });

async function inEnvironment(stack: TestStack, projectId: string): Promise<Args> {
  const endpoint = { projectId, serviceEndpointName: "cluster", serverUrl: "https://cluster.example" };
  return {
    projectId,
    environmentId: Number(await make(stack, "azuredevops:Environment", { projectId, name: "live" })),
    serviceEndpointId: await make(stack, "azuredevops:ServiceEndpointGeneric", endpoint),
  };
}

async function inProcess(stack: TestStack): Promise<Args> {
  return { processId: await make(stack, `${PROCESS}Process`, { name: "Flow", parentProcessTypeId: AGILE }) };
}

async function inType(stack: TestStack): Promise<Args> {
  const process = await inProcess(stack);
  return { ...process, workItemTypeId: await make(stack, `${PROCESS}Workitemtype`, { ...process, name: "Risk" }) };
}

/** One object for each of as many groups. */
function perGroup(
  argsFor: (group: Args) => Args,
  prepare: (stack: TestStack) => Promise<Args> | Args = () => ({}),
): Plan {
  return async (stack, _, names) => {
    const [common, all] = [await prepare(stack), [] as Args[]];
    for (const displayName of names) {
      all.push({
        ...common,
        ...argsFor((await stack.up("azuredevops:Group", `group ${displayName}`, { displayName })).outputs),
      });
    }
    return all;
  };
}

const codeWikis: Plan = async (stack, projectId, names) => {
  const all: Args[] = [];
  for (const name of names) {
    const repositoryId = await make(stack, "azuredevops:Git", {
      projectId,
      name,
      initialization: { initType: "Clean" },
    });
    all.push({ projectId, name, type: "codeWiki", repositoryId, mappedPath: "/", version: "master" });
  }
  return all;
};

const rule = (name: string): Args => ({
  name,
  conditions: [{ conditionType: "whenChanged", field: "System.State" }],
  actions: [{ actionType: "makeRequired", targetField: "System.Title" }],
});

async function inFolder(stack: TestStack, projectId: string): Promise<Args> {
  const folder = { projectId, area: "Shared Queries", name: "Reports" };
  return { projectId, parentId: await make(stack, "azuredevops:WorkitemqueryFolder", folder) };
}

const listed = (what: string, type: string, plan: Plan): Shape => creating(what, type, plan, SIZE_OF_ONE_LIST);

export const shapes: Shape[] = [
  listed(
    "users by address",
    "azuredevops:User",
    each((name) => ({ principalName: `${name}@example.com` })),
  ),
  listed(
    "license rules, each with a new group",
    RULE,
    each((displayName) => ({ displayName })),
  ),
  listed(
    "license rules for Entra groups",
    RULE,
    each(() => ({ origin: "aad", originId: randomUUID() })),
  ),
  listed(
    "license rules for groups of the organization",
    RULE,
    perGroup(({ originId }) => ({ origin: "vsts", originId })),
  ),
  listed(
    "Kubernetes resources of one environment",
    "azuredevops:EnvironmentResourceKubernetes",
    each((name) => ({ name, namespace: name }), inEnvironment),
  ),
  listed(
    "dashboards",
    "azuredevops:Dashboard",
    each(named, (_, projectId) => ({ projectId })),
  ),
  listed(
    "picklists",
    `${PROCESS}List`,
    each((name) => ({ name, items: ["a"] })),
  ),
  listed(
    "processes",
    `${PROCESS}Process`,
    each((name) => ({ name, parentProcessTypeId: AGILE })),
  ),
  listed("work item types of one process", `${PROCESS}Workitemtype`, each(named, inProcess)),
  listed(
    "states of one type",
    `${PROCESS}State`,
    each((name) => ({ name, color: "#b2b2b2", stateCategory: "InProgress" }), inType),
  ),
  listed("rules of one type", `${PROCESS}Rule`, each(rule, inType)),
  creating("code wikis", "azuredevops:Wiki", codeWikis),
  creating(
    "queries in one folder",
    "azuredevops:Workitemquery",
    each((name) => ({ name, wiql: "SELECT [System.Id] FROM WorkItems" }), inFolder),
  ),
  creating(
    "roles on one feed",
    "azuredevops:FeedPermission",
    perGroup(
      ({ descriptor }) => ({ identityDescriptor: descriptor, role: "reader" }),
      async (stack) => ({ feedId: await make(stack, "azuredevops:Feed", { name: "packages" }) }),
    ),
  ),
];
