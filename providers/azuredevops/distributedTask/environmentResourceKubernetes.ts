import { path, type Path } from "../../../clients/http";
import { precaution } from "../../../operation";
import { integer, set, string } from "../../core";
import { locateInProject } from "../core/projects";
import { guid, inProject, notBlank } from "../fields";
import { sameName } from "../names";
import { Endpoints } from "../serviceEndpoint/endpoints";
import { ENDPOINT_ID } from "../serviceEndpoint/references";
import { SharedListings } from "../sharedListings";
import { azuredevops } from "../vendor";
import { within } from "../within";
import { environmentsIn, resourcesIn, type EnvironmentResource } from "./environmentResources";

const resourcesOf = (at: { projectId: string; environmentId: number }): Path =>
  path`${environmentsIn(at.projectId)}/${at.environmentId}/providers/kubernetes`;

const parentOf = (at: { projectId: string; environmentId: number }): string => `${at.projectId} ${at.environmentId}`;

const listings = new SharedListings<EnvironmentResource>({
  noun: "resource of an environment",
  idOf: ({ id }) => String(id),
  createdAt: ({ createdOn }) => createdOn,
});

/** A Kubernetes namespace that is part of an environment. The API cannot change one. */
export const environmentResourceKubernetes = azuredevops.resource({
  type: "EnvironmentResourceKubernetes",
  inputs: {
    ...inProject,
    /** The id of the environment. */
    environmentId: integer({
      required: true,
      min: 1,
      replaceOnChange: true,
      inBody: false,
      indirect: "it is a part of the URL",
      readFrom: "environmentReference.id",
      references: "Environment",
    }),
    /** The id of the Kubernetes service endpoint that reaches the cluster. */
    serviceEndpointId: string({ ...guid, required: true, replaceOnChange: true, references: ENDPOINT_ID }),
    /** The resource's name, unique in the environment. */
    name: string({ ...notBlank, autoName: true, ignoreCase: true, replaceOnChange: true }),
    /** The namespace in the cluster. */
    namespace: string({ ...notBlank, required: true, replaceOnChange: true }),
    /** The cluster's name, for display. */
    clusterName: string({ replaceOnChange: true }),
    /** Labels by which a deployment job can pick the resource. */
    tags: set(string(notBlank), { replaceOnChange: true }),
  },
  identity: ["projectId", "environmentId", "name"],
  importId: "{projectId}/{environmentId}/{id}",
  locate: locateInProject,
  listing: within<{ projectId: string }>("Environment", async ({ client, parent }) => {
    const at = { projectId: parent.state.projectId, environmentId: parent.id };
    return (await resourcesIn(client, at.projectId, at.environmentId)).map(({ id, name, type }) => ({
      id: String(id),
      at,
      name,
      unsupported: sameName(type, "kubernetes") ? undefined : `No resource stands for one of the type ${type}.`,
    }));
  }),
  // The record of its deployments is the environment's.
  holds: false,

  // Under the same name the old resource is deleted first, so a wrong endpoint would leave no resource at all.
  async vetReplacement({ client, inputs: { projectId, serviceEndpointId } }) {
    const exists = await precaution(async () => !!(await new Endpoints(client, projectId).read(serviceEndpointId)));
    if (exists === false) throw new Error(`serviceEndpointId: the project has no endpoint ${serviceEndpointId}.`);
  },

  find(context) {
    const { client, inputs } = context;
    return listings.find(context, {
      parent: parentOf(inputs),
      list: () => resourcesIn(client, inputs.projectId, inputs.environmentId),
      read: (id) => client.distributedTask.findOrNull(path`${resourcesOf(inputs)}/${id}`),
      matches: ({ name }) => sameName(name, inputs.name),
    });
  },

  read: ({ client, id, state }) =>
    client.distributedTask.findOrNull<EnvironmentResource>(path`${resourcesOf(state)}/${id}`),

  async create(context) {
    const { client, inputs, body } = context;
    const send = (): Promise<EnvironmentResource> => client.distributedTask.post(resourcesOf(inputs), body);
    return (await listings.create(context, parentOf(inputs), send)).id.toString();
  },

  delete(context) {
    const { client, id, state } = context;
    return listings.change(context, parentOf(state), undefined, () =>
      client.distributedTask.delete(path`${resourcesOf(state)}/${id}`),
    );
  },
});
