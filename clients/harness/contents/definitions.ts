// What Harness deletes together with a service, an environment or an infrastructure.
import type { HarnessClient } from "../client";
import { scopeQuery, type Address, type Entity, type Scope } from "../collection";
import { linkedClusters } from "../environmentClusters";
import { BY_INDEX, BY_PAGE, classicList } from "../listing";
import * as routes from "../routes";
import { infrastructures, listOverrides, type OverrideTarget } from "../stored";
import { describeAll, isSameScope, located, scopeIn, unwrapped, type Item, type ScopeFields } from "./lists";

/** Whether a reference that is made in `from` leads to this entity, which is in that scope or in one above it. */
function leadsTo(entity: Address, reference: string | undefined, from: Scope): boolean {
  const prefix = entity.projectId ? "" : entity.orgId ? "org." : "account.";
  return reference === prefix + entity.identifier || (reference === entity.identifier && isSameScope(from, entity));
}

async function scopesWithin({ classic }: HarnessClient, scope: Scope): Promise<Scope[]> {
  if (scope.projectId) return [scope];
  const orgs = scope.orgId
    ? []
    : await unwrapped("organization", classicList<Entity>(classic, routes.organizations.base, BY_INDEX, {}));
  const projects = await classicList<{ project: Item & ScopeFields }>(
    classic,
    routes.projects.base,
    BY_INDEX,
    scopeQuery(scope),
  );
  return [
    scope,
    ...orgs.map(({ identifier }) => ({ orgId: identifier })),
    ...projects.map(({ project }) => ({ ...scopeIn(project), projectId: project.identifier })),
  ];
}

/**
 * Harness deletes the overrides of every scope inside the entity's, and lists those of one scope at a time.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/127-cd-nextgen-entities/src/main/java/io/harness/ng/core/service/services/impl/ServiceEntityServiceImpl.java#L508
 */
async function overridesOf(
  client: HarnessClient,
  home: Scope,
  matches: (override: OverrideTarget, from: Scope) => boolean,
): Promise<Item[]> {
  const found: Item[] = [];
  for (const scope of await scopesWithin(client, home)) {
    const matching = (await listOverrides(client, scope)).filter((override) => matches(override, scope));
    found.push(...matching.map(({ identifier }) => located(identifier, scope, home)));
  }
  return found;
}

export function serviceContents(client: HarnessClient, service: Address): Promise<string[]> {
  return describeAll({
    override: () => overridesOf(client, service, ({ serviceRef }, from) => leadsTo(service, serviceRef, from)),
  });
}

export function listInfrastructures({ classic }: HarnessClient, environment: Address): Promise<Item[]> {
  const query = { ...scopeQuery(environment), environmentIdentifier: environment.identifier };
  return unwrapped(infrastructures.wrapper, classicList<Entity>(classic, infrastructures.base, BY_PAGE, query));
}

export function environmentContents(client: HarnessClient, environment: Address): Promise<string[]> {
  const { orgId, projectId, identifier: envId } = environment;
  return describeAll({
    infrastructure: () => listInfrastructures(client, environment),
    override: () =>
      overridesOf(client, environment, ({ environmentRef }, from) => leadsTo(environment, environmentRef, from)),
    "the link to cluster": async () =>
      ((await linkedClusters(client, { orgId, projectId, envId })) ?? []).map(({ identifier = "" }) => ({
        identifier,
      })),
  });
}

export function infrastructureContents(client: HarnessClient, infra: Address, envId: string): Promise<string[]> {
  const environment = { ...infra, identifier: envId.replace(/^(account|org)\./, "") };
  const matches = ({ environmentRef, infraIdentifier }: OverrideTarget, from: Scope): boolean =>
    infraIdentifier === infra.identifier && leadsTo(environment, environmentRef, from);
  return describeAll({ override: () => overridesOf(client, infra, matches) });
}
