import { path } from "../../http";
import type { Entity } from "../collection";
import { expectKey, searchTerm, type ChaosApi } from "./api";

const ROUTE = path`/rest/hubs`;

/** Hubs through the REST API, which knows them by their identity. */
export class Hubs {
  constructor(private readonly api: ChaosApi) {}

  find(identity: string): Promise<Entity | undefined> {
    return this.api.find(path`${ROUTE}/${identity}`, "identity");
  }

  list(): Promise<Entity[]> {
    return this.api.list(ROUTE, "items", { search: "", includeAllScope: false });
  }

  create(hub: Entity): Promise<unknown> {
    return this.api.post(ROUTE, hub);
  }

  /** What is left out is cleared. */
  update(identity: string, { name, description, tags }: Entity): Promise<unknown> {
    return this.api.put(path`${ROUTE}/${identity}`, { name, description, tags });
  }

  delete(identity: string): Promise<unknown> {
    return this.api.delete(path`${ROUTE}/${identity}`);
  }
}

const SELECTION = `
  id name description tags connectorId connectorScope repoName repoBranch isDefault isAvailable totalFaults
  totalExperiments createdAt updatedAt lastSyncedAt
`;
const BY_ID = { id: "ID!" };
const REQUEST = { request: "ChaosHubRequest!" };

function requestOf({ name, connectorId, connectorScope, repoName, repoBranch, tags, description }: Entity): Entity {
  return { hubName: name, connectorId, connectorScope, repoName, repoBranch, tags, description };
}

/** Hubs that are kept in Git, through GraphQL, which knows them by Harness's own id. */
export class GitHubs {
  constructor(private readonly api: ChaosApi) {}

  find(chaosHubID: string): Promise<Entity | undefined> {
    const operation = { field: "getChaosHub", parameters: { chaosHubID: "String!" }, selection: SELECTION };
    return this.api.query(operation, { chaosHubID });
  }

  /** With a `name`, others may still be listed. */
  async list(name?: string): Promise<Entity[]> {
    const chaosHubName = searchTerm(name);
    const operation = { field: "listChaosHub", parameters: { request: "ListChaosHubRequest" }, selection: SELECTION };
    return (await this.api.query<Entity[]>(operation, { request: { filter: chaosHubName && { chaosHubName } } })) ?? [];
  }

  async create(hub: Entity): Promise<string> {
    const operation = { field: "addChaosHub", parameters: REQUEST, selection: "id" };
    return expectKey(await this.api.mutate(operation, { request: requestOf(hub) }), "id").id as string;
  }

  update(id: string, hub: Entity): Promise<unknown> {
    const operation = { field: "updateChaosHub", parameters: { ...BY_ID, ...REQUEST }, selection: "id" };
    return this.api.mutate(operation, { id, request: requestOf(hub) }, { idempotent: true });
  }

  sync(id: string): Promise<unknown> {
    return this.api.mutate({ field: "syncChaosHub", parameters: BY_ID }, { id }, { idempotent: true });
  }

  delete(id: string): Promise<unknown> {
    return this.api.mutate({ field: "deleteChaosHub", parameters: BY_ID }, { id }, { idempotent: true });
  }
}
