import { z } from "zod";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { invalid } from "../kit/errors";
import { rowsWhere, type Organization } from "../kit/organization";
import { list } from "../kit/replies";
import { falseByDefault, model, nonBlank } from "../kit/schema";
import { grants, nameOf, resourceType, setGrant, type Grant } from "../pipelines/grants";
import { definitions } from "./model";

const resourceId = nonBlank.toLowerCase();
const changes = z.array(model({ type: resourceType, id: resourceId, authorized: falseByDefault }, "name"));

/** Whom the URL speaks of: one pipeline, or all of a project's. */
function granteeOf(call: Call): Pick<Grant, "projectId" | "pipelineId"> {
  const pipelineId = call.has("definitionId") ? definitions.at(call, "definitionId").id : undefined;
  return { projectId: call.project().id, pipelineId };
}

/** Only authorized resources are listed, and only while they exist. */
function present(org: Organization, granted: Grant[]): Response {
  const all = granted.map((grant) => ({ name: nameOf(org, grant), type: grant.type, id: grant.id, authorized: true }));
  return list(all.filter(({ name }) => name !== undefined));
}

function authorize(call: Call): Response {
  const { org } = call;
  const grantee = granteeOf(call);
  const wanted = call.body(changes).map(({ type, id, authorized }, index) => {
    const grant = { ...grantee, type, id };
    // That the vendor refuses this is unconfirmed.
    if (authorized && !nameOf(org, grant)) throw invalid(`body.${index}.id`, `names no ${type} of this project`);
    return { grant, authorized };
  });
  for (const { grant, authorized } of wanted) setGrant(org, grant, authorized);
  const granted = wanted.flatMap(({ grant, authorized }) => (authorized ? [grant] : []));
  return present(org, granted);
}

function readAll(call: Call): Response {
  const { projectId, pipelineId } = granteeOf(call);
  const { type, id } = call.query({ type: resourceType.optional(), id: resourceId.optional() });
  const given = rowsWhere(grants(call.org), (row) => row.projectId === projectId && row.pipelineId === pipelineId);
  const found = given.filter((grant) => grant.type === (type ?? grant.type) && grant.id === (id ?? grant.id));
  return present(call.org, found);
}

export const authorizedResourcesArea: Area = {
  name: "build",
  locations: [
    {
      id: "398c85bc-81aa-4822-947c-a194a05f0fef",
      resourceName: "authorizedresources",
      routeTemplate: "{project}/_apis/build/authorizedresources",
      stage: "preview",
      collection: { GET: readAll, PATCH: authorize },
    },
    {
      id: "ea623316-1967-45eb-89ab-e9e6110cf2d6",
      resourceName: "resources",
      routeTemplate: "{project}/_apis/build/definitions/{definitionId}/resources",
      stage: "preview",
      collection: { GET: readAll, PATCH: authorize },
    },
  ],
};
