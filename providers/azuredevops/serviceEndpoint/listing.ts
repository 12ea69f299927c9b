// One request lists a project's endpoints. Each goes to the kind that can express it, or else to the generic type.
import type { AzureDevOps } from "../../../clients/azuredevops";
import type { Listed, Listing } from "../../core";
import { sameName } from "../names";
import { listInProject, sharedFromElsewhere, type ListedProject } from "../pipelines/listInProject";
import { Endpoints, type Endpoint } from "./endpoints";

/** The endpoints that a kind stands for. The type alone cannot tell, since two kinds share `dockerregistry`. */
interface Coverage {
  endpointType: string;
  schemes: readonly string[];
}

/** Each kind adds itself as it is declared. */
const kinds: Coverage[] = [];

const covers = ({ endpointType, schemes }: Coverage, { type, authorization }: Endpoint): boolean =>
  sameName(endpointType, type) && schemes.some((scheme) => sameName(scheme, authorization?.scheme));

export const endpointsOf = ({ client, projectId, once }: ListedProject): Promise<Endpoint[]> =>
  once(`endpoints of ${projectId}`, () => new Endpoints(client, projectId).all());

async function asListed(project: ListedProject, endpoint: Endpoint): Promise<Listed> {
  const { id, name, owner = "library", authorization, serviceEndpointProjectReferences } = endpoint;
  if (!authorization) return { id, name, unsupported: "The credential may not see its settings." };
  // Any other owner is a feature of the service, such as an agent cloud, that keeps the endpoint for its own use.
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/serviceEndpoint/7.1/serviceEndpoint.json#L2238
  if (!sameName(owner, "library")) return { id, builtIn: true };
  return { id, leftOut: await sharedFromElsewhere(project, `endpoint ${id}`, serviceEndpointProjectReferences) };
}

const listWhere = (test: (endpoint: Endpoint) => boolean): Listing<AzureDevOps> =>
  listInProject(async (project) =>
    Promise.all((await endpointsOf(project)).filter(test).map((endpoint) => asListed(project, endpoint))),
  );

/** A kind's listing. From here on, `otherEndpoints` leaves these endpoints out. */
export function registerKind(kind: Coverage): Listing<AzureDevOps> {
  kinds.push(kind);
  return listWhere((endpoint) => covers(kind, endpoint));
}

export const otherEndpoints = listWhere((endpoint) => !kinds.some((kind) => covers(kind, endpoint)));
