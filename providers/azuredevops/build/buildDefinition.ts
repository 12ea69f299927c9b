import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { boolean, hasUnknown, list, object, string, type Values, type ValuesOf } from "../../core";
import { isSameProject, locateInProject, projectIdOf } from "../core/projects";
import { inProjectByIdOrName, notBlank } from "../fields";
import { sameName } from "../names";
import { runOnce } from "../pipelines/runs";
import { azuredevops } from "../vendor";
import { arranged, definitionFields, definitionOutputs, type Arranged } from "./definitionFields";
import {
  definitionsIn,
  definitionsNamed,
  folderPath,
  readDefinition,
  ROOT_FOLDER,
  type Definition,
} from "./definitions";
import { writeVariables } from "./definitionVariables";
import { job } from "./jobs";
import { OTHER_GIT, repository, writeRepository } from "./repository";
import { ciTrigger, completionTrigger, pullRequestTrigger, triggerList, type TriggersByKind } from "./triggers";

const fields = {
  ...inProjectByIdOrName,
  /** The pipeline's name, unique in its folder. */
  name: string({ ...notBlank, autoName: true }),
  /** The folder that it is in, such as `\team\nightly`. */
  path: string({ ...folderPath, ignoreCase: true, default: ROOT_FOLDER }),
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
  jobs: list(job, { key: "refName", wire: "process.phases" }),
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
  outputs: definitionOutputs,
  validate({ repository, agentSpecification, jobs }) {
    const reason = `is only for repository.repoType ${OTHER_GIT}`;
    if (repository.repoType === OTHER_GIT) {
      return (
        !agentSpecification && {
          path: "agentSpecification",
          reason: `is required when repository.repoType is ${OTHER_GIT}`,
        }
      );
    }
    return agentSpecification ? { path: "agentSpecification", reason } : !!jobs?.length && { path: "jobs", reason };
  },
  identity: ["projectId", "path", "name"],
  importId: "{projectId}/{id}",
  locate: locateInProject,

  // A replacement would lose its runs, only for the project to be spelt another way.
  async judge({ client, state: { projectId: before = "" }, inputs: { projectId }, changed }) {
    if (!changed.includes("projectId") || hasUnknown(projectId)) return {};
    return (await isSameProject(client, before, projectId)) ? { inPlace: ["projectId"] } : {};
  },

  async find({ client, inputs }) {
    const named = await definitionsNamed(client, inputs.projectId, inputs.name);
    return named.find((definition) => sameName(definition.path, inputs.path))?.id.toString();
  },

  async read({ client, id, state }) {
    const definition = await readDefinition(client, state.projectId, id);
    return definition && arranged(definition, state.pullRequestTrigger?.initialBranch);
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
    const definition = {
      ...(await forTheApi(client, inputs, merged, live)),
      revision: live.revision,
      queue: changed("agentPoolName") ? queueNamed(inputs) : live.queue,
      variables: changed("variables")
        ? writeVariables(inputs.variables, prior.variables, live.variables)
        : live.variables,
    };
    // Sent twice, it would be refused for its revision, so a retry begins with a new read.
    await client.build.put(path`${definitionsIn(inputs.projectId)}/${id}`, definition, { idempotent: false });
  },

  delete: ({ client, id, state }) => client.build.delete(path`${definitionsIn(state.projectId)}/${id}`),
});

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
