// What a scope holds in the developer portal, the artifact registry and Database DevOps.
import { precaution } from "../../../operation";
import { Registries, spaceOf } from "../artifactRegistry/registries";
import type { HarnessClient } from "../client";
import type { Scope } from "../collection";
import { listDbSchemas } from "../databases";
import { BLUEPRINT_KIND } from "../idp/blueprints";
import { Catalog } from "../idp/catalog";
import { ENVIRONMENT_KIND } from "../idp/environments";
import { AUTHORED_KINDS } from "../idp/storedEntity";
import { inModule, type Module } from "./licenses";
import type { Item, Lists } from "./lists";

export function portalLists(client: HarnessClient, scope: Scope): Lists {
  // A fixture may have been recorded without these lists.
  const listIn = (module: Module, list: () => Promise<Item[]>) => async (): Promise<readonly Item[]> =>
    (await precaution(() => inModule(client, module, list))) ?? [];
  return {
    "catalog entity": listIn("IDP", () =>
      new Catalog(client, scope).list([...AUTHORED_KINDS, BLUEPRINT_KIND, ENVIRONMENT_KIND]),
    ),
    "artifact registry": listIn("HAR", () => new Registries(client, spaceOf(client, scope)).list()),
    ...(scope.projectId && { "database schema": listIn("DBOPS", () => listDbSchemas(client, scope)) }),
  };
}
