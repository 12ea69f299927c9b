import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, isFailure, path, type Path } from "../../../clients/http";
import { memoPerClient, pollUpTo, precaution } from "../../../operation";
import { STABLE, integer, string } from "../../core";
import { isGuid } from "../fields";
import { sameName } from "../names";

/** Unconfirmed: reads can lag behind writes. */
const LOOKS_AFTER_A_REFUSAL = 4;

export interface Repository {
  id: string;
  name: string;
  project: { id: string; name: string };
  /** Absent until the repository has a branch. */
  defaultBranch?: string;
  isDisabled?: boolean;
  isFork?: boolean;
  size?: number;
  /** Shown only when it is asked for. */
  parentRepository?: { id: string };
}

export const repositoryFacts = {
  /** The URL to clone it from over HTTPS. */
  remoteUrl: string({ changesWith: ["name"] }),
  /** The URL to clone it from over SSH. */
  sshUrl: string({ changesWith: ["name"] }),
  /** Its size in bytes. */
  size: integer({ changesWith: "any" }),
  /** Its URL in the REST API. */
  url: string(STABLE),
  /** Its page in the web interface. */
  webUrl: string({ changesWith: ["name"] }),
};

/** By id, a repository can be reached without its project. */
export const REPOSITORIES = path`/_apis/git/repositories`;

export const repositoriesIn = (projectId: string): Path => path`/${projectId}${REPOSITORIES}`;

export const repositoryPath = ({ project, id }: Repository): Path => path`${repositoriesIn(project.id)}/${id}`;

const listings = memoPerClient<Repository[] | undefined>();

/**
 * A GET of a disabled repository says "not found". Only the project's list shows it.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/3bd1fdb/azuredevops/internal/service/git/resource_git_repository.go#L536
 * A refresh joins a list that is being read. Other steps do not, since that list may be older than their own writes.
 */
export async function listedRepository(
  client: AzureDevOps,
  projectId: string,
  idOrName: string,
  isRefresh = false,
): Promise<Repository | undefined> {
  const list = (): Promise<Repository[] | undefined> =>
    ignoreErrors("notFound", client.git.list<Repository>(repositoriesIn(projectId), { includeHidden: true }));
  const all = await (isRefresh ? listings(client).share(projectId, list) : list());
  return all?.find(({ id, name }) => sameName(id, idOrName) || sameName(name, idOrName));
}

function enabledRepository(client: AzureDevOps, projectId: string, idOrName: string): Promise<Repository | undefined> {
  return client.git.find<Repository>(path`${repositoriesIn(projectId)}/${idOrName}`, { holding: "id" });
}

export async function findRepository(
  client: AzureDevOps,
  projectId: string,
  idOrName: string,
  isRefresh = false,
): Promise<Repository | undefined> {
  const enabled = await enabledRepository(client, projectId, idOrName);
  return enabled ?? listedRepository(client, projectId, idOrName, isRefresh);
}

/** For the looks around a create. It may miss a disabled repository, which is never one that was just made. */
export async function repositoryNamed(
  client: AzureDevOps,
  projectId: string,
  name: string,
): Promise<Repository | undefined> {
  // In a URL, such a name would be taken for an id.
  if (isGuid(name)) return listedRepository(client, projectId, name);
  const found = await enabledRepository(client, projectId, name);
  return found && sameName(found.name, name) ? found : undefined;
}

/** The repository with its parent, if it is a fork and that can be read. */
export async function withParent(client: AzureDevOps, repository: Repository): Promise<Repository> {
  if (!repository.isFork || repository.isDisabled) return repository;
  const query = { includeParent: true };
  const fork = await precaution(() => client.git.find<Repository>(repositoryPath(repository), { query }));
  return { ...repository, parentRepository: fork?.parentRepository };
}

/**
 * The recycle bin holds what can still be restored. The other list is asked for what has left it.
 * https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/git/7.1/git.json#L828
 */
export async function isDeletedRepository(client: AzureDevOps, projectId: string, id: string): Promise<boolean> {
  const git = path`/${projectId}/_apis/git`;
  for (const list of [path`${git}/recycleBin/repositories`, path`${git}/deletedrepositories`]) {
    if ((await client.git.list<{ id: string }>(list)).some((deleted) => sameName(deleted.id, id))) return true;
  }
  return false;
}

export function editRepository(
  client: AzureDevOps,
  repository: Repository,
  edits: Partial<Pick<Repository, "name" | "defaultBranch">>,
): Promise<Repository> {
  return client.git.patch<Repository>(repositoryPath(repository), edits, { idempotent: true });
}

/**
 * `isDisabled` must be the only change of its request: https://github.com/AZDOPS/AZDOPS/issues/220
 * A request that changes nothing is refused too, as when the reply to an earlier try was lost.
 */
export async function setDisabled(
  client: AzureDevOps,
  repository: Repository,
  isDisabled: boolean,
): Promise<Repository> {
  try {
    return await client.git.patch<Repository>(repositoryPath(repository), { isDisabled }, { idempotent: true });
  } catch (error) {
    if (!isFailure(error, "rejected")) throw error;
    const already = await pollUpTo(LOOKS_AFTER_A_REFUSAL, "the repository to show the change", async () => {
      const now = await findRepository(client, repository.project.id, repository.id);
      return now && !!now.isDisabled === isDisabled ? now : undefined;
    });
    if (already) return already;
    throw error;
  }
}
