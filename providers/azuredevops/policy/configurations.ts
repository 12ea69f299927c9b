import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, path, type Path, type Query } from "../../../clients/http";
import { sameName } from "../names";

/** Each scope takes a request, so for more than this the project's list is read. */
const MOST_SCOPES_ASKED_FOR = 10;

export interface Scope {
  repositoryId?: string | null;
  refName?: string | null;
  /** Absent in a repository policy. */
  matchKind?: string | null;
}

export interface Configuration {
  id: number;
  type: { id: string; displayName?: string };
  createdDate?: string;
  isDeleted?: boolean;
  resolvedProjectId?: string;
  settings: { scope?: Scope[] };
}

export const configurationsIn = (projectId: string): Path => path`/${projectId}/_apis/policy/configurations`;

/** Scopes that give the same text are answered by the same lists. */
export const listsFor = (policyType: string, scopes: readonly Scope[]): string =>
  JSON.stringify([policyType, filtersFor(scopes)]);

/** The policies of a type that have one of these scopes, among as few others as the API allows. */
export async function policiesAround(
  client: AzureDevOps,
  projectId: string,
  policyType: string,
  scopes: readonly Scope[],
): Promise<Configuration[]> {
  const ofProject = (): Promise<Configuration[]> => client.policy.list(configurationsIn(projectId), { policyType });
  const filters = filtersFor(scopes);
  if (!filters) return ofProject();

  const applying = path`/${projectId}/_apis/git/policy/configurations`;
  const byId = new Map<number, Configuration>();
  for (const filter of filters) {
    const found = await ignoreErrors("notFound", client.git.list<Configuration>(applying, { ...filter, policyType }));
    // The Git API says "not found" of a disabled repository, which can have policies all the same.
    if (!found) return ofProject();
    for (const one of found) byId.set(one.id, one);
  }
  return [...byId.values()];
}

function filtersFor(scopes: readonly Scope[]): Query[] | undefined {
  const filters = scopes.map(filterFor).filter((filter) => filter !== undefined);
  return filters.length === scopes.length && filters.length <= MOST_SCOPES_ASKED_FOR ? filters : undefined;
}

/** A repository or branch that every policy with this scope applies to, if the scope tells of one. */
function filterFor({ repositoryId, refName, matchKind }: Scope): Query | undefined {
  if (!repositoryId) return undefined;
  if (!matchKind) return { repositoryId };
  // A repository alone gives none of its branch policies: https://github.com/Azure/azure-devops-cli-extension/issues/1037
  if (!refName?.startsWith("refs/heads/")) return undefined;
  return { repositoryId, refName: sameName(matchKind, "Prefix") ? `${refName.replace(/\/$/, "")}/any` : refName };
}
