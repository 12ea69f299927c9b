// One reading of the Git inputs, however a resource spells them.
import type { FileToImport, GitLocation, NewFile, ReadOptions } from "../../../clients/harness/stored";
import type { Objection } from "../../core";

interface Location {
  connectorRef?: string;
  repoName?: string;
  filePath?: string;
  branchName?: string;
}

interface Importing {
  importFromGit?: boolean;
  isForceImport?: boolean;
}

export interface GitDetails extends Location, Importing {
  storeType?: string;
  branch?: string;
  isNewBranch?: boolean;
  baseBranch?: string;
  commitMessage?: string;
  isHarnessCodeRepo?: boolean;
  isHarnesscodeRepo?: boolean;
  lastObjectId?: string;
  lastCommitId?: string;
  loadFromCache?: boolean | string;
  loadFromFallbackBranch?: boolean;
  parentEntityConnectorRef?: string;
  parentEntityRepoName?: string;
}

export interface GitInputs extends Importing {
  gitDetails?: GitDetails;
  gitImportInfo?: Location & Importing;
  gitImportDetails?: Location & Importing;
}

export const isRemote = ({ storeType, repoName, filePath }: GitDetails = {}): boolean =>
  storeType ? storeType === "REMOTE" : Boolean(repoName || filePath);

export const isImport = (inputs: GitInputs): boolean => !!(inputs.importFromGit || inputs.gitDetails?.importFromGit);

export const isInHarnessCode = (git: GitDetails = {}): boolean =>
  (git.isHarnessCodeRepo ?? git.isHarnesscodeRepo) === true;

export const branchOf = (git: GitDetails = {}): string | undefined => git.branch || git.branchName || undefined;

/**
 * The classic APIs use a base branch only when told that the branch is new.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/136-git-sync-manager/src/main/java/io/harness/gitsync/common/impl/ScmFacilitatorServiceImpl.java#L661
 */
export const baseBranchOf = (git: GitDetails): string | undefined =>
  (git.branch && !git.isNewBranch ? undefined : git.baseBranch) || undefined;

export function locationOf(git: Location): GitLocation {
  const [connector_ref, repo_name, file_path] = [git.connectorRef, git.repoName, git.filePath].map(
    (one) => one || undefined,
  );
  return { connector_ref, repo_name, file_path };
}

/** The first commit of an entity. */
export function newFileOf(git: GitDetails = {}): NewFile {
  return {
    ...locationOf(git),
    is_harness_code_repo: !git.connectorRef || undefined,
    branch_name: branchOf(git),
    base_branch: baseBranchOf(git),
    commit_message: git.commitMessage,
  };
}

export function fileToImportOf(inputs: GitInputs): FileToImport {
  const source = inputs.gitImportInfo ?? inputs.gitImportDetails ?? inputs.gitDetails ?? {};
  const is_force_import = source.isForceImport ?? inputs.isForceImport;
  return { ...locationOf(source), branch_name: branchOf(source), is_force_import };
}

/** With no branch to go by, the file may be on the one that the entity was made on. */
export function readOptionsOf(inputs: GitInputs, named?: string): ReadOptions {
  const git = inputs.gitDetails ?? {};
  const branch = named || branchOf(git) || (isImport(inputs) ? fileToImportOf(inputs).branch_name : undefined);
  return {
    branch,
    fallsBack: git.loadFromFallbackBranch || !branch,
    cached: /^true$/i.test(String(git.loadFromCache)),
    parent: {
      connectorRef: git.parentEntityConnectorRef || undefined,
      repoName: git.parentEntityRepoName || undefined,
    },
  };
}

/** Which inputs a resource has: the block that names a file to import, and the flag for Harness Code, if any. */
export interface GitSpelling {
  source: "gitDetails" | "gitImportInfo" | "gitImportDetails";
  branch: "branch" | "branchName";
  harnessCode?: string;
}

export function gitRules({ source, branch, harnessCode }: GitSpelling): ((inputs: GitInputs) => Objection)[] {
  const required = (path: string, when: string): Objection => ({ path, reason: `is required when ${when}` });
  return [
    (inputs) => {
      const missing = isImport(inputs) && (["repoName", "filePath"] as const).find((name) => !inputs[source]?.[name]);
      return missing && required(`${source}.${missing}`, "importFromGit is set");
    },
    (inputs) => {
      const git = inputs.gitDetails;
      if (git?.storeType !== "REMOTE" || isImport(inputs)) return undefined;
      const missing = (["repoName", "filePath", branch] as const).find((name) => !git[name]);
      if (missing) return required(`gitDetails.${missing}`, "storeType is REMOTE");
      const reason = `needs either connectorRef or ${harnessCode} when storeType is REMOTE`;
      return !!harnessCode && !git.connectorRef !== isInHarnessCode(git) && { path: "gitDetails", reason };
    },
    ({ gitDetails: git }) =>
      !!git?.isNewBranch && !git.baseBranch && required("gitDetails.baseBranch", "isNewBranch is set"),
  ];
}
