import { ApiError, ignoreErrors, isFailure, path, type Dialect, type HttpClient, type Path } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { expectIdentified } from "../identified";
import { v1List } from "../listing";
import { Catalog, ENTITIES } from "./catalog";
import { messageOf, portal } from "./http";

export const BLUEPRINT_KIND = "environmentblueprint";

// Only the words say that a version is missing, whatever the status.
// https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/platform/idp/resource_environment_blueprint.go
const versionDialect: Dialect = {
  isNotFound: (reply) =>
    [400, 404, 500].includes(reply.status) && /\b(entity|version)\b.*not found/i.test(messageOf(reply)),
};

export interface BlueprintVersion extends Entity {
  identifier: string;
  version: string;
}

/** The versions of the account's environment blueprints. A blueprint is a catalog entity that holds its versions. */
export class Blueprints {
  private readonly catalog: Catalog;
  private readonly http: HttpClient;

  constructor(client: HarnessClient) {
    this.catalog = new Catalog(client, {});
    this.http = portal(client, versionDialect);
  }

  async find(identifier: string, version: string): Promise<BlueprintVersion | undefined> {
    return expectIdentified(await this.http.find<BlueprintVersion>(path`${this.versionsOf(identifier)}/${version}`));
  }

  async list(): Promise<BlueprintVersion[]> {
    const blueprints = await this.catalog.list([BLUEPRINT_KIND]);
    const lists = blueprints.map(({ identifier }) =>
      v1List<BlueprintVersion>(this.http, this.versionsOf(identifier), {}),
    );
    return (await Promise.all(lists)).flat();
  }

  /** Makes the blueprint too, if this is its first version. */
  async create(identifier: string, version: Entity & { yaml: string }): Promise<void> {
    const isFirst = !(await this.catalog.find(BLUEPRINT_KIND, identifier));
    if (isFirst) await ignoreErrors("duplicate", this.catalog.create(version.yaml));
    try {
      await this.http.post(path`${ENTITIES}/versions`, version);
    } catch (error) {
      // No resource would stand for a blueprint that has no version.
      if (isFirst && isFailure(error, "rejected")) await this.deleteIfEmpty(identifier);
      throw error;
    }
  }

  update(identifier: string, version: string, contents: Entity): Promise<unknown> {
    return this.http.put(path`${this.versionsOf(identifier)}/${version}`, contents);
  }

  /** Harness refuses to delete the last version, which goes only with its blueprint. */
  async delete(identifier: string, version: string): Promise<void> {
    try {
      await this.http.delete(path`${this.versionsOf(identifier)}/${version}`);
    } catch (error) {
      if (!(error instanceof ApiError && /at least one version must exist/i.test(error.message))) throw error;
      await this.catalog.delete(BLUEPRINT_KIND, identifier);
    }
  }

  private async deleteIfEmpty(identifier: string): Promise<void> {
    const versions = await v1List(this.http, this.versionsOf(identifier), {}, { page: 0, size: 1 });
    if (versions.length === 0) await this.catalog.delete(BLUEPRINT_KIND, identifier);
  }

  private versionsOf(identifier: string): Path {
    return path`${this.catalog.pathOf(BLUEPRINT_KIND, identifier)}/versions`;
  }
}
