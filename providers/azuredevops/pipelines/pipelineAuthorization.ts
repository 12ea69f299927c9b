import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, pollUpTo, type Path } from "../../../clients/http";
import { integer, string, type ValuesOf } from "../../core";
import { authorizationLock } from "../build/authorizedResources";
import { locateInProject } from "../core/projects";
import { inProjectByIdOrName, isGuid, notBlank } from "../fields";
import { azuredevops } from "../vendor";

/** About half a minute. */
const TRIES = 15;

interface Permissions {
  allPipelines?: { authorized?: boolean };
  pipelines?: { id: number; authorized?: boolean }[];
}

const address = { replaceOnChange: true, inBody: false } as const;

const fields = {
  ...inProjectByIdOrName,
  /** The kind of resource. `repository` is for Azure Repos: other repositories are reached through an `endpoint`. */
  type: string({
    ...address,
    required: true,
    oneOf: ["endpoint", "queue", "variablegroup", "environment", "repository"],
  }),
  /** The resource's id. */
  resourceId: string({ ...address, ...notBlank, required: true, ignoreCase: true }),
  /** The id of the pipeline that may use it. Unset, all of the project's pipelines may. */
  pipelineId: integer({ replaceOnChange: true, min: 1, indirect: "it is sent as the id of an entry in `pipelines`" }),
  /** The id or name of the project that the pipelines are in, when that is not the resource's. */
  pipelineProjectId: string({ ...address, ...notBlank, ignoreCase: true }),
};

type Grant = ValuesOf<typeof fields>;

const BASE_ID = "{projectId}/{type}/{resourceId}";
const PROJECT_PART = ";pipeline_project_id={pipelineProjectId}";
const PIPELINE_PART = ";pipeline_id={pipelineId}";

/** Lets one pipeline, or all of a project's, use a protected resource. */
export const pipelineAuthorization = azuredevops.resource({
  type: "PipelineAuthorization",
  inputs: fields,
  validate: ({ projectId, type }) =>
    type === "repository" &&
    !isGuid(projectId) && { path: "projectId", reason: "must be an id (a GUID) for a repository" },
  // Without the projects, since two spellings of them can mean one grant, which must be revoked first.
  identity: ["type", "resourceId", "pipelineId"],
  importId: ["", PIPELINE_PART, PROJECT_PART, PROJECT_PART + PIPELINE_PART].map((parts) => BASE_ID + parts),
  lock: ({ type, resourceId }) => authorizationLock({ type, id: resourceId }),

  async locate(context) {
    const parts = await locateInProject(context);
    return parts && { ...parts, id: idOf(parts) };
  },

  async read({ client, state }) {
    return (await isGranted(client, state))
      ? { type: state.type, pipelineId: Number(state.pipelineId) || undefined }
      : undefined;
  },

  async create({ client, inputs }) {
    // A write can be lost to another client's write to the same resource, so it is sent until it shows.
    const granted = await pollUpTo(TRIES, "the authorization to show", async () => {
      await authorize(client, inputs, true);
      return isGranted(client, inputs);
    });
    if (!granted)
      throw new Error("Azure DevOps took the authorization but does not show it. Check resourceId and pipelineId.");
    return idOf(inputs);
  },

  delete: ({ client, state }) => authorize(client, state, false),
});

function idOf({ projectId, type, resourceId, pipelineProjectId, pipelineId }: Record<string, unknown>): string {
  const project = pipelineProjectId ? `;pipeline_project_id=${pipelineProjectId}` : "";
  return `${projectId}/${type}/${resourceId}${project}${pipelineId ? `;pipeline_id=${pipelineId}` : ""}`;
}

function permissionsOf({ projectId, pipelineProjectId, type, resourceId }: Grant): Path {
  const id = type === "repository" ? `${projectId}.${resourceId}` : resourceId;
  return path`/${pipelineProjectId || projectId}/_apis/pipelines/pipelinepermissions/${type}/${id}`;
}

async function isGranted(client: AzureDevOps, grant: Grant): Promise<boolean> {
  const shown = await client.pipelinePermissions.find<Permissions>(permissionsOf(grant));
  // An import id gives the number as text.
  const entry = grant.pipelineId
    ? shown?.pipelines?.find(({ id }) => id === Number(grant.pipelineId))
    : shown?.allPipelines;
  return entry?.authorized === true;
}

/** Being safe to repeat, it rides out the internal error (TF400898) that writes to one resource give when they meet. */
function authorize(client: AzureDevOps, grant: Grant, authorized: boolean): Promise<unknown> {
  const body = grant.pipelineId
    ? { pipelines: [{ id: grant.pipelineId, authorized }] }
    : { allPipelines: { authorized } };
  return client.pipelinePermissions.patch(permissionsOf(grant), body, { idempotent: true });
}
