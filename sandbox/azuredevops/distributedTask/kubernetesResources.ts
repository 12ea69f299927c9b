import { z } from "zod";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { ApiError, invalid } from "../kit/errors";
import { empty } from "../kit/replies";
import { guid, model, nonBlank, optional, sameName, withDefault } from "../kit/schema";
import { endpoints } from "../serviceEndpoint/endpoints";
import { environments, type Environment, type KubernetesResource } from "./environments";

const definition = model({
  name: nonBlank,
  namespace: nonBlank,
  clusterName: optional(z.string()),
  serviceEndpointId: guid,
  tags: withDefault(z.array(nonBlank), []),
});

function present({ id, name }: Environment, resource: KubernetesResource): object {
  return { ...resource, type: "kubernetes", environmentReference: { id, name } };
}

function create(call: Call): object {
  const environment = environments.at(call, "environmentId");
  const body = call.body(definition);
  if (!endpoints.findIn(call.org, environment.projectId, body.serviceEndpointId)) {
    throw invalid("body.serviceEndpointId", "names no service endpoint of this project");
  }
  if (environment.resources.some(({ name }) => sameName(name, body.name))) {
    throw new ApiError(409, "EnvironmentResourceExistsException", `Resource ${body.name} already exists.`);
  }
  const tags = [...new Set(body.tags)].sort();
  const resource = { ...body, id: call.org.next("environmentResources"), tags, createdOn: new Date().toISOString() };
  environment.resources.push(resource);
  return present(environment, resource);
}

function resourceOf(call: Call): [Environment, KubernetesResource] {
  const environment = environments.at(call, "environmentId");
  const wanted = call.param("resourceId");
  const resource = environment.resources.find(({ id }) => String(id) === wanted);
  if (!resource) throw new ApiError(404, "EnvironmentResourceNotFoundException", `Resource ${wanted} does not exist.`);
  return [environment, resource];
}

function remove(call: Call): Response {
  const [environment, resource] = resourceOf(call);
  environment.resources = environment.resources.filter((other) => other !== resource);
  return empty();
}

export const kubernetesResourcesArea: Area = {
  name: "distributedtask",
  locations: [
    {
      id: "73fba52f-15ab-42b3-a538-ce67a9223a04",
      resourceName: "kubernetes",
      routeTemplate: "{project}/_apis/distributedtask/environments/{environmentId}/providers/kubernetes/{resourceId}",
      collection: { POST: create },
      item: { GET: (call) => present(...resourceOf(call)), DELETE: remove },
    },
  ],
};
