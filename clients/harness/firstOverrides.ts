// The first override API, for one service in one environment. It has no identifiers, and its create is an upsert.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/environment/resources/EnvironmentResourceV2.java#L845
import { ignoreErrors, path, type HttpClient } from "../http";
import { scopeQuery, type Scope } from "./collection";
import { unlessGone } from "./deletion";
import { BY_PAGE, classicList } from "./listing";

const BASE = path`/ng/api/environmentsV2/serviceOverrides`;

export interface ServiceInEnvironment extends Scope {
  envId: string;
  serviceId?: string;
}

export interface FirstOverride {
  environmentRef: string;
  serviceRef: string;
  yaml: string;
}

const namesOf = (at: ServiceInEnvironment): Record<string, string | undefined> => ({
  ...(scopeQuery(at) as Record<string, string | undefined>),
  environmentIdentifier: at.envId,
  serviceIdentifier: at.serviceId || undefined,
});

/** The environment's overrides, or its override of one service. A missing environment has none. */
export async function listFirstOverrides(classic: HttpClient, at: ServiceInEnvironment): Promise<FirstOverride[]> {
  return (await ignoreErrors("notFound", classicList<FirstOverride>(classic, BASE, BY_PAGE, namesOf(at)))) ?? [];
}

export async function saveFirstOverride(
  classic: HttpClient,
  at: Required<Pick<ServiceInEnvironment, "serviceId">> & ServiceInEnvironment,
  yaml: string,
): Promise<FirstOverride> {
  const { data } = await classic.post<{ data?: FirstOverride }>(BASE, { ...namesOf(at), yaml }, { expect: "json" });
  if (!data) throw new Error("Harness's reply holds no override. Check the endpoint and the account's policies.");
  return data;
}

export function deleteFirstOverride(classic: HttpClient, at: ServiceInEnvironment): Promise<unknown> {
  if (!at.serviceId) throw new Error("the override names no service, so nothing was deleted.");
  const find = async (): Promise<unknown> => (await listFirstOverrides(classic, at))[0];
  return unlessGone(classic.delete(BASE, { query: namesOf(at), expect: "json" }), find);
}
