import { path, type HttpClient, type Path } from "../http";
import type { HarnessClient } from "./client";
import { scopePath, type Entity, type Scope } from "./collection";
import { confirmingList, scopeExists } from "./confirmedByList";
import { expectIdentified } from "./identified";
import { bareList, v1List } from "./listing";

export interface DbObject extends Entity {
  identifier: string;
  name: string;
}

/** A project's database schemas, or one schema's instances. */
export class DbCollection {
  constructor(
    private readonly http: HttpClient,
    private readonly noun: string,
    private readonly base: Path,
    readonly list: () => Promise<DbObject[]>,
    private readonly parentExists: () => Promise<boolean>,
  ) {}

  /** Takes any 404 at its word, which will do before a create: Harness itself refuses a duplicate. */
  async peek(identifier: string): Promise<DbObject | undefined> {
    return expectIdentified(await this.http.find<DbObject>(path`${this.base}/${identifier}`));
  }

  async find(identifier: string): Promise<DbObject | undefined> {
    const found = await this.peek(identifier);
    if (found) return found;
    return (await this.confirmedList()).find((one) => one.identifier === identifier);
  }

  /** Empty when its parent is gone, and a failure after any other 404. */
  confirmedList(): Promise<DbObject[]> {
    return confirmingList(this.noun, this.list(), this.parentExists);
  }

  create(entity: Entity): Promise<unknown> {
    return this.http.post(this.base, entity);
  }

  update(identifier: string, entity: Entity): Promise<unknown> {
    return this.http.put(path`${this.base}/${identifier}`, entity);
  }

  delete(identifier: string): Promise<unknown> {
    return this.http.delete(path`${this.base}/${identifier}`);
  }
}

const connect = (client: HarnessClient): HttpClient =>
  client.connect({ headers: { "Harness-Account": client.accountId } });

const schemasOf = (scope: Scope): Path => path`${scopePath(scope)}/dbschema`;

/** For a project that is known to exist, so that a gateway's 404 fails and does not pass for an empty list. */
export const listDbSchemas = (client: HarnessClient, scope: Scope): Promise<DbObject[]> =>
  v1List(client.v1, schemasOf(scope), {});

export function dbSchemas(client: HarnessClient, scope: Scope): DbCollection {
  const [http, base] = [connect(client), schemasOf(scope)];
  const list = (): Promise<DbObject[]> => v1List(http, base, {});
  return new DbCollection(http, "database schema", base, list, () => scopeExists(client, scope));
}

export function dbInstances(client: HarnessClient, scope: Scope, schema: string): DbCollection {
  const [http, parent] = [connect(client), path`${scopePath(scope)}/dbschema/${schema}`];
  const list = (): Promise<DbObject[]> =>
    bareList((page, limit) => http.post(path`${parent}/instancelist`, {}, { query: { page, limit }, readsOnly: true }));
  const schemaExists = async (): Promise<boolean> => !!(await dbSchemas(client, scope).find(schema));
  return new DbCollection(http, "database instance", path`${parent}/instance`, list, schemaExists);
}
