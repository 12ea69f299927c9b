import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { STABLE, boolean, list, object, string, type Values, type ValuesOf } from "../../core";
import { locateInProject, projectIdOf } from "../core/projects";
import { undeclaredValues, withSecretsMarked } from "../distributedTask/variables";
import { inProjectByIdOrName, notBlank } from "../fields";
import { sameName } from "../names";
import { listInProject } from "../pipelines/listInProject";
import { allOf } from "../pipelines/losses";
import { judgeProject, resolvedProject, resolveProject, type InProject } from "../pipelines/projectByName";
import { hasRun, runOnce } from "../pipelines/runs";
import { azuredevops } from "../vendor";
import { arranged, definitionFields, definitionOutputs, type Arranged } from "./definitionFields";
import {
  definitionsIn,
  definitionsNamed,
  definitionsOf,
  folderPath,
  readDefinition,
  ROOT_FOLDER,
  type Definition,
} from "./definitions";
import { writeVariables } from "./definitionVariables";
import { job } from "./jobs";
import { classicOnly, OTHER_GIT, repository, writeRepository } from "./repository";
import { ciTrigger, completionTrigger, pullRequestTrigger, triggerList, type TriggersByKind } from "./triggers";

const fields = {
  ...inProjectByIdOrName,
  /** The pipeline's name, unique in its folder. */
  name: string({ ...notBlank, autoName: true }),
  /** The folder that it is in, such as `\team\nightly`. */
  path: string({
    ...folderPath,
    ignoreCase: true,
    default: ROOT_FOLDER,
    references: { type: "BuildFolder", output: "path" },
  }),
  /** Where its source is. */
  repository,
  ...definitionFields,
  /** Runs it when changes are pushed. */
  ciTrigger,
  /** Runs it for pull requests on GitHub or Bitbucket. Azure Repos takes a build validation policy instead. */
  pullRequestTrigger,
  /** Runs it after other pipelines. */
  buildCompletionTriggers: list(completionTrigger, { wire: "triggers.completions" }),
  /** The jobs of a classic pipeline, which is what `repoType: "Git"` makes. */
  jobs: list(job, { ...classicOnly, key: "refName", wire: "process.phases", ...STABLE }),
  /** What to do on creation. */
  features: list(
    object({
      /** Set it to false to start a run at once. If that cannot start, there is a warning. */
      skipFirstRun: boolean({ default: true, indirect: "it decides whether a run is started" }),
    }),
    { createOnly: true, inBody: false, maxItems: 1 },
  ),
};

type Inputs = ValuesOf<typeof fields>;

/** A pipeline. What the portal can set and these fields cannot, such as a classic job's steps, is left as it is. */
export const buildDefinition = azuredevops.resource({
  type: "BuildDefinition",
  inputs: fields,
  outputs: { ...definitionOutputs, ...resolvedProject },
  validate: ({ repository, agentSpecification }) =>
    repository.repoType === OTHER_GIT &&
    !agentSpecification && {
      path: "agentSpecification",
      reason: `is required when repository.repoType is ${OTHER_GIT}`,
    },
  identity: ["projectId", "path", "name"],
  importId: "{projectId}/{id}",
  locate: locateInProject,
  listing: listInProject(async (project) =>
    (await definitionsOf(project)).map((one) => ({ id: String(one.id), name: one.name, unsupported: whyNot(one) })),
  ),
  deriveInputs: ({ repository, variables, ...derived }) => ({
    ...derived,
    // Elsewhere the URL follows from `repoId`.
    repository: repository && { ...repository, url: repository.repoType === OTHER_GIT ? repository.url : undefined },
    variables: withSecretsMarked(variables),
  }),
  judge: judgeProject,

  async holds({ client, id, state }) {
    const { projectId } = await resolveProject(client, { projectId: "", ...state });
    const definition = await readDefinition(client, projectId, id);
    if (!definition) return false;
    const phases = (definition.process?.phases ?? []) as { steps?: unknown[] }[];
    return allOf(
      (await hasRun(client, projectId, id)) && "its runs",
      phases.some(({ steps }) => steps?.length) && "the steps of its jobs",
      undeclaredValues(state.variables, definition.variables),
    );
  },

  async find({ client, inputs }) {
    const named = await definitionsNamed(client, inputs.projectId, inputs.name);
    return named.find((definition) => sameName(definition.path, inputs.path))?.id.toString();
  },

  async read({ client, id, state }): Promise<(Arranged & Partial<InProject>) | undefined> {
    const { projectId, resolvedProjectId } = await resolveProject(client, state);
    const definition = await readDefinition(client, projectId, id);
    return definition && { ...arranged(definition, state.pullRequestTrigger?.initialBranch), resolvedProjectId };
  },

  async create({ client, inputs, body }) {
    const definition = {
      type: "build",
      quality: "definition",
      ...(await forTheApi(client, inputs, body)),
      queue: queueNamed(inputs),
      variables: writeVariables(inputs.variables),
    };
    return (await client.build.post<Definition>(definitionsIn(inputs.projectId), definition)).id.toString();
  },

  async complete({ client, id, inputs: { projectId, features, repository } }) {
    if (features?.[0]?.skipFirstRun === false) await runOnce(client, projectId, id, repository.branchName);
  },

  async update({ client, id, inputs, prior, live, merged, changed }) {
    const { projectId } = await resolveProject(client, { ...inputs, resolvedProjectId: live.resolvedProjectId });
    const definition = {
      ...(await forTheApi(client, { ...inputs, projectId }, merged, live)),
      revision: live.revision,
      queue: changed("agentPoolName") ? queueNamed(inputs) : live.queue,
      variables: changed("variables")
        ? writeVariables(inputs.variables, prior.variables, live.variables)
        : live.variables,
    };
    // An update must carry the current revision, so a second send would be refused. A retry begins with a new read.
    // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/build/7.1/build.json#L3260
    await client.build.put(path`${definitionsIn(projectId)}/${id}`, definition, { idempotent: false });
  },

  async delete({ client, id, state }) {
    const { projectId } = await resolveProject(client, state);
    await client.build.delete(path`${definitionsIn(projectId)}/${id}`);
  },
});

function whyNot({ type, quality }: Definition): string | undefined {
  if (type === "xaml") return "No resource stands for a XAML build definition.";
  return quality === "draft" ? "No resource stands for a draft of a pipeline." : undefined;
}

const queueNamed = ({ agentPoolName: name }: Inputs): Values => ({ name, pool: { name } });

async function forTheApi(client: AzureDevOps, inputs: Inputs, wanted: Values, live?: Arranged): Promise<Values> {
  // A completion trigger names its project by id only.
  const projectId = inputs.buildCompletionTriggers?.length ? await projectIdOf(client, inputs.projectId) : undefined;
  return {
    ...wanted,
    ...writeRepository(wanted, inputs.repository.url || undefined, live),
    triggers: triggerList(projectId ?? inputs.projectId, wanted.triggers as TriggersByKind | undefined),
  };
}
