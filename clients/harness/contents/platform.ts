// The lists of a scope that are not a plain GET at a family's base.
import { path } from "../../http";
import { Delegates } from "../access/delegates";
import type { HarnessClient } from "../client";
import { scopePath, scopeQuery, type Entity, type Scope } from "../collection";
import { BY_PAGE, filteredList, v1List } from "../listing";
import { PolicyCollection } from "../policies";
import { environmentGroups } from "../routes";
import { freezes } from "../yamlEntities";
import { isSameScope, unwrapped, type Item } from "./lists";

export const listEnvironmentGroups = ({ classic }: HarnessClient, scope: Scope): Promise<Item[]> =>
  unwrapped(
    environmentGroups.wrapper,
    filteredList<Entity>(classic, path`${environmentGroups.base}/list`, scopeQuery(scope), undefined, BY_PAGE),
  );

/** Harness fails on this list when it is sent no filter. */
export const listFreezes = ({ classic }: HarnessClient, scope: Scope): Promise<Item[]> =>
  filteredList(classic, path`${freezes.base}/list`, scopeQuery(scope), {}, BY_PAGE);

/** Every version, or the stable one of each template. */
export const listTemplates = (
  { v1 }: HarnessClient,
  scope: Scope,
  type: "ALL" | "STABLE_TEMPLATE",
): Promise<(Item & { version_label: string })[]> => v1List(v1, path`${scopePath(scope)}/templates`, { type });

/** Harness's list has those of the scopes around it too. */
export const listPolicies = async (
  client: HarnessClient,
  kind: "policies" | "policysets",
  scope: Scope,
): Promise<Item[]> =>
  (await new PolicyCollection(client, kind, scope).list()).filter((one) =>
    isSameScope({ orgId: one.org_id, projectId: one.project_id }, scope),
  );

/**
 * Harness gives each scope a token, whose name is `default_token` with the scope's after it.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/io/harness/service/impl/DelegateNgTokenServiceImpl.java#L293
 */
export const listDelegateTokens = async (client: HarnessClient, scope: Scope, status?: "ACTIVE"): Promise<Item[]> =>
  (await new Delegates(client, scope).tokens(status)).map(({ name }) => ({
    identifier: name,
    harnessManaged: scope.orgId ? name.startsWith("default_token_") : name === "default_token",
  }));
