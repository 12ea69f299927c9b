import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { boolean, string, type ValuesOf } from "../../core";
import { isGuid, notBlank } from "../fields";
import { azuredevops } from "../vendor";
import { contentOf, fromRoot, lastChangeOf } from "./items";
import { branchLock, branchRef, commitAt, inRepository, requireCommitAt } from "./refs";
import { REPOSITORIES } from "./repositories";

const DEFAULT_BRANCH = "refs/heads/master";

/** These describe the commits that are made from here. Another commit to the file is drift only if the content differs. */
const ofCommit = {
  serverDefault: true,
  changesWith: ["content", "commitMessage", "authorName", "authorEmail", "committerName", "committerEmail"],
  normalizeEcho: () => true,
} as const;

const fields = {
  ...inRepository,
  /** The file's path from the root of the repository. */
  file: string({
    required: true,
    replaceOnChange: true,
    normalize: fromRoot,
    validate: (file) => /\/\.{0,2}(\/|$)/.test(fromRoot(file)) && "must be a file's path, with no empty, . or .. part",
  }),
  /** The file's text. */
  content: string({ required: true }),
  /** The branch to commit to, with or without `refs/heads/`. It must exist. */
  branch: string({ ...notBlank, default: DEFAULT_BRANCH, replaceOnChange: true, normalize: branchRef }),
  /** The message of the commits that add and change it. Unset, it is `Add <file>` or `Update <file>`. */
  commitMessage: string({ ...ofCommit, wire: "commit.comment" }),
  /** The author's name in its commits. Unset, it is the caller's. */
  authorName: string({ ...ofCommit, ...notBlank, wire: "commit.author.name" }),
  /** The author's address in its commits. Unset, it is the caller's. */
  authorEmail: string({ ...ofCommit, ...notBlank, wire: "commit.author.email" }),
  /** The committer's name in its commits. Unset, it is the caller's. */
  committerName: string({ ...ofCommit, ...notBlank, wire: "commit.committer.name" }),
  /** The committer's address in its commits. Unset, it is the caller's. */
  committerEmail: string({ ...ofCommit, ...notBlank, wire: "commit.committer.email" }),
  /** Whether a file that is there already is taken over and overwritten, rather than refused. */
  overwriteOnCreate: boolean({ default: false, local: "it decides whether the first commit may be an edit" }),
};

type Inputs = ValuesOf<typeof fields>;

const idOf = ({ repositoryId, file }: Inputs): string => `${repositoryId}/${file}`;

const keyOf = ({ repositoryId = "", branch = DEFAULT_BRANCH, file = "" }: Partial<Inputs>): string =>
  `git file ${repositoryId.toLowerCase()} ${branchRef(branch)} ${fromRoot(file)}`;

/** A text file on a branch of a Git repository. Each change is a commit. */
export const repositoryFile = azuredevops.resource({
  type: "GitRepositoryFile",
  inputs: fields,
  // Every version of it stays in the branch's history.
  holds: false,
  // With `overwriteOnCreate`, two resources can stand for one file.
  claims: (inputs) => [keyOf(inputs)],
  idFrom: ["repositoryId", "file"],
  identity: ["repositoryId", "branch", "file"],
  importId: ["{id}", "{id}:{branch}"],
  listing: { impossible: "Files are a repository's content." },
  lock: ({ repositoryId, branch }) => branchLock(repositoryId, branch),

  async find({ client, inputs }) {
    return !inputs.overwriteOnCreate && (await current(client, inputs)) ? idOf(inputs) : undefined;
  },

  async read({ client, id, state }) {
    const [, repositoryId = "", file = ""] = /^([^/]+)\/(.+)$/s.exec(id) ?? [];
    if (!isGuid(repositoryId))
      throw new Error("the id must have the form repositoryId/file or repositoryId/file:branch.");
    const address = { repositoryId, file, branch: state.branch || DEFAULT_BRANCH };
    const found = await current(client, address);
    return found && { ...address, ...found, commit: await lastChangeOf(client, { ...address, ...found }) };
  },

  async create({ client, inputs }) {
    const commitId = await requireCommitAt(client, inputs.repositoryId, branchRef(inputs.branch), "branch");
    const existing = inputs.overwriteOnCreate ? await contentOf(client, { ...inputs, commitId }) : undefined;
    if (existing !== inputs.content) {
      const comment = inputs.commitMessage || `Add ${inputs.file}`;
      await push(client, inputs, commitId, existing === undefined ? "add" : "edit", comment);
    }
    return idOf(inputs);
  },

  async update({ client, inputs, live, changed }) {
    // A try whose reply was lost has made the commit already.
    if (changed("content") && live.content === inputs.content) return;
    await push(client, inputs, live.commitId, "edit", inputs.commitMessage || `Update ${inputs.file}`);
  },

  async delete({ client, state, entries }) {
    if (!entries.release(keyOf(state))) return;
    const found = await current(client, state);
    if (found) await push(client, state, found.commitId, "delete", `Delete ${state.file}`);
  },
});

/** The branch's tip and the file's text there, if both exist. */
async function current(
  client: AzureDevOps,
  address: Pick<Inputs, "repositoryId" | "branch" | "file">,
): Promise<{ commitId: string; content: string } | undefined> {
  const commitId = await commitAt(client, address.repositoryId, branchRef(address.branch));
  if (!commitId) return undefined;
  const content = await contentOf(client, { ...address, commitId });
  return content === undefined ? undefined : { commitId, content };
}

/**
 * Commits on top of `tip`. If the branch has moved on, the failure is "stale" and the step starts again.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/git/resource_git_repository_file.go#L176
 */
function push(
  client: AzureDevOps,
  inputs: Inputs,
  tip: string,
  changeType: "add" | "edit" | "delete",
  comment: string,
): Promise<unknown> {
  const signature = (name?: string, email?: string): object | undefined =>
    name || email ? { name, email } : undefined;
  const newContent = changeType === "delete" ? undefined : { content: inputs.content, contentType: "rawText" };
  return client.git.post(path`${REPOSITORIES}/${inputs.repositoryId}/pushes`, {
    refUpdates: [{ name: branchRef(inputs.branch), oldObjectId: tip }],
    commits: [
      {
        comment,
        author: signature(inputs.authorName, inputs.authorEmail),
        committer: signature(inputs.committerName, inputs.committerEmail),
        changes: [{ changeType, item: { path: fromRoot(inputs.file) }, newContent }],
      },
    ],
  });
}
