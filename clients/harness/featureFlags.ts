// The Feature Flags service: bare JSON, with a list of instructions for a PATCH.
import { path, type Dialect, type HttpClient, type Path, type Query } from "../http";
import type { HarnessClient } from "./client";
import { scopeQuery, type Entity, type Scope } from "./collection";
import { dialect } from "./dialect";
import { expectIdentified } from "./identified";

const flagDialect: Dialect = {
  // Its own errors have a code, as text. Unconfirmed: the 404 of a route that it lacks has none, and a gateway's is a
  // number.
  // https://github.com/harness/harness-go-sdk/blob/71b8d2b0/harness/nextgen/model_cf_error.go#L13
  isNotFound: ({ status, body }) => status === 404 && (Object(body) as Entity).code === "404",
  explain: (reply) => (reply.status < 400 ? undefined : dialect.explain?.(reply)),
};

export interface Instruction {
  kind: string;
  parameters: object;
}

export interface FlagPlace extends Scope {
  environment?: string;
}

/** The flags of a project, or the targets, target groups or SDK keys of one of its environments. */
export class FlagCollection {
  private readonly http: HttpClient;
  private readonly base: Path;
  private readonly query: Query;

  constructor(client: HarnessClient, kind: "features" | "targets" | "segments" | "apikey", scope: FlagPlace) {
    this.http = client.speaking(flagDialect);
    this.base = path`/cf/admin/${kind}`;
    this.query = { ...scopeQuery(scope), environmentIdentifier: scope.environment };
  }

  async find<T = Entity>(id: string): Promise<T | undefined> {
    return expectIdentified(await this.http.find<T>(path`${this.base}/${id}`, { query: this.query }));
  }

  /** Only an SDK key is given back. */
  create(body: object): Promise<Entity | undefined> {
    return this.http.post(this.base, body, { query: this.query });
  }

  async replace(id: string, body: object): Promise<void> {
    await this.http.put(path`${this.base}/${id}`, body, { query: this.query });
  }

  /** Applies them in order. With none, it sends nothing. */
  async instruct(id: string, instructions: Instruction[]): Promise<void> {
    if (instructions.length > 0)
      await this.http.patch(path`${this.base}/${id}`, { instructions }, { query: this.query });
  }

  /**
   * A flag is only archived, unless `forceDelete` is true.
   * https://github.com/harness/harness-go-sdk/blob/71b8d2b0/harness/nextgen/api_feature_flags.go#L364
   */
  async delete(id: string, forceDelete?: boolean): Promise<void> {
    await this.http.delete(path`${this.base}/${id}`, { query: { ...this.query, forceDelete } });
  }

  /**
   * Brings an archived flag back, in every environment. The call must name one all the same.
   * https://github.com/harness/harness-go-sdk/blob/71b8d2b0/harness/nextgen/api_feature_flags.go#L542
   */
  async restore(id: string): Promise<void> {
    await this.http.post(path`${this.base}/${id}/restore`, undefined, { query: this.query });
  }
}
