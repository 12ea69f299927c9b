/** One resource, in Pulumi's names. A string such as `${shop.id}` is another resource's output. */
export interface Declared {
  type: string;
  name: string;
  inputs: Record<string, unknown>;
}

export const RESOURCES_PER_PROJECT = 20;

const SERVICES = ["web", "api", "worker"];
const MAIN = "refs/heads/main";

/** The Azure DevOps organization that every side of a comparison is given. */
export function organization(size: number): Declared[] {
  return Array.from({ length: size / RESOURCES_PER_PROJECT }, (_, index) => product(`product${index}`)).flat();
}

function product(project: string): Declared[] {
  const projectId = `\${${project}.id}`;
  const principal = `\${${project}-developers.descriptor}`;
  const inProject = (type: string, name: string, inputs: object): Declared => ({
    type,
    name: `${project}-${name}`,
    inputs: { projectId, ...inputs },
  });

  const repository = (service: string): Declared[] => {
    const repositoryId = `\${${project}-${service}.id}`;
    const scopes = [{ repositoryId, repositoryRef: MAIN, matchType: "Exact" }];
    return [
      inProject("Git", service, { name: service, initialization: { initType: "Clean" } }),
      inProject("BranchPolicyMinReviewers", `${service}-reviewers`, { settings: { reviewerCount: 2, scopes } }),
      inProject("BranchPolicyCommentResolution", `${service}-comments`, { settings: { scopes } }),
      inProject("GitPermissions", `${service}-access`, {
        repositoryId,
        principal,
        permissions: { ForcePush: "Deny", CreateBranch: "Allow" },
      }),
    ];
  };

  const variableGroup = (stage: string): Declared =>
    inProject("VariableGroup", stage, {
      name: stage,
      allowAccess: true,
      variables: [
        { name: "region", value: "westeurope" },
        { name: "password", secretValue: `${project}-${stage}-password`, isSecret: true },
      ],
    });

  return [
    { type: "Project", name: project, inputs: { name: project, description: `Everything for ${project}` } },
    { type: "Group", name: `${project}-developers`, inputs: { scope: projectId, displayName: "Developers" } },
    inProject("ProjectPermissions", "access", { principal, permissions: { DELETE: "Deny", RENAME: "Deny" } }),
    ...SERVICES.flatMap(repository),
    ...["staging", "production"].map(variableGroup),
    inProject("ServiceEndpointGitHub", "github", {
      serviceEndpointName: "github",
      authPersonal: { personalAccessToken: `${project}-github-token` },
    }),
    inProject("ServiceEndpointDockerRegistry", "registry", {
      serviceEndpointName: "registry",
      dockerUsername: "ci",
      dockerPassword: `${project}-registry-password`,
    }),
    inProject("ServiceEndpointGeneric", "tracker", {
      serviceEndpointName: "tracker",
      serverUrl: "https://tracker.example",
      username: "ci",
      password: `${project}-tracker-password`,
    }),
  ];
}

export const REFERENCE = /^\$\{([\w-]+)\.(\w+)\}$/;
