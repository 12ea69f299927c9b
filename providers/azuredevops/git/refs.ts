import type { AzureDevOps } from "../../../clients/azuredevops";
import { ApiError, ignoreErrors, path } from "../../../clients/http";
import { string } from "../../core";
import { guid } from "../fields";
import { warnUnconfirmed } from "../gone";
import { sameName } from "../names";
import { REPOSITORIES, type Repository } from "./repositories";

export const NO_COMMIT = "0".repeat(40);

interface Ref {
  name: string;
  objectId: string;
  /** For an annotated tag, the commit that it points at. */
  peeledObjectId?: string;
}

interface RefUpdate {
  name: string;
  oldObjectId: string;
  newObjectId: string;
}

interface RefUpdateResult {
  success: boolean;
  updateStatus: string;
  customMessage?: string;
}

export const inRepository = {
  /** The id of the repository. */
  repositoryId: string({ ...guid, required: true, replaceOnChange: true, references: "Git" }),
};

export const branchRef = (name: string): string => name.replace(/^(refs\/heads\/)?/, "refs/heads/");
export const tagRef = (name: string): string => name.replace(/^(refs\/tags\/)?/, "refs/tags/");

/** Every write to a branch must name its tip, so two at once collide even when their files differ. */
export const branchLock = (repositoryId: string, branch: string): string => `git ${repositoryId} ${branchRef(branch)}`;

/** The commit that a full ref points at, or `undefined` when it or its repository is gone. */
export async function commitAt(client: AzureDevOps, repositoryId: string, ref: string): Promise<string | undefined> {
  const query = { filter: ref.slice("refs/".length), peelTags: true };
  const refs = await ignoreErrors("notFound", client.git.list<Ref>(path`${REPOSITORIES}/${repositoryId}/refs`, query));
  if (!refs) await explainMissing(client, repositoryId);
  // The filter matches by prefix.
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/git/7.1/git.json#L7867
  const found = refs?.find(({ name }) => name === ref);
  return found?.peeledObjectId ?? found?.objectId;
}

/** As `commitAt`, for a ref that the input `field` names and that must be there. */
export async function requireCommitAt(
  client: AzureDevOps,
  repositoryId: string,
  ref: string,
  field: string,
): Promise<string> {
  const commitId = await commitAt(client, repositoryId, ref);
  if (commitId) return commitId;
  throw new Error(`${field}: ${ref} was not found in the repository ${repositoryId}.`);
}

/** A disabled repository answers "not found" too, but still holds everything. With no project, no recycle bin can be asked. */
async function explainMissing(client: AzureDevOps, repositoryId: string): Promise<void> {
  const all = await client.git.list<Repository>(REPOSITORIES, { includeHidden: true });
  const listed = all.find(({ id }) => sameName(id, repositoryId));
  if (!listed) warnUnconfirmed("repository", repositoryId);
  if (listed?.isDisabled)
    throw new Error(`the repository ${listed.name} is disabled. Enable it to reach its branches and files.`);
}

/** Whether a branch has commits that no other branch holds and no tag points at. */
export async function hasUnmergedCommits(client: AzureDevOps, repositoryId: string, branch: string): Promise<boolean> {
  const tip = await commitAt(client, repositoryId, branchRef(branch));
  if (!tip) return false;
  const repository = path`${REPOSITORIES}/${repositoryId}`;
  const base = { "baseVersionDescriptor.version": tip, "baseVersionDescriptor.versionType": "commit" };
  const branches = await client.git.list<{ name: string; behindCount: number }>(
    path`${repository}/stats/branches`,
    base,
  );
  if (branches.some(({ name, behindCount }) => behindCount === 0 && branchRef(name) !== branchRef(branch)))
    return false;
  const tags = await client.git.list<Ref>(path`${repository}/refs`, { filter: "tags/", peelTags: true });
  return !tags.some(({ objectId, peeledObjectId = objectId }) => peeledObjectId === tip);
}

/**
 * Makes, moves or deletes a ref. The server reports a refusal inside a 200.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/3bd1fdb/azuredevops/internal/service/git/resource_git_repository_branch.go#L234
 */
export async function updateRef(client: AzureDevOps, repositoryId: string, update: RefUpdate): Promise<void> {
  const { value } = await client.git.post<{ value: RefUpdateResult[] }>(path`${REPOSITORIES}/${repositoryId}/refs`, [
    update,
  ]);
  const [result] = value;
  if (result?.success) return;
  const reason = [result?.updateStatus, result?.customMessage].filter(Boolean).join(": ");
  const moved = update.oldObjectId === NO_COMMIT ? "duplicate" : "stale";
  const kind = result?.updateStatus === "staleOldObjectId" ? moved : "rejected";
  throw new ApiError(`the server refused to update ${update.name} (${reason}).`, { kind });
}
