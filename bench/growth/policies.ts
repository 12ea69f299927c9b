import type { TestStack } from "../../testing";
import type { Shape } from "./shape";

const REPOSITORY = "azuredevops:Git";
const SIZE = 10;
/** Its half that is made one after another is past the creates that each read the list. */
const SIZE_OF_ONE_LIST = 20;

type Args = Record<string, unknown>;

/** Makes what the objects need, and gives the inputs of each. */
type Plan = (stack: TestStack, projectId: string, names: string[]) => Promise<Args[]> | Args[];

const emptyRepository = (projectId: string, name: string): Args => ({
  projectId,
  name,
  initialization: { initType: "Uninitialized" },
});

/** One object for each of as many repositories. */
function perRepository(argsFor: (repositoryId: string, projectId: string) => Args): Plan {
  return async (stack, projectId, names) => {
    const all: Args[] = [];
    for (const name of names) {
      const { outputs } = await stack.up(REPOSITORY, `repository-${name}`, emptyRepository(projectId, name));
      all.push({ projectId, ...argsFor(outputs.id as string, projectId) });
    }
    return all;
  };
}

/** As many objects in one repository. */
function inOneRepository(argsFor: (name: string) => Args): Plan {
  return async (stack, projectId, names) => {
    const web = { projectId, name: "web", initialization: { initType: "Clean" } };
    const { outputs } = await stack.up(REPOSITORY, "web", web);
    return names.map((name) => ({ repositoryId: outputs.id, ...argsFor(name) }));
  };
}

const statusChecksOfOneBranch: Plan = async (stack, projectId, names) => {
  const { outputs } = await stack.up(REPOSITORY, "web", emptyRepository(projectId, "web"));
  const scopes = [{ repositoryId: outputs.id, repositoryRef: "refs/heads/main" }];
  return names.map((name) => ({ projectId, settings: { name, scopes } }));
};

/** Half are made one after another, which is when a listing costs most, and the rest side by side. */
function creating(what: string, type: string, plan: Plan, size = SIZE): Shape {
  return {
    title: `Azure DevOps: create and refresh N ${what}`,
    type,
    size,
    async prepare(stack, size) {
      const { outputs } = await stack.up("azuredevops:Project", "shop", { name: "Shop" });
      const names = Array.from({ length: size }, (_, index) => `item${1000 + index}`);
      const all = await plan(stack, outputs.id as string, names);
      const steps = names.map((name, index) => () => stack.up(type, name, all[index] as Args));
      return async () => {
        for (const step of steps.slice(0, size / 2)) await step();
        await Promise.all(steps.slice(size / 2).map((step) => step()));
        await Promise.all(names.map((name) => stack.refresh(name)));
      };
    },
  };
}

export const shapes: Shape[] = [
  creating("repositories", REPOSITORY, (_, projectId, names) => names.map((name) => emptyRepository(projectId, name))),
  creating(
    "branches",
    "azuredevops:GitRepositoryBranch",
    inOneRepository((name) => ({ name, refBranch: "master" })),
  ),
  creating(
    "files",
    "azuredevops:GitRepositoryFile",
    inOneRepository((name) => ({ file: name, content: name })),
  ),
  creating(
    "branch policies, one for each repository",
    "azuredevops:BranchPolicyMinReviewers",
    perRepository((repositoryId) => ({
      settings: { reviewerCount: 2, scopes: [{ repositoryId, repositoryRef: "refs/heads/main" }] },
    })),
  ),
  creating(
    "repository policies, one for each repository",
    "azuredevops:RepositoryPolicyMaxFileSize",
    perRepository((repositoryId) => ({ maxFileSize: 10, repositoryIds: [repositoryId] })),
  ),
  creating(
    "checks, one for each repository",
    "azuredevops:CheckExclusiveLock",
    perRepository((repositoryId, projectId) => ({
      targetResourceType: "repository",
      targetResourceId: `${projectId}.${repositoryId}`,
    })),
  ),
  creating("policies on one branch", "azuredevops:BranchPolicyStatusCheck", statusChecksOfOneBranch, SIZE_OF_ONE_LIST),
  creating(
    "project-wide policies, one for each branch name",
    "azuredevops:BranchPolicyMinReviewers",
    (_, projectId, names) =>
      names.map((name) => ({
        projectId,
        settings: { reviewerCount: 2, scopes: [{ repositoryRef: `refs/heads/${name}` }] },
      })),
    SIZE_OF_ONE_LIST,
  ),
  creating(
    "checks on one environment",
    "azuredevops:CheckBranchControl",
    async (stack, projectId, names) => {
      const { outputs } = await stack.up("azuredevops:Environment", "live", { projectId, name: "live" });
      const target = { projectId, targetResourceType: "environment", targetResourceId: outputs.id };
      return names.map((displayName) => ({ ...target, displayName }));
    },
    SIZE_OF_ONE_LIST,
  ),
  creating("service hooks, one for each URL", "azuredevops:ServicehookWebhookTfs", (_, projectId, names) =>
    names.map((name) => ({ projectId, url: `https://hooks.example/${name}`, gitPush: {} })),
  ),
  creating(
    "service hooks to one URL, one for each repository",
    "azuredevops:ServicehookWebhookTfs",
    perRepository((repositoryId) => ({ url: "https://hooks.example/push", gitPush: { repositoryId, branch: "main" } })),
  ),
];
