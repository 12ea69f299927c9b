// What all entities that can be kept in Git have in common. The names are those of `/v1`, which the classic APIs
// spell otherwise.
import type { Entity } from "../collection";

/** Where an entity's YAML is kept. A repository in Harness Code has no connector. */
export interface GitLocation {
  connector_ref?: string;
  repo_name?: string;
  file_path?: string;
}

/** That file on one branch. */
export interface GitFile extends GitLocation {
  branch_name?: string;
  object_id?: string;
  commit_id?: string;
}

export interface Commit {
  branch_name?: string;
  /** Harness takes this as the order to make the branch. */
  base_branch?: string;
  commit_message?: string;
  last_object_id?: string;
  last_commit_id?: string;
  is_harness_code_repo?: boolean;
}

export type NewFile = GitLocation & Commit;

export interface FileToImport extends GitLocation {
  branch_name?: string;
  is_force_import?: boolean;
}

/** What a save says of an entity. A family may add keys, which are those of its requests and replies. */
export interface Content extends Entity {
  yaml?: string;
  name?: string;
  description?: string;
  tags?: Record<string, string>;
}

export interface Stored extends Content {
  identifier: string;
  yaml: string;
  /** Only for an entity that is kept in Git. */
  file?: GitFile;
}

export interface ReadOptions {
  /** Default: the repository's default branch. */
  branch?: string;
  /** If the file is not on that branch, reads the branch that the entity was made on. */
  fallsBack?: boolean;
  cached?: boolean;
  /** The repository of the entity that refers to this one. */
  parent?: { connectorRef?: string; repoName?: string };
  templatesApplied?: boolean;
}

/** The calls on one entity. */
export interface Storable {
  /** Gives `undefined` only when Harness says that there is no such entity. */
  find(options: ReadOptions): Promise<Stored | undefined>;
  /** Gives the identifier, as `import` does. */
  create(content: Content, file?: NewFile): Promise<string>;
  /** Makes the entity of a file that is already in Git. */
  import(content: Content, file: FileToImport): Promise<string>;
  /** Some families are told again where the file is. */
  update(content: Content, commit?: Commit, at?: GitLocation): Promise<void>;
  /** Points the entity at another file. Nothing changes in Git. */
  repoint(location: GitLocation): Promise<void>;
  /** Commits an inline entity's YAML to a new file, and keeps it there from now on. */
  moveToGit(file: NewFile): Promise<void>;
  /** The way back, for the families that have one. The file stays in Git. */
  moveInline?(file: GitLocation & Pick<GitFile, "branch_name">): Promise<void>;
  /** A file in Git stays there. */
  delete(force?: boolean): Promise<unknown>;
}

/**
 * Unconfirmed: Harness may back an inline entity with a file of its own, so a file alone does not say that it is kept
 * in Git.
 */
export const isInGit = (storeType: unknown, filePath: string | undefined): boolean =>
  !!filePath && !String(storeType).startsWith("INLINE");

/**
 * Without a store type, an account that has no default for it fails with a server error.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/878-ng-common-utilities/src/main/java/io/harness/gitx/GitXSettingsHelper.java#L116
 */
export const v1Placement = (file: NewFile | undefined): object => ({ ...file, store_type: file ? "REMOTE" : "INLINE" });
