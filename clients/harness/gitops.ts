// The GitOps service: gRPC behind a JSON gateway, so replies are bare and failures have gRPC's codes.
// https://github.com/harness/terraform-provider-harness/blob/v0.45.0/helpers/errors.go#L182
import {
  allPages,
  ignoreErrors,
  path,
  type Dialect,
  type FailureKind,
  type HttpClient,
  type Path,
  type Query,
} from "../http";
import type { HarnessClient } from "./client";
import { scopeQuery, type Entity, type Scope } from "./collection";
import { dialect } from "./dialect";

const AGENTS = path`/gitops/api/v1/agents`;

const PAGE_SIZE = 100;

const NOT_FOUND = 5;
const KIND_OF_CODE: Record<number, FailureKind> = { 6: "duplicate", 10: "stale" };

const gitOpsDialect: Dialect = {
  // Unconfirmed: the gateway gives the same code for a route that it does not have, with no more to say than the
  // status's name.
  isNotFound({ status, body }) {
    const { code, message } = Object(body) as { code?: unknown; message?: unknown };
    return status === 404 && code === NOT_FOUND && message !== "Not Found";
  },
  explain(reply) {
    const { code, message } = Object(reply.body) as { code?: unknown; message?: string };
    if (reply.status < 400) return undefined;
    return typeof code === "number" ? { kind: KIND_OF_CODE[code], message } : dialect.explain?.(reply);
  },
};

const NO_AGENT_TO_ASK = /agent is not registered|never connected|Not Implemented/;

/**
 * Credentials, projects and application sets are listed by asking the agents, and one that was never installed makes that a server error.
 * https://github.com/harness/mcp-server/blob/59bfd120f9619cf1b232825a2286bfacc6d7ee0c/src/registry/toolsets/gitops.ts
 */
const askingDialect: Dialect = {
  ...gitOpsDialect,
  isNotFound: ({ status, body }) => status >= 400 && NO_AGENT_TO_ASK.test(String((Object(body) as Entity).message)),
};

interface ListPage {
  content?: Entity[];
  totalPages?: number;
}

function paged(fetchPage: (page: { pageIndex: number; pageSize: number }) => Promise<ListPage>): Promise<Entity[]> {
  return allPages<Entity, number>(async (pageIndex = 0) => {
    // Unconfirmed: the gateway leaves out an empty list and a zero.
    const { content = [], totalPages = 0 } = await fetchPage({ pageIndex, pageSize: PAGE_SIZE });
    return { items: content, next: pageIndex + 1 < totalPages ? pageIndex + 1 : undefined };
  });
}

/** One kind of GitOps object, in one scope. */
export class GitOpsCollection {
  private readonly http: HttpClient;
  private readonly query: Query;

  constructor(
    client: HarnessClient,
    private readonly base: Path,
    scope: Scope,
  ) {
    this.http = client.speaking(gitOpsDialect);
    this.query = { routingId: client.accountId, ...scopeQuery(scope) };
  }

  /** With no `id` it reads the collection itself. */
  find(id: string | undefined, query?: Query): Promise<Entity | undefined> {
    return this.http.find(this.pathOf(id), this.options(query));
  }

  create(body: object, query?: Query): Promise<Entity> {
    return this.http.post(this.base, body, this.options(query));
  }

  /** With no `id` the body says which object is meant. */
  update(id: string | undefined, body: object, query?: Query): Promise<Entity> {
    return this.http.put(this.pathOf(id), body, this.options(query));
  }

  /** With no `id` it deletes whatever `query` selects. */
  async delete(id: string | undefined, query?: Query): Promise<void> {
    await this.http.delete(this.pathOf(id), { query: { ...this.query, ...query } });
  }

  /** Every item of a collection that comes in pages. */
  list(query?: Query): Promise<Entity[]> {
    return paged((page) => this.http.get(this.base, this.options({ ...query, ...page })));
  }

  /** A text that is made from `body`. */
  render(part: Path, body: object): Promise<string> {
    const options = {
      ...this.options(),
      expect: "text",
      readsOnly: true,
      headers: { accept: "application/yaml" },
    } as const;
    return this.http.post(path`${this.base}/${part}`, body, options);
  }

  private pathOf(id: string | undefined): Path {
    return id === undefined ? this.base : path`${this.base}/${id}`;
  }

  private options(query?: Query): { query: Query; expect: "json" } {
    return { query: { ...this.query, ...query }, expect: "json" };
  }
}

