// Service discovery: bare JSON from a service written in Go, which leaves out whatever is empty.
// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/svcdiscovery/api/swagger.yaml
import { ApiError, allPages, ignoreErrors, path, type Dialect, type HttpClient, type Path, type Query } from "../http";
import type { HarnessClient } from "./client";
import type { Entity } from "./collection";
import * as routes from "./routes";

const BASE = path`/servicediscovery/api/v1`;
const AGENTS = path`${BASE}/agents`;
const PAGE_SIZE = 50;

const discoveryDialect: Dialect = {
  // Its spec has no error but a 500, and nothing tells its 404 from a gateway's. So only a list says what is gone.
  isNotFound: () => false,
  explain({ status, body }) {
    const { message, description } = Object(body) as Entity;
    const texts = [message, description].filter((text) => typeof text === "string" && text);
    return status < 400 ? undefined : { message: texts.join(": ") || undefined };
  },
};

export interface DiscoveryScope {
  orgIdentifier?: string;
  projectIdentifier?: string;
  /** Labels the requests in Harness's logs. */
  correlationId?: string;
}

export interface Discovered extends Entity {
  id: string;
  identity: string;
  name: string;
  removed?: boolean;
}

const queryOf = ({ orgIdentifier, projectIdentifier, correlationId }: DiscoveryScope): Query => ({
  organizationIdentifier: orgIdentifier || undefined,
  projectIdentifier: projectIdentifier || undefined,
  correlationID: correlationId || undefined,
});

function expectId<T extends { id?: string }>(document: T | undefined): T {
  if (typeof document?.id !== "string") throw new Error("Harness's reply holds no such object. Check the endpoint.");
  return document;
}

/** A read that fails in a project or an organization that is gone is a "not found", whatever its words. */
async function inScope<T>(client: HarnessClient, scope: DiscoveryScope, read: Promise<T>): Promise<T> {
  const { orgIdentifier: orgId, projectIdentifier: projectId } = scope;
  try {
    return await read;
  } catch (error) {
    if (!(error instanceof ApiError) || !orgId) throw error;
    const found = projectId
      ? client.collection(routes.projects).find({ orgId, identifier: projectId })
      : client.collection(routes.organizations).find({ identifier: orgId });
    // The read's own failure says more than that of the scope.
    if (await found.catch(() => true)) throw error;
    throw new ApiError(
      `${projectId ? `the project ${orgId}/${projectId}` : `the organization ${orgId}`} does not exist.`,
      { kind: "notFound" },
    );
  }
}

/** The agents of one environment. An agent's identity is the identifier of its infrastructure. */
export class DiscoveryAgents {
  private readonly http: HttpClient;
  private readonly query: Query;

  constructor(
    private readonly client: HarnessClient,
    private readonly place: DiscoveryScope & { environmentIdentifier: string },
  ) {
    this.http = client.speaking(discoveryDialect);
    this.query = { ...queryOf(place), environmentIdentifier: place.environmentIdentifier };
  }

  async list(): Promise<Discovered[]> {
    return (await ignoreErrors("notFound", inScope(this.client, this.place, this.listAt(AGENTS)))) ?? [];
  }

  async findListed(identity: string): Promise<Discovered | undefined> {
    return (await this.list()).find((agent) => agent.identity === identity);
  }

  async find(identity: string): Promise<Discovered | undefined> {
    if (!(await this.findListed(identity))) return undefined;
    return expectId(await this.http.get<Discovered>(path`${AGENTS}/${identity}`, { query: this.query }));
  }

  async create(body: object): Promise<Discovered> {
    return expectId(await this.http.post<Discovered>(AGENTS, body, { query: queryOf(this.place) }));
  }

  async replace(identity: string, body: object): Promise<void> {
    await this.http.put(path`${AGENTS}/${identity}`, body, { query: this.query });
  }

  /** It is not sent again from here, as the answer for one that is gone is not known. */
  async delete(identity: string): Promise<void> {
    await this.http.delete(path`${AGENTS}/${identity}`, { query: this.query, idempotent: false });
  }

  networkMaps(identity: string): Promise<Discovered[]> {
    return this.listAt(path`${AGENTS}/${identity}/networkmaps`);
  }

  private async listAt(at: Path): Promise<Discovered[]> {
    const all = await allPages(async (page: number = 0) => {
      const query = { ...this.query, page, limit: PAGE_SIZE, all: false };
      const reply = await this.http.get<{ items?: Discovered[]; page?: { totalItems?: number } }>(at, { query });
      const isPastTheEnd = !!reply.page && (reply.page.totalItems ?? 0) <= page * PAGE_SIZE;
      const items = reply.items ?? (isPastTheEnd ? [] : undefined);
      if (!items) throw new Error("Harness's reply does not hold the list that was asked for.");
      return { items, next: items.length === PAGE_SIZE ? page + 1 : undefined };
    });
    return all.filter(({ removed }) => !removed);
  }
}

export interface DiscoverySettingDocument extends Entity {
  id: string;
  imageRegistry?: Entity;
}

/** The setting of one scope, which is always there. */
export class DiscoverySettings {
  private readonly http: HttpClient;
  private readonly query: Query;

  constructor(
    private readonly client: HarnessClient,
    private readonly scope: DiscoveryScope,
  ) {
    this.http = client.speaking(discoveryDialect);
    this.query = queryOf(scope);
  }

  async get(): Promise<DiscoverySettingDocument> {
    const read = this.http.get<DiscoverySettingDocument>(path`${BASE}/settings`, { query: this.query });
    return expectId(await inScope(this.client, this.scope, read));
  }

  save(imageRegistry: unknown): Promise<DiscoverySettingDocument> {
    return this.post(path`${BASE}/settings`, { imageRegistry });
  }

  reset(): Promise<DiscoverySettingDocument> {
    return this.post(path`${BASE}/resetimageregistrysettings`, {});
  }

  private async post(at: Path, body: object): Promise<DiscoverySettingDocument> {
    return expectId(await this.http.post<DiscoverySettingDocument>(at, body, { query: this.query, idempotent: true }));
  }
}
