import { inPreview, type AzureDevOps } from "../../../clients/azuredevops";
import { path, unless, type Path } from "../../../clients/http";
import { boolean, integer, string, type ValuesOf } from "../../core";
import { inProjectByIdOrName, notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { authorizationLock, isAuthorized, setAuthorized } from "./authorizedResources";
import { definitionsIn } from "./definitions";

const fields = {
  ...inProjectByIdOrName,
  /** The kind of resource. */
  type: string({ oneOf: ["endpoint", "queue", "variablegroup"], default: "endpoint", replaceOnChange: true }),
  /** The resource's id. */
  resourceId: string({ ...notBlank, required: true, ignoreCase: true, replaceOnChange: true }),
  /** The id of the pipeline that this is about. Unset, it is about all of the project's pipelines. */
  definitionId: integer({ min: 1, replaceOnChange: true, indirect: "it is a part of the URL" }),
  /** Whether the resource may be used. */
  authorized: boolean({ required: true }),
};

type Grant = ValuesOf<typeof fields>;

/** Lets pipelines use a protected resource, or stops them. `PipelineAuthorization` is its successor. */
export const resourceAuthorization = azuredevops.resource({
  type: "ResourceAuthorization",
  inputs: fields,
  // Without the project, since its id and its name mean one grant, which must be revoked first.
  identity: ["type", "resourceId", "definitionId"],
  lock: ({ type, resourceId }) => authorizationLock({ type, id: resourceId }),

  async read({ client, state }) {
    const authorized = await unless("notFound", isGranted(client, state));
    return authorized === undefined ? undefined : { authorized, definitionId: state.definitionId || undefined };
  },

  async create({ client, inputs }) {
    await authorize(client, inputs);
    return inputs.resourceId;
  },

  update: ({ client, inputs }) => authorize(client, inputs),
  delete: ({ client, state }) => authorize(client, { ...state, authorized: false }),
});

const resourcesOf = (projectId: string, definitionId: number): Path =>
  path`${definitionsIn(projectId)}/${definitionId}/resources`;

async function isGranted(client: AzureDevOps, { projectId, definitionId, type, resourceId }: Grant): Promise<boolean> {
  if (!definitionId) return isAuthorized(client, projectId, { type, id: resourceId });
  const listed = await client.build.list<{ type: string; id: string; authorized?: boolean }>(
    resourcesOf(projectId, definitionId),
    inPreview(1),
  );
  return listed.some((one) => sameName(one.type, type) && sameName(one.id, resourceId) && one.authorized);
}

function authorize(client: AzureDevOps, grant: Grant): Promise<unknown> {
  const { projectId, definitionId, type, resourceId: id, authorized } = grant;
  if (!definitionId) return setAuthorized(client, projectId, { type, id, authorized });
  const options = { query: inPreview(1), idempotent: true };
  return client.build.patch(resourcesOf(projectId, definitionId), [{ type, id, authorized }], options);
}
