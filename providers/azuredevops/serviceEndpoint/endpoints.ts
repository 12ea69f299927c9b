import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import { poll, pollUpTo } from "../../../operation";
import { pick, type ObjectContext, type Values } from "../../core";
import { heldChecks } from "../checks/configurations";
import { locateInProject } from "../core/projects";
import { warnUnconfirmed } from "../gone";
import { sameName } from "../names";
import { allOf } from "../pipelines/losses";
import { projectReferences, type ProjectReference } from "../sharing";

export interface Endpoint {
  id: string;
  name: string;
  type?: string;
  url?: string;
  owner?: string;
  data?: Values;
  /**
   * Left out for a reader who may not manage the endpoint.
   * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/serviceendpoint/commons.go#L463
   */
  authorization?: { scheme?: string; parameters?: Values };
  /** Not the API's: a read sets it when `authorization` was left out, and has been filled in from state. */
  isPartial?: boolean;
  isReady?: boolean;
  operationStatus?: { state?: string; statusMessage?: string } | null;
  serviceEndpointProjectReferences?: ProjectReference[];
}

/** Writes go to the organization, and reads to a project. */
const ENDPOINTS = path`/_apis/serviceendpoint/endpoints`;
const endpointsIn = (projectId: string): Path => path`/${projectId}${ENDPOINTS}`;

/** An endpoint whose set-up failed still reads as failed just after a delete, so one such read is no failed delete. */
const LOOKS_AT_A_FAILED_DELETE = 6;

/** About a minute, which Entra can take to know of a new service principal or secret. */
const LOOKS_AT_A_CONNECTION = 20;

export function refusePartial({ isPartial }: Endpoint): void {
  if (!isPartial) return;
  throw new Error(
    "the token may not see this endpoint's authorization, which an update would erase. Give it the endpoint's Administrator role.",
  );
}

const hasFailed = (endpoint: Endpoint): boolean => endpoint.operationStatus?.state === "Failed";

const reasonOf = (endpoint: Endpoint): string =>
  endpoint.operationStatus?.statusMessage || "The server gave no reason.";

/** The hooks that are the same for every type of endpoint. */
export const everyEndpoint = {
  importId: "{projectId}/{id}",
  locate: locateInProject,
  async holds({
    client,
    id,
    state: { projectId = "" },
  }: ObjectContext<AzureDevOps, { projectId?: string }>): Promise<string> {
    const route = path`/${projectId}/_apis/serviceendpoint/${id}/executionhistory`;
    const uses = await client.serviceEndpoint.get<{ value: unknown[] }>(route, { query: { top: 1 }, holding: "value" });
    const checks = await heldChecks(client, projectId, { type: "endpoint", id });
    return allOf(uses.value.length > 0 && "its usage history", checks);
  },
};

/** The service endpoints of one project. */
export class Endpoints {
  constructor(
    private readonly client: AzureDevOps,
    private readonly projectId: string,
  ) {}

  /** A deleted endpoint can be a 200 with `null`: https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/serviceendpoint/commons.go#L217 */
  async read(id: string, { isRefresh }: { isRefresh?: boolean } = {}): Promise<Endpoint | undefined> {
    const found = await this.client.serviceEndpoint.findOrNull<Endpoint>(path`${endpointsIn(this.projectId)}/${id}`);
    if (!found && isRefresh) warnUnconfirmed("service endpoint", id);
    return found;
  }

  all(): Promise<Endpoint[]> {
    return this.client.serviceEndpoint.list<Endpoint>(endpointsIn(this.projectId), { includeFailed: true });
  }

  async named(name: string): Promise<Endpoint | undefined> {
    // The filter is a list with no way to escape a comma, so a name that has one is sought among all endpoints.
    const query = { endpointNames: name.includes(",") ? undefined : name, includeFailed: true };
    const endpoints = await this.client.serviceEndpoint.list<Endpoint>(endpointsIn(this.projectId), query);
    return endpoints.find((endpoint) => sameName(endpoint.name, name));
  }

