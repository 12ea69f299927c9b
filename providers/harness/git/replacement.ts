// A deleted entity's file stays in Git, where Harness overwrites none, so it can block the entity's replacement.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/136-git-sync-manager/src/main/java/io/harness/gitsync/common/scmerrorhandling/handlers/github/GithubCreateFileScmApiErrorHandler.java#L62
import { canonical, hasUnknown, pick, type Values } from "../../core";
import type { YamlBody } from "../yaml/body";
import { branchOf, fileToImportOf, isImport, isRemote, locationOf, type GitDetails, type GitInputs } from "./settings";

export const NEEDS_ANOTHER_FILE =
  "its replacement needs another gitDetails.filePath: the old file stays in Git, and Harness overwrites none.";

/** Whether the replacement's YAML is known to differ. If it does not, the old file fits and is used again. */
export function changesYaml(body: YamlBody, olds: Values, news: Values): boolean {
  const [before, after] = [body.given(olds), body.given(news)];
  if (!before || !after || hasUnknown(after)) return false;
  return !body.saysTheSame(body.completed(before, olds), body.completed(after, news), true);
}

export function namesItsOldFile(olds: GitInputs, news: GitInputs): boolean {
  const fileOf = (git: GitDetails = {}): string => canonical([isRemote(git), locationOf(git), branchOf(git)]);
  return isRemote(news.gitDetails) && !isImport(news) && fileOf(olds.gitDetails) === fileOf(news.gitDetails);
}

/** Another connector may lead to the same repository, and a new branch has its base's files, so both are ignored. */
function mayMeetItsOldFile({ gitDetails: old }: GitInputs, news: GitInputs): boolean {
  if (!old || !isRemote(old) || !(isImport(news) || isRemote(news.gitDetails))) return false;
  const file = isImport(news) ? fileToImportOf(news) : locationOf(news.gitDetails ?? {});
  return (file.repo_name ?? old.repoName) === old.repoName && (file.file_path ?? old.filePath) === old.filePath;
}

/** Why an entity must not be deleted to make room for one with other YAML. */
export function obstacleInGit(olds: GitInputs, news: GitInputs): string | false {
  const { gitDetails: git = {} } = news;
  if (hasUnknown(pick(news, "gitDetails", "importFromGit", "gitImportInfo", "gitImportDetails"))) return false;
  if (mayMeetItsOldFile(olds, news)) {
    return isImport(news)
      ? "its replacement would be imported from the old file, which says what it was. Import another file."
      : NEEDS_ANOTHER_FILE;
  }
  // With no storeType an update leaves the entity where it is, but a create cannot know where that was.
  return (
    !isImport(news) &&
    !git.storeType &&
    (isRemote(olds.gitDetails) || isRemote(git)) &&
    "its replacement needs gitDetails.storeType: REMOTE with a new file, or INLINE to keep it in Harness."
  );
}
