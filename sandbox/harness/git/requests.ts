// The Git parts of requests, which all entities that can be stored in Git share. `/v1` has them in the body.
import { z } from "zod";
import { flag, required, text } from "../core/fields";
import { parse, queryFlag, type Call } from "../core/request";

const commit = {
  branch_name: text,
  commit_message: text,
  base_branch: text,
  connector_ref: text,
  repo_name: text,
  is_harness_code_repo: flag,
};
const storeType = z.enum(["INLINE", "REMOTE"]);

export const gitCreateDetails = z
  .strictObject({ ...commit, store_type: storeType, file_path: text })
  .superRefine((git, context) => {
    if (git.store_type === "INLINE") return;
    const needed = ["branch_name", "repo_name", "file_path", "connector_ref"] as const;
    for (const field of needed) {
      if (git[field] || (field === "connector_ref" && git.is_harness_code_repo)) continue;
      context.addIssue({ code: "custom", path: [field], message: "is required when store_type is REMOTE" });
    }
  });

export const gitUpdateDetails = z.strictObject({
  ...commit,
  store_type: storeType.nullish(),
  file_path: text,
  last_object_id: text,
  last_commit_id: text,
});

export const gitMoveDetails = z.strictObject({
  ...commit,
  repo_name: required,
  file_path: required,
  branch_name: required,
});

export const gitImportInfo = z.strictObject({
  connector_ref: text,
  repo_name: required,
  branch_name: text,
  file_path: required,
  is_force_import: flag,
});

export const gitMetadata = z.strictObject({ connector_ref: text, repo_name: text, file_path: text });

export const moveType = z.enum(["INLINE_TO_REMOTE", "REMOTE_TO_INLINE"]);

export type GitCreate = z.output<typeof gitCreateDetails>;
export type GitUpdate = Omit<z.output<typeof gitUpdateDetails>, "store_type">;
export type GitMove = z.output<typeof gitMoveDetails>;
export type GitMetadata = Partial<z.output<typeof gitMetadata>>;
export type GitImport = z.output<typeof gitImportInfo>;

/** The classic APIs take the same in the query, where a base branch counts only with `isNewBranch`. */
export function gitQuery(c: Call): {
  create(): GitCreate;
  update(): GitUpdate;
  move(): GitMove;
  import(): GitImport;
  metadata(): GitMetadata;
} {
  const query = c.req.query();
  const file = {
    connector_ref: query.connectorRef,
    repo_name: query.repoName,
    branch_name: query.branch,
    file_path: query.filePath,
  };
  const commit = {
    ...file,
    commit_message: query.commitMsg,
    base_branch: queryFlag(c, "isNewBranch") ? query.baseBranch : undefined,
    is_harness_code_repo: queryFlag(c, "isHarnessCodeRepo"),
  };
  const seen = { last_object_id: query.lastObjectId, last_commit_id: query.lastCommitId };
  return {
    create: () => parse(gitCreateDetails, { ...commit, store_type: query.storeType ?? "INLINE" }),
    update: () => parse(gitUpdateDetails, { ...commit, ...seen }),
    move: () => parse(gitMoveDetails, commit),
    import: () => parse(gitImportInfo, { ...file, is_force_import: queryFlag(c, "isForceImport") }),
    metadata: () => file,
  };
}
