// What the lists of an entity's contents have in common.
import { ignoreErrors } from "../../http";
import type { HarnessClient } from "../client";
import { scopeQuery, type Entity, type Route, type Scope } from "../collection";
import { BY_INDEX, classicList } from "../listing";

export interface Item {
  identifier: string;
  /** Harness made it itself. */
  harnessManaged?: boolean | null;
  /** Its kind, where one route serves several. */
  type?: string;
}

/** The lists to ask for, by what a message calls one of their items. */
export type Lists = Record<string, () => Promise<readonly Item[]>>;

/** Every item that Harness did not make itself, in words such as `secret "token"`. */
export async function describeAll(lists: Lists): Promise<string[]> {
  const described = Object.entries(lists).map(async ([noun, list]) => {
    // If one list says "not found", the others may still have items, so it must not end the whole search.
    const items = (await ignoreErrors("notFound", list())) ?? [];
    return items.flatMap(({ identifier, harnessManaged }) => (harnessManaged ? [] : `${noun} "${identifier}"`)).sort();
  });
  return (await Promise.all(described)).flat();
}

/** For a list that has each entity under a key, with Harness's own facts beside it. */
export async function unwrapped(key: string, list: Promise<Record<string, unknown>[]>): Promise<Item[]> {
  return (await list).map((item) => ({
    identifier: (item[key] as Item).identifier,
    type: (item[key] as Item).type,
    harnessManaged: item.harnessManaged === true,
  }));
}

/** The entities of one scope, for a family of the classic APIs that lists them at its base. */
export const listEntities = (client: HarnessClient, route: Route, scope: Scope, paging = BY_INDEX): Promise<Item[]> =>
  unwrapped(route.wrapper, classicList<Entity>(client.classic, route.base, paging, scopeQuery(scope)));

/**
 * Harness finds organizations and projects whatever their case.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/impl/ProjectServiceImpl.java#L319
 */
export const isSameScope = (a: Scope, b: Scope): boolean => scopeKey(a) === scopeKey(b);

/** `org/project`, with an empty part for each level that the scope is above. */
export const scopeKey = ({ orgId, projectId }: Scope): string => `${orgId ?? ""}/${projectId ?? ""}`.toLowerCase();

export interface ScopeFields {
  orgIdentifier?: string | null;
  projectIdentifier?: string | null;
}

export const scopeIn = ({ orgIdentifier, projectIdentifier }: ScopeFields): Scope => ({
  orgId: orgIdentifier || undefined,
  projectId: projectIdentifier || undefined,
});

/** An identifier, after its scope if that is not `home`. */
export function located(identifier: string, scope: Scope, home: Scope): Item {
  const parts = isSameScope(scope, home) ? [identifier] : [scope.orgId, scope.projectId, identifier];
  return { identifier: parts.filter(Boolean).join("/") };
}