export type ChildKind = "clusters" | "repositories" | "repocreds" | "applications" | "projects";

/** The kinds that have a list for a whole scope. */
export type ListedKind = Exclude<ChildKind, "projects"> | "applicationsets";

export interface AgentAddress extends Scope {
  /** With the prefix of its scope, where that is a wider one. */
  agentId: string;
}

export const agentsOf = (client: HarnessClient, scope: Scope): GitOpsCollection =>
  new GitOpsCollection(client, AGENTS, scope);

export const childrenOf = (
  client: HarnessClient,
  kind: ChildKind | "gpgkeys" | "certificates",
  address: AgentAddress,
): GitOpsCollection => new GitOpsCollection(client, path`${AGENTS}/${address.agentId}/${kind}`, address);

export const mappingsOf = (client: HarnessClient, address: AgentAddress): GitOpsCollection =>
  new GitOpsCollection(client, path`/gitops/api/v2/agents/${address.agentId}/appprojectsmapping`, address);

/** Each call names the agent in its query. */
export const applicationSetsOf = (client: HarnessClient, scope: Scope): GitOpsCollection =>
  new GitOpsCollection(client, path`/gitops/api/v1/applicationset`, scope);

export const filtersOf = (client: HarnessClient, scope: Scope): GitOpsCollection =>
  new GitOpsCollection(client, path`/gitops/api/filters`, scope);

/** The GnuPG keys of a scope, of every agent, each with its key id as `identifier`. */
export async function listGnupgKeys(client: HarnessClient, scope: Scope): Promise<Entity[]> {
  const keys = await new GitOpsCollection(client, path`/gitops/api/v1/gpgkeys`, scope).list();
  return keys.map((key) => ({ ...key, identifier: (Object(key.gnuPGPublicKey) as Entity).keyID }));
}

/** The objects of one kind in one scope. They include those of the agent `agentId`, and may be of any. `searchTerm` is a part of a name. */
export const childrenIn = (
  client: HarnessClient,
  kind: ListedKind,
  { agentId, ...scope }: AgentAddress,
  searchTerm?: string,
): Promise<Entity[]> => childrenInScope(client, kind, scope, async () => [agentId], searchTerm);

/**
 * The objects of a scope, of every agent. Unconfirmed: one agent that cannot be asked fails that list. So each of
 * `agents` is asked then.
 */
export async function childrenInScope(
  client: HarnessClient,
  kind: ListedKind,
  scope: Scope,
  agents: () => Promise<string[]>,
  searchTerm?: string,
): Promise<Entity[]> {
  const http = client.speaking(kind === "repocreds" || kind === "applicationsets" ? askingDialect : gitOpsDialect);
  const options = { query: { routingId: client.accountId }, readsOnly: true };
  const list = (agentIdentifier?: string): Promise<Entity[]> => {
    const filter = { accountIdentifier: client.accountId, ...scopeQuery(scope), agentIdentifier, searchTerm };
    return paged((page) => http.post(path`/gitops/api/v1/${kind}`, { ...filter, ...page }, options));
  };
  const ofAgent = async (agentId: string): Promise<Entity[]> => (await ignoreErrors("notFound", list(agentId))) ?? [];
  return (await ignoreErrors("notFound", list())) ?? (await Promise.all((await agents()).map(ofAgent))).flat();
}

/** The names of an agent's Argo CD projects. One that was never installed has none. */
export async function listAppProjects(client: HarnessClient, address: AgentAddress): Promise<string[]> {
  const reply = await client
    .speaking(askingDialect)
    .find<{ items?: { metadata: { name: string } }[] }>(path`${AGENTS}/${address.agentId}/projects`, {
      query: { routingId: client.accountId, ...scopeQuery(address) },
    });
  return (reply?.items ?? []).map(({ metadata }) => metadata.name);
}

export async function listMappings(
  client: HarnessClient,
  address: AgentAddress,
  argoProjectName?: string,
): Promise<Entity[]> {
  const list = new GitOpsCollection(
    client,
    path`/gitops/api/v2/agents/${address.agentId}/appprojectsmappings`,
    address,
  );
  return ((await list.find(undefined, { argoProjectName }))?.appProjectMappings ?? []) as Entity[];
}

export async function findMapping(
  client: HarnessClient,
  address: AgentAddress,
  argoProjectName: string,
): Promise<Entity | undefined> {
  const mappings = await listMappings(client, address, argoProjectName);
  return mappings.find((mapping) => mapping.argoProjectName === argoProjectName);
}