  create(endpoint: Values): Promise<Endpoint> {
    return this.client.serviceEndpoint.post<Endpoint>(ENDPOINTS, this.withReferences(endpoint));
  }

  /**
   * Replaces the whole endpoint: a secret that is left out is erased.
   * https://github.com/microsoft/terraform-provider-azuredevops/issues/550
   */
  update(id: string, endpoint: Values): Promise<Endpoint> {
    return this.client.serviceEndpoint.put<Endpoint>(
      path`${ENDPOINTS}/${id}`,
      this.withReferences({ ...endpoint, id }),
    );
  }

  /** Waits for a new endpoint. One whose set-up failed is sent again first, since its inputs may have been corrected. */
  async finishSetUp(live: Endpoint, endpoint: Values): Promise<void> {
    const { id, serviceEndpointProjectReferences } = live;
    await this.ready(hasFailed(live) ? await this.update(id, { ...endpoint, serviceEndpointProjectReferences }) : live);
  }

  /** Has the server call the endpoint's service. A refusal comes inside a 200: https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/serviceendpoint/commons.go#L167 */
  ask(id: string, request: object): Promise<{ statusCode: string; errorMessage?: string; result: [string] }> {
    return this.client.serviceEndpoint.post(
      path`/${this.projectId}/_apis/serviceendpoint/endpointproxy`,
      { ...request, resultTransformationDetails: {} },
      { query: { endpointId: id }, readsOnly: true },
    );
  }

  /** Has the server sign in with this endpoint's settings, which need not be saved. */
  async testConnection(id: string, endpoint: Values): Promise<void> {
    const request = {
      dataSourceDetails: { dataSourceName: "TestConnection" },
      serviceEndpointDetails: pick(endpoint, "type", "url", "data", "authorization"),
    };
    let refusal = "";
    const passed = await pollUpTo(LOOKS_AT_A_CONNECTION, "the connection test to pass", async () => {
      const reply = await this.ask(id, request);
      refusal = `(${reply.statusCode}): ${reply.errorMessage}`;
      return sameName(reply.statusCode, "ok");
    });
    if (!passed) throw new Error(`the connection test failed ${refusal}`);
  }

  async share(id: string, references: ProjectReference[]): Promise<void> {
    await this.client.serviceEndpoint.patch(path`${ENDPOINTS}/${id}`, references, { expect: "jsonOrNothing" });
  }

  /**
   * Waits for the server to set the endpoint up, and fails with its reason if it cannot.
   * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/serviceendpoint/commons.go#L87
   */
  async ready(latest: Endpoint): Promise<void> {
    const isSettled = (endpoint: Endpoint): boolean => !!endpoint.isReady || hasFailed(endpoint);
    const settled = isSettled(latest)
      ? latest
      : await poll("the service endpoint to be ready", async () => {
          const endpoint = await this.read(latest.id);
          return endpoint && isSettled(endpoint) && endpoint;
        });
    if (!settled.isReady) throw new Error(`the service endpoint could not be set up: ${reasonOf(settled)}`);
  }

  /** Takes it out of this project, and waits for that. Other projects that share it keep it. */
  async delete(id: string): Promise<void> {
    await this.client.serviceEndpoint.delete(path`${ENDPOINTS}/${id}`, { query: { projectIds: this.projectId } });
    let failedLooks = 0;
    await poll("the service endpoint to be deleted", async () => {
      const endpoint = await this.read(id);
      if (endpoint && hasFailed(endpoint) && ++failedLooks >= LOOKS_AT_A_FAILED_DELETE) {
        throw new Error(`the service endpoint could not be deleted: ${reasonOf(endpoint)}`);
      }
      return !endpoint;
    });
  }

  private withReferences(endpoint: Values): Values {
    const existing = endpoint.serviceEndpointProjectReferences as ProjectReference[] | undefined;
    const serviceEndpointProjectReferences = projectReferences(this.projectId, endpoint, existing);
    return { owner: "library", ...endpoint, serviceEndpointProjectReferences };
  }
}
