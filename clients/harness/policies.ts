// The policy service: bare JSON in snake case, with PATCH for updates.
import { path, type Dialect, type HttpClient, type Path, type Query } from "../http";
import type { HarnessClient } from "./client";
import { scopeQuery, type Entity, type Scope } from "./collection";
import { dialect } from "./dialect";
import { expectIdentified } from "./identified";
import { bareList } from "./listing";

interface Listed {
  identifier: string;
  name: string;
  org_id?: string;
  project_id?: string;
}

interface ErrorBody {
  name?: unknown;
  id?: string;
  message?: string;
  fault?: unknown;
}

const policyDialect: Dialect = {
  // Unconfirmed: its framework marks the 404 of a route that it does not have as a fault.
  isNotFound({ status, body }) {
    const { name, fault } = Object(body) as ErrorBody;
    return status === 404 && typeof name === "string" && fault !== true;
  },
  explain(reply) {
    const { fault, id, message } = Object(reply.body) as ErrorBody;
    if (reply.status < 400 || fault === undefined) return dialect.explain?.(reply);
    const isDuplicate = reply.status === 400 && /^(?!File ).*(already exists|must be unique)/i.test(String(message));
    return { kind: isDuplicate ? "duplicate" : undefined, message, requestId: id };
  },
};

/** The policies, or the policy sets, of one scope. */
export class PolicyCollection {
  private readonly http: HttpClient;
  private readonly base: Path;
  private readonly query: Query;

  constructor(client: HarnessClient, kind: "policies" | "policysets", scope: Scope) {
    this.http = client.speaking(policyDialect);
    this.base = path`/pm/api/v1/${kind}`;
    this.query = scopeQuery(scope);
  }

  async find(identifier: string, query?: Query): Promise<Entity | undefined> {
    const options = { query: { ...this.query, ...query } };
    return expectIdentified(await this.http.find<Entity>(path`${this.base}/${identifier}`, options));
  }

  list(): Promise<Listed[]> {
    return bareList((page, per_page) =>
      this.http.get<Listed[]>(this.base, { query: { ...this.query, page, per_page } }),
    );
  }

  async create(body: Entity, query?: Query): Promise<void> {
    await this.http.post(this.base, body, { query: { ...this.query, ...query }, expect: "json" });
  }

  async update(identifier: string, body: Entity, query?: Query): Promise<void> {
    await this.http.patch(path`${this.base}/${identifier}`, body, { query: { ...this.query, ...query } });
  }

  async delete(identifier: string): Promise<void> {
    await this.http.delete(path`${this.base}/${identifier}`, { query: this.query });
  }
}
