import {
  ignoreErrors,
  isFailure,
  path,
  type Dialect,
  type HttpClient,
  type Path,
  type Query,
  type RequestOptions,
} from "../http";
import { onceUnreferenced } from "./deletion";

/** Neither field is the account, an organization alone is that organization, and both are a project. */
export interface Scope {
  orgId?: string;
  projectId?: string;
}

export interface Address extends Scope {
  identifier: string;
  /** The rest of the address, for an entity that belongs to another. Reads and deletes send it. */
  query?: Query;
}

export type Entity = Record<string, unknown>;

/** A family of the classic APIs: POST on the base, and GET, PUT and DELETE on `base/{identifier}`. */
export interface Route {
  base: Path;
  /** The key that holds the entity, in a request and in a reply's `data`. It also names the family in messages. */
  wrapper: string;
  /** Where the entity stands alone, without that key. */
  bare?: readonly ("request" | "read" | "saved")[];
  /** The base of a read, when that is another. */
  readBase?: Path;
  /** For a family with its own way of saying "not found". */
  dialect?: Dialect;
  /** A write has its whole address in the body, and so an update is a PUT on the base. */
  addressInBody?: boolean;
  /** A write has its scope in the body, though an update has the identifier in its path. */
  scopeInBody?: boolean;
  /** Where to ask whether an identifier is free, for a family that may answer 403 for what is missing. */
  vacancy?: Path;
}

interface Envelope<Data> {
  data?: Data | null;
}

type EntityReply = Envelope<Entity>;
type ReadOptions = Pick<RequestOptions, "query" | "headers">;

/** The entities of one family. */
export class Collection {
  constructor(
    private readonly http: HttpClient,
    private readonly route: Route,
  ) {}

  /** Gives `undefined` only when Harness says that there is no such entity. */
  async find(address: Address, options: ReadOptions = {}): Promise<Entity | undefined> {
    try {
      return await this.findIfAllowed(address, options);
    } catch (error) {
      if (await this.isDeniedAsMissing(error, address)) return undefined;
      throw error;
    }
  }

  /** As `find`, but a denial is thrown whether or not the entity is there. */
  async findIfAllowed(address: Address, options: ReadOptions = {}): Promise<Entity | undefined> {
    const { base, readBase = base } = this.route;
    const query = { ...scopeQuery(address), ...address.query, ...options.query };
    const reply = await this.http.find<EntityReply>(path`${readBase}/${address.identifier}`, { ...options, query });
    return reply === undefined ? undefined : this.unwrap(reply, "read");
  }

  create(scope: Scope, entity: Entity, query?: Query): Promise<Entity> {
    return this.save("POST", this.route.base, scope, entity, query);
  }

  /** Replaces the whole entity. */
  update(address: Address, entity: Entity, query?: Query): Promise<Entity> {
    return this.save("PUT", this.route.addressInBody ? this.route.base : this.pathOf(address), address, entity, query);
  }

  /**
   * `force` deletes it even while others refer to it, where the family and the account's settings allow that.
   * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/api/impl/SecretCrudServiceImpl.java#L549
   */
  async delete(address: Address, force = false): Promise<void> {
    const query = { ...scopeQuery(address), ...address.query, forceDelete: force || undefined };
    const reply = await onceUnreferenced(address.identifier, () =>
      this.http.delete<Envelope<boolean>>(this.pathOf(address), { query, expect: "json" }),
    ).catch(async (error: unknown): Promise<Envelope<boolean>> => {
      if (await this.isDeniedAsMissing(error, address)) return {};
      throw error;
    });
    // A delete can answer 200 with `false`, so a read tells whether the entity is gone.
    if (reply.data === false && (await this.find(address))) {
      throw new Error(`Harness did not delete the ${this.route.wrapper} ${address.identifier}, and gave no reason.`);
    }
  }

  private async isDeniedAsMissing(error: unknown, address: Address): Promise<boolean> {
    if (!this.route.vacancy || !isFailure(error, "forbidden")) return false;
    const query = { ...scopeQuery(address), identifier: address.identifier };
    const asked = this.http.get<Envelope<boolean>>(this.route.vacancy, { query });
    return (await ignoreErrors(["forbidden", "rejected", "notFound"], asked))?.data === true;
  }

  private async save(method: "POST" | "PUT", path: Path, scope: Scope, entity: Entity, more?: Query): Promise<Entity> {
    const { wrapper, addressInBody, scopeInBody, bare } = this.route;
    const query = { ...(addressInBody || scopeInBody ? {} : scopeQuery(scope)), ...more };
    const body = bare?.includes("request") ? entity : { [wrapper]: entity };
    return this.unwrap(
      (await this.http.send<EntityReply>({ method, path, query, body, expect: "json" })).body,
      "saved",
    );
  }

  private unwrap({ data }: EntityReply, reply: "read" | "saved"): Entity {
    const entity = this.route.bare?.includes(reply) ? data : data?.[this.route.wrapper];
    if (entity) return entity as Entity;
    throw new Error(`Harness's reply holds no ${this.route.wrapper}. Check the endpoint and the account's policies.`);
  }

  private pathOf({ identifier }: Address): Path {
    return path`${this.route.base}/${identifier}`;
  }
}

export function scopeQuery({ orgId, projectId }: Scope): Query {
  return { orgIdentifier: orgId || undefined, projectIdentifier: projectId || undefined };
}

/** Where a scope's entities are under `/v1`. */
export function scopePath({ orgId, projectId }: Scope): Path {
  if (!orgId) return path`/v1`;
  return projectId ? path`/v1/orgs/${orgId}/projects/${projectId}` : path`/v1/orgs/${orgId}`;
}
