import { path, type Dialect, type HttpClient, type Path, type Query } from "../../http";
import type { HarnessClient } from "../client";
import { scopeQuery, type Entity, type Scope } from "../collection";
import { expectIdentified } from "../identified";
import { v1List } from "../listing";
import type { GitFile } from "../stored";
import { messageOf, portal } from "./http";

export const ENTITIES = path`/v1/entities`;

export interface CatalogEntity extends Entity {
  identifier: string;
  /** In lower case, whatever the YAML has. */
  kind: string;
  yaml: string;
  orgIdentifier?: string | null;
  projectIdentifier?: string | null;
  git_details?: (GitFile & { store_type?: string }) | null;
}

const catalogDialect: Dialect = {
  isNotFound: (reply) => reply.status === 404 && /\bentity\b.*not found/i.test(messageOf(reply)),
};

/** `account`, `account.<org>` or `account.<org>.<project>` */
const scopeName = ({ orgId, projectId }: Scope): string => ["account", orgId, projectId].filter(Boolean).join(".");

/** The catalog's entities in one scope. Each kind has its own identifiers. */
export class Catalog {
  readonly http: HttpClient;
  readonly query: Query;

  constructor(
    client: HarnessClient,
    private readonly scope: Scope,
  ) {
    this.http = portal(client, catalogDialect);
    this.query = scopeQuery(scope);
  }

  pathOf(kind: string, identifier: string, base = ENTITIES): Path {
    return path`${base}/${scopeName(this.scope)}/${kind.toLowerCase()}/${identifier}`;
  }

  async find(kind: string, identifier: string, query?: Query): Promise<CatalogEntity | undefined> {
    const options = { query: { ...this.query, ...query } };
    return expectIdentified(await this.http.find<CatalogEntity>(this.pathOf(kind, identifier), options));
  }

  async list(kinds: readonly string[], search?: string): Promise<CatalogEntity[]> {
    const query = { scopes: scopeName(this.scope), kind: kinds.join(","), search_term: search };
    const here = scopeName(this.scope).toLowerCase();
    return (await v1List<CatalogEntity>(this.http, ENTITIES, query)).filter(
      (one) =>
        scopeName({ orgId: one.orgIdentifier ?? "", projectId: one.projectIdentifier ?? "" }).toLowerCase() === here,
    );
  }

  create(yaml: string, git_details?: object): Promise<CatalogEntity> {
    return this.http.post(ENTITIES, { yaml, git_details }, { query: this.query, expect: "json" });
  }

  update(kind: string, identifier: string, yaml: string, git_details?: object): Promise<unknown> {
    return this.http.put(this.pathOf(kind, identifier), { yaml, git_details }, { query: this.query });
  }

  delete(kind: string, identifier: string): Promise<unknown> {
    return this.http.delete(this.pathOf(kind, identifier), { query: this.query });
  }
}
