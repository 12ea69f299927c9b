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

  async find(identifier: string): Promise<DbObject | undefined> {
    const found = expectIdentified(await this.http.find<DbObject>(path`${this.base}/${identifier}`));
    if (found) return found;
    const listed = await confirmingList(this.noun, this.list(), this.parentExists);
    return listed.find((one) => one.identifier === identifier);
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

export function dbSchemas(client: HarnessClient, scope: Scope): DbCollection {
  const [http, base] = [connect(client), path`${scopePath(scope)}/dbschema`];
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
