import { isGitConflict, isGitFailure } from "../../../clients/harness";
import type { Content, GitFile, Storable, Stored } from "../../../clients/harness/stored";
import { ApiError } from "../../../clients/http";
import {
  baseBranchOf,
  branchOf,
  isInHarnessCode,
  isRemote,
  newFileOf,
  readOptionsOf,
  type GitDetails,
} from "./settings";

export interface Save {
  content: Content;
  git: GitDetails;
  /** Whether the entity already is as it should be, so that a commit would be empty. */
  isCurrent(stored: Stored): boolean;
  /** Whether a file defines this entity, and not another. */
  definesIt(stored: Stored): boolean;
}

/** The input that takes an entity out of its repository, if one does. No update can remove a connector. */
export function leavesRepository(git: GitDetails = {}, hasConnector: boolean): string | undefined {
  if (git.storeType === "INLINE") return "storeType";
  if (!hasConnector || !isInHarnessCode(git)) return undefined;
  return git.isHarnessCodeRepo ? "isHarnessCodeRepo" : "isHarnesscodeRepo";
}

// Where Harness has no such move, we refuse: a replacement would lose the entity's history and all that belongs to it.
export const cannotLeave = (input: string): Error =>
  new Error(
    `gitDetails.${input} cannot take it out of its repository: Harness has no such move for this kind of entity.`,
  );

/** Brings an entity to this content, at the location that `git` names. `live` is the entity where it was until now. */
export async function save(entity: Storable, live: Stored, wanted: Save): Promise<void> {
  if (live.file) {
    const leaving = leavesRepository(wanted.git, !!live.file.connector_ref);
    if (!leaving) return commit(entity, live, live.file, wanted);
    if (!entity.moveInline) throw cannotLeave(leaving);
    const { connector_ref, repo_name, file_path, branch_name } = live.file;
    await entity.moveInline({ connector_ref, repo_name, file_path, branch_name });
  }
  if (!wanted.isCurrent(live)) await entity.update(wanted.content);
  if (isRemote(wanted.git)) await entity.moveToGit(newFileOf(wanted.git));
}

async function commit(entity: Storable, live: Stored, file: GitFile, wanted: Save): Promise<void> {
  const { content, git, isCurrent, definesIt } = wanted;
  const { connector_ref, repo_name, file_path, branch_name } = file;
  const from = { connector_ref, repo_name, file_path };
  const to = {
    connector_ref: git.connectorRef || connector_ref,
    repo_name: git.repoName || repo_name,
    file_path: git.filePath || file_path,
  };
  const moves = to.connector_ref !== connector_ref || to.repo_name !== repo_name || to.file_path !== file_path;
  const branch = branchOf(git) ?? branch_name;
  const isPinned = Boolean(git.lastObjectId || git.lastCommitId);
  const readIfThere = (name: string | undefined): Promise<Stored | undefined> =>
    entity.find({ branch: name }).catch((error: unknown) => (isGitFailure(error) ? undefined : Promise.reject(error)));

  if (moves) await entity.repoint(to);
  try {
    const isAtHand = !moves && branch === branch_name && !readOptionsOf({ gitDetails: git }).cached;
    const there = isAtHand ? live : await readIfThere(branch);
    if (there && isCurrent(there)) return;
    // Harness takes a base branch as the order to make the branch, so it goes with the first commit only.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/pipeline-service/service/src/main/java/io/harness/pms/pipeline/api/PipelinesApiUtils.java#L407
    const baseBranch = there || branch === branch_name ? undefined : baseBranchOf(git);
    const replaced = baseBranch ? await readIfThere(baseBranch) : there;
    if (moves && replaced && !definesIt(replaced)) {
      throw new Error("gitDetails.filePath names a file that defines something else, which was left as it is.");
    }
    const last = replaced?.file;
    const next = {
      branch_name: branch,
      base_branch: baseBranch,
      commit_message: git.commitMessage,
      last_object_id: isPinned ? git.lastObjectId : last?.object_id,
      last_commit_id: isPinned ? git.lastCommitId : last?.commit_id,
      is_harness_code_repo: !to.connector_ref || undefined,
    };
    await entity.update(content, next, to);
  } catch (error) {
    // If the commit failed after a move, the entity points at a missing file and cannot be read, so move it back.
    if (moves) await entity.repoint(from);
    throw isGitConflict(error) && !isPinned ? new ApiError(error.message, { kind: "stale" }) : error;
  }
}
