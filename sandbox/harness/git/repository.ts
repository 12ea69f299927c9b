import { sha1 } from "../../core/digests";
import type { Account } from "../core/account";
import { HarnessError } from "../core/errors";

export const DEFAULT_BRANCH = "main";

/** Part of the stored format. */
export interface GitFile {
  repoUrl: string;
  branch: string;
  path: string;
  content: string;
  objectId: string;
  commitId: string;
}

export interface Commit {
  branch: string;
  /** Makes `branch` from this one. Unconfirmed: that a branch which is already there is simply used. */
  baseBranch: string | null;
  message: string | null;
  path: string;
  content: string;
}

/** The version of a file that an update means to replace. GitHub goes by the object, other hosts by the commit. */
export interface LastSeen {
  objectId: string | null;
  commitId: string | null;
}

/**
 * A repository at a Git host. The sandbox cannot know which exist, so any repository and branch does, and is empty
 * until something is committed. Unconfirmed: which of Harness's SCM codes each failure gets.
 */
export class Repository {
  private readonly files: Map<string, GitFile>;

  constructor(
    private readonly account: Account,
    readonly url: string,
  ) {
    this.files = account.table("gitFiles");
  }

  find(branch: string, path: string): GitFile | undefined {
    return this.files.get(this.key(branch, path));
  }

  read(branch: string, path: string): GitFile {
    const file = this.find(branch, path);
    if (!file) throw new HarnessError("SCM_BAD_REQUEST", `${this.describe(branch, path)} was not found`);
    return file;
  }

  add(commit: Commit): void {
    if (this.find(this.parentBranch(commit), commit.path)) {
      throw new HarnessError("SCM_CONFLICT_ERROR", `${this.describe(commit.branch, commit.path)} already exists`);
    }
    this.write(commit);
  }

  /** Like GitHub, makes the file if it is not there. */
  replace(commit: Commit, seen: LastSeen): void {
    const file = this.find(this.parentBranch(commit), commit.path);
    if (file && (seen.objectId ? seen.objectId !== file.objectId : seen.commitId !== file.commitId)) {
      throw new HarnessError(
        "SCM_CONFLICT_ERROR_V2",
        `${this.describe(commit.branch, commit.path)} is at object [${file.objectId}] and commit [${file.commitId}], ` +
          "which the update does not name as its last",
      );
    }
    this.write(commit);
  }

  private write(commit: Commit): void {
    const { branch, path, content, message } = commit;
    for (const file of this.filesOn(this.parentBranch(commit))) {
      this.files.set(this.key(branch, file.path), { ...file, branch });
    }
    const objectId = sha1(`blob ${Buffer.byteLength(content)}\0${content}`);
    const commitId = sha1(JSON.stringify([this.account.tick(), objectId, message]));
    this.files.set(this.key(branch, path), { repoUrl: this.url, branch, path, content, objectId, commitId });
  }

  private parentBranch({ branch, baseBranch }: Commit): string {
    return baseBranch && this.filesOn(branch).length === 0 ? baseBranch : branch;
  }

  private filesOn(branch: string): GitFile[] {
    return [...this.files.values()].filter((file) => file.repoUrl === this.url && file.branch === branch);
  }

  private key(branch: string, path: string): string {
    return JSON.stringify([this.url, branch, path]);
  }

  private describe(branch: string, path: string): string {
    return `File [${path}] on branch [${branch}] of [${this.url}]`;
  }
}
