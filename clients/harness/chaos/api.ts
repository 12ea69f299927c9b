import { allPages, ignoreErrors, path, type HttpClient, type Path, type Query, type RequestOptions } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity, Scope } from "../collection";
import { chaosDialect } from "./dialect";

export const PAGE_SIZE = 100;
const BASE = path`/chaos/manager/api`;

/** A top-level GraphQL field. Its parts are constants, and go into the query's text. */
export interface Operation {
  field: string;
  /** The GraphQL type of each argument but `identifiers`. */
  parameters?: Record<string, string>;
  selection?: string;
  /** It takes the identifiers of any scope, where a level is left out and not empty. */
  isScoped?: boolean;
}

interface ListReply extends Entity {
  pagination?: { totalPages?: number };
}

/** Gives the reply if it is an object that has this key. A gateway's `200 {}` would pass for one with nothing set. */
export function expectKey(reply: unknown, key: string): Entity {
  if (typeof (Object(reply) as Entity)[key] === "string") return reply as Entity;
  throw new Error(`Harness's reply holds no ${key}. Check the endpoint.`);
}

/** A name to narrow a list by. Harness may read it as a regular expression, so one with other marks is not sent. */
export const searchTerm = (name: string | undefined): string | undefined =>
  name && /^[\w -]+$/.test(name) ? name : undefined;

/** The chaos manager, in one scope. Its REST routes say `organizationIdentifier`, and its bodies `orgIdentifier`. */
export class ChaosApi {
  private readonly http: HttpClient;
  /** The scope, as bodies name it. */
  readonly identifiers: { accountIdentifier: string; orgIdentifier: string; projectIdentifier: string };

  constructor(client: HarnessClient, { orgId = "", projectId = "" }: Scope) {
    this.http = client.connect({ ...chaosDialect, headers: { "Harness-Account": client.accountId } });
    this.identifiers = { accountIdentifier: client.accountId, orgIdentifier: orgId, projectIdentifier: projectId };
  }

  /** The object at `route`, which has `key`, or `undefined` when it is missing or marked as removed. */
  async find(route: Path, key: string, query?: Query): Promise<Entity | undefined> {
    const reply = await this.findReply(route, query);
    return reply && !expectKey(reply, key).isRemoved ? reply : undefined;
  }

  findReply(route: Path, query?: Query): Promise<Entity | undefined> {
    return this.http.find(path`${BASE}${route}`, { query: this.inScope(query) });
  }

  post(route: Path, body: object, query?: Query): Promise<Entity | undefined> {
    return this.http.post(path`${BASE}${route}`, body, { query: this.inScope(query) });
  }

  put(route: Path, body: object, query?: Query): Promise<unknown> {
    return this.http.put(path`${BASE}${route}`, body, { query: this.inScope(query) });
  }

  delete(route: Path, query?: Query): Promise<unknown> {
    return this.http.delete(path`${BASE}${route}`, { query: this.inScope(query) });
  }

  /** Every item under `key` that is not marked as removed. With a `filter` the list is asked for with POST. */
  async list(route: Path, key: string, query?: Query, filter?: object): Promise<Entity[]> {
    const items = await allPages<Entity, number>(async (page = 0) => {
      const options = { query: this.inScope({ ...query, page, limit: PAGE_SIZE }), readsOnly: true };
      const reply = await (filter
        ? this.http.post<ListReply>(path`${BASE}${route}`, filter, options)
        : this.http.get<ListReply>(path`${BASE}${route}`, options));
      // An empty list is null or left out, but its page is still described.
      const items = (reply[key] ?? (key in reply || reply.pagination ? [] : undefined)) as Entity[];
      const hasMore = items?.length === PAGE_SIZE || page + 1 < (reply.pagination?.totalPages ?? 0);
      return { items, next: hasMore ? page + 1 : undefined };
    });
    return items.filter(({ isRemoved }) => !isRemoved);
  }

  /** Gives `undefined` when Harness says that there is no such object, which it may do with a null. */
  async query<T = Entity>(operation: Operation, variables: Entity = {}): Promise<T | undefined> {
    const result = this.graphql<T | null>("query", operation, variables, { readsOnly: true });
    return (await ignoreErrors("notFound", result)) ?? undefined;
  }

  mutate<T = Entity>(operation: Operation, variables: Entity, options: { idempotent?: boolean } = {}): Promise<T> {
    return this.graphql("mutation", operation, variables, options);
  }

  private async graphql<T>(kind: string, operation: Operation, values: Entity, options: RequestOptions): Promise<T> {
    const { field, selection, isScoped } = operation;
    const types = { identifiers: `${isScoped ? "Scoped" : ""}IdentifiersRequest!`, ...operation.parameters };
    const declared = Object.entries(types).map(([name, type]) => `$${name}: ${type}`);
    const passed = Object.keys(types).map((name) => `${name}: $${name}`);
    const selected = selection ? ` { ${selection.trim().replace(/\s+/g, " ")} }` : "";
    const query = `${kind}(${declared.join()}) { ${field}(${passed.join()})${selected} }`;
    const levels = Object.entries(this.identifiers).filter(([, id]) => id || !isScoped);
    const variables = { identifiers: Object.fromEntries(levels), ...values };
    const { data } = await this.http.post<{ data?: Record<string, T> | null }>(
      path`${BASE}/query`,
      { query, variables },
      { ...options, expect: "json" },
    );
    if (data?.[field] !== undefined) return data[field];
    throw new Error(`Harness's reply holds no ${field}, and no error. Check the endpoint.`);
  }

  private inScope(query: Query | undefined): Query {
    const { orgIdentifier, ...others } = this.identifiers;
    return { ...others, organizationIdentifier: orgIdentifier, ...query };
  }
}
