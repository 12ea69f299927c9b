import { z } from "zod";
import { callerReference } from "../graph/samples";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { matches } from "../kit/nameFilter";
import { cascade, table } from "../kit/organization";
import { ProjectRows } from "../kit/projectRows";
import { empty, list, page } from "../kit/replies";
import { enumeration, model, nonBlank, optional, wholeNumber } from "../kit/schema";

export interface KubernetesResource {
  id: number;
  name: string;
  namespace: string;
  clusterName?: string;
  serviceEndpointId: string;
  tags: string[];
  createdOn?: string;
}

export interface Environment {
  id: number;
  projectId: string;
  name: string;
  description: string;
  resources: KubernetesResource[];
  createdOn: string;
  lastModifiedOn: string;
}

export const environments = new ProjectRows(table<Environment>("environments"), "Environment", "Environment");

const environmentName = nonBlank.max(128);
const changes = model({ name: optional(environmentName), description: optional(z.string().max(4000)) });

function present({ projectId, resources, ...plain }: Environment, withResources = false): object {
  const references = resources.map(({ id, name, tags }) => ({ id, name, tags, type: "kubernetes" }));
  const by = { createdBy: callerReference, lastModifiedBy: callerReference };
  return { ...plain, ...by, project: { id: projectId }, resources: withResources ? references : undefined };
}

function create(call: Call): object {
  const projectId = call.project().id;
  const { name, description = "" } = call.body(changes.extend({ name: environmentName }));
  environments.requireFreeName(call.org, projectId, name);
  const now = new Date().toISOString();
  const fields = { projectId, name, description, resources: [], createdOn: now, lastModifiedOn: now };
  return present(environments.add(call.org, fields));
}

function update(call: Call): object {
  const environment = environments.at(call, "environmentId");
  const { name = environment.name, description = environment.description } = call.body(changes);
  environments.requireFreeName(call.org, environment.projectId, name, environment);
  return present(Object.assign(environment, { name, description, lastModifiedOn: new Date().toISOString() }));
}

function read(call: Call): object {
  const { expands } = call.query({ expands: enumeration({ none: 0, resourceReferences: 1 }).default("none") });
  return present(environments.at(call, "environmentId"), expands === "resourceReferences");
}

function readAll(call: Call): Response {
  const { name } = call.query({ name: z.string().default("*") });
  const found = environments.allIn(call.org, call.project().id).filter((row) => matches(name, row.name));
  const shown = found.map((environment) => present(environment));
  return page(call, shown);
}

/** No job runs in the sandbox, so nothing has been deployed. */
function readDeployments(call: Call): Response {
  environments.at(call, "environmentId");
  call.query({ top: wholeNumber.optional() });
  return list([]);
}

function remove(call: Call): Response {
  environments.remove(call.org, environments.at(call, "environmentId"));
  return empty();
}

export const environmentsArea: Area = {
  name: "distributedtask",
  onProjectDeleted: cascade(environments.rows),
  locations: [
    {
      id: "8572b1fc-2482-47fa-8f74-7e3ed53ee54b",
      resourceName: "environments",
      routeTemplate: "{project}/_apis/distributedtask/environments/{environmentId}",
      collection: { GET: readAll, POST: create },
      item: { GET: read, PATCH: update, DELETE: remove },
    },
    {
      id: "51bb5d21-4305-4ea6-9dbb-b7488af73334",
      resourceName: "environmentdeploymentRecords",
      routeTemplate: "{project}/_apis/distributedtask/environments/{environmentId}/environmentdeploymentrecords",
      collection: { GET: readDeployments },
    },
  ],
};
