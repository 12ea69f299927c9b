// The inputs of an entity whose YAML can be kept in Git. The bridged package spells them in three ways.
import { boolean, object, string, type Fields, type ObjectField } from "../../core";
import { CONNECTOR } from "../shared/targets";

const NEXT_COMMIT = "it goes with the next commit, and is no reason for one";
const READS = "only reads send it";

/** A blob id or a commit id. Every commit gives a new one, so another value is never a change. */
const version = { serverDefault: true, normalize: () => "any" };

const storage = {
  /** `REMOTE` for Git, and `INLINE` for Harness, where the other fields do not apply. A change moves the entity. */
  storeType: string({ wire: "store_type", oneOf: ["INLINE", "REMOTE"], serverDefault: true }),
  /** The connector to the Git host. It needs API access. */
  connectorRef: string({ wire: "connector_ref", serverDefault: true, references: CONNECTOR }),
  /** The repository's name. */
  repoName: string({ wire: "repo_name", serverDefault: true }),
  /** The file's path in the repository. */
  filePath: string({ wire: "file_path", serverDefault: true }),
  /** The message of the commits that save it. */
  commitMessage: string({ local: NEXT_COMMIT }),
  /** The file's blob id. If given, an update fails unless the file on GitHub is still this one. */
  lastObjectId: string({ ...version, wire: "object_id" }),
  /** The file's last commit. If given, an update fails unless the file on another Git host is still at it. */
  lastCommitId: string({ ...version, wire: "commit_id" }),
};

/** For the entities of `/v1`. */
export const v1Storage = {
  ...storage,
  /** The branch to read from and to commit to. */
  branchName: string({ wire: "branch_name", serverDefault: true }),
  /** The branch to start `branchName` from, when that is a new one. */
  baseBranch: string({ local: NEXT_COMMIT }),
};

export const v1HarnessCode = {
  /** Whether the repository is in Harness Code, which takes no connector. */
  isHarnessCodeRepo: boolean({ wire: "is_harness_code_repo", serverDefault: true }),
};

export const parentEntity = {
  /** The connector of the entity that refers to this one, for Harness to choose the branch of a read. */
  parentEntityConnectorRef: string({ local: READS, references: CONNECTOR }),
  /** The repository of that entity. */
  parentEntityRepoName: string({ local: READS }),
};

export function gitDetails<F extends Fields>(fields: F): ObjectField<F, "optional"> {
  return object(fields, { wire: "git_details", serverDefault: true, inBody: false });
}

const importing = { createOnly: true, inBody: false };
const importFromGit = boolean({ ...importing, indirect: "it chooses the route" });

export const v1Import = {
  /** Makes the entity from a file that is already in Git. Later changes are committed to that file. */
  importFromGit,
};

export const fileToImport = object(
  {
    /** The connector to the Git host. */
    connectorRef: string({ references: CONNECTOR }),
    /** The repository's name. */
    repoName: string(),
    /** The file's path in the repository. */
    filePath: string(),
    /** The branch that holds the file. Unset, the repository's default. */
    branchName: string(),
    /** Imports the file even if another entity was already made from it. */
    isForceImport: boolean({ wire: "is_force_import" }),
  },
  importing,
);

const classicStorage = {
  ...storage,
  /** The branch to read from and to commit to. */
  branch: string({ readFrom: "branch_name", serverDefault: true }),
  /** Whether to make `branch` from `baseBranch`, if the file is not on it yet. */
  isNewBranch: boolean({ local: NEXT_COMMIT }),
  /** The branch to start `branch` from, when `isNewBranch` is set. */
  baseBranch: string({ local: NEXT_COMMIT }),
  /** Whether to read the branch that the entity was made on when the file is not on `branch`. */
  loadFromFallbackBranch: boolean({ local: READS }),
};

const inHarnessCode = boolean({ wire: "isHarnessCodeRepo", readFrom: "is_harness_code_repo", serverDefault: true });

const classicImport = {
  /**
   * Makes the entity from the file that `gitDetails` names, which is already in Git. Later changes are committed to
   * it.
   */
  importFromGit,
  /** Imports the file even if another entity was already made from it. */
  isForceImport: boolean(importing),
};

/**
 * For services and overrides. The bridged plugin stores no `loadFromCache`, and its refresh crashes on one that is true:
 * https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/cd_nextgen/service/resource_service.go
 */
export const classicGitFields = {
  /** Where the YAML is kept. Unset, a new entity is kept in Harness and an existing one stays where it is. */
  gitDetails: gitDetails({
    ...classicStorage,
    /** Whether the repository is in Harness Code, which takes no connector. */
    isHarnessCodeRepo: inHarnessCode,
    /** Whether a read may be answered from Harness's cache of the file. */
    loadFromCache: boolean({ local: READS, hidden: "always" }),
  }),
  ...classicImport,
};

/** For environments and infrastructures. */
export const nestedGitFields = {
  /** Where the YAML is kept. Unset, a new entity is kept in Harness and an existing one stays where it is. */
  gitDetails: gitDetails({
    ...classicStorage,
    ...classicImport,
    ...parentEntity,
    /** Whether the repository is in Harness Code, which takes no connector. */
    isHarnesscodeRepo: inHarnessCode,
    /** Whether a read may be answered from Harness's cache of the file. */
    loadFromCache: string({ local: READS, oneOf: ["true", "false"], ignoreCase: true }),
  }),
};
