import { z } from "zod";
import { definitions } from "../build/model";
import { callerReference } from "../graph/samples";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { ApiError, invalid } from "../kit/errors";
import { cascade, rowsWhere } from "../kit/organization";
import { falseByDefault, model, optional, parse, withDefault } from "../kit/schema";
import { grants, nameOf, resourceType, setGrant, type Grant } from "./grants";

const permission = model({ authorized: falseByDefault }, "authorizedBy authorizedOn");
const changes = model(
  { allPipelines: optional(permission), pipelines: withDefault(z.array(permission.extend({ id: z.int() })), []) },
  "resource",
);

function resourceOf(call: Call): Grant {
  const type = parse(resourceType, call.param("resourceType"), "resourceType");
  const resource = { projectId: call.project().id, type, id: call.param("resourceId").toLowerCase() };
  // How the vendor reports a missing resource is unconfirmed.
  if (!nameOf(call.org, resource)) throw new ApiError(404, "ResourceNotFoundException", `No such ${type} exists.`);
  return resource;
}

/** Only what is authorized is shown. */
function read(call: Call): object {
  const { projectId, type, id } = resourceOf(call);
  const found = rowsWhere(grants(call.org), (row) => row.projectId === projectId && row.type === type && row.id === id);
  const given = { authorized: true, authorizedBy: callerReference };
  return {
    resource: { type, id },
    allPipelines: found.some(({ pipelineId }) => !pipelineId) ? given : undefined,
    pipelines: found.flatMap(({ pipelineId }) => (pipelineId ? [{ id: pipelineId, ...given }] : [])),
  };
}

function update(call: Call): object {
  const resource = resourceOf(call);
  const { allPipelines, pipelines } = call.body(changes);
  const unknown = pipelines.findIndex(
    ({ id, authorized }) => authorized && !definitions.findIn(call.org, resource.projectId, id),
  );
  if (unknown >= 0) throw invalid(`body.pipelines.${unknown}.id`, "names no pipeline of this project");
  if (allPipelines) setGrant(call.org, resource, allPipelines.authorized);
  for (const { id, authorized } of pipelines) setGrant(call.org, { ...resource, pipelineId: id }, authorized);
  return read(call);
}

export const pipelinePermissionsArea: Area = {
  name: "PipelinePermissions",
  onProjectDeleted: cascade(grants),
  locations: [
    {
      id: "b5b9a4a4-e6cd-4096-853c-ab7d8b0c4eb2",
      resourceName: "pipelinePermissions",
      routeTemplate: "{project}/_apis/pipelines/pipelinepermissions/{resourceType}/{resourceId}",
      stage: "preview",
      item: { GET: read, PATCH: update },
    },
  ],
};
