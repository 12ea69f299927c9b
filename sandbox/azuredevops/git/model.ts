import { z } from "zod";
import { sha1 } from "../../core/digests";
import type { Call } from "../kit/call";
import { ApiError } from "../kit/errors";
import { rowsWhere, table, type Organization } from "../kit/organization";
import { findProject, projectNotFound, projectReference } from "../kit/projects";
import { nonBlank, sameName } from "../kit/schema";

export interface Signature {
  name: string;
  email: string;
  date: string;
}

export interface Commit {
  parents: string[];
  comment: string;
  author: Signature;
  committer: Signature;
  /** The whole tree: base64 content by path. */
  files: Record<string, string>;
}

export interface Repository {
  id: string;
  projectId: string;
  name: string;
  defaultBranch?: string;
  isDisabled: boolean;
  parentId?: string;
  /** Commit ids by full ref name. */
  refs: Record<string, string>;
  commits: Record<string, Commit>;
}

export const repositories = table<Repository>("repositories");

export const NO_OBJECT = "0".repeat(40);

export const filePath = nonBlank.transform((path) => path.replace(/^\/?/, "/"));

export const objectId = z
  .string()
  .regex(/^[0-9a-f]{40}$/i, "must be 40 hexadecimal digits")
  .toLowerCase();

export const refName = z
  .string()
  .regex(/^refs\/[^/]+\/./, "must be a full ref name, such as refs/heads/main")
  .refine((name) => !/[ ~^:?*[\\\p{Cc}]|\.\.|\/[/.]|@\{|[/.]$|\.lock$/u.test(name), "is not a valid Git ref name");

/** The repository that the URL names: by id anywhere, or by name within a project. A disabled one looks missing. */
export function repositoryOf(call: Call, { evenDisabled = false } = {}): Repository {
  const wanted = call.param("repositoryId");
  const project = call.has("project") ? call.project() : undefined;
  const [repository] = rowsWhere(repositories(call.org), ({ id, name, projectId }) =>
    project ? projectId === project.id && (sameName(id, wanted) || sameName(name, wanted)) : sameName(id, wanted),
  );
  if (!repository || (repository.isDisabled && !evenDisabled)) throw repositoryNotFound(wanted);
  return repository;
}

export function repositoryNotFound(idOrName: string): ApiError {
  const message = `TF401019: The Git repository with name or identifier ${idOrName} does not exist.`;
  return new ApiError(404, "GitRepositoryNotFoundException", message);
}

/** Returns the commit's id, which follows from its content but is not the id that Git would give it. */
export function addCommit(repository: Repository, commit: Commit): string {
  const id = sha1(JSON.stringify(commit));
  repository.commits[id] = commit;
  return id;
}

export function repositoryUrl(org: Organization, { projectId, id }: Repository): string {
  return `${org.url}/${projectId}/_apis/git/repositories/${id}`;
}

export function presentRepository(org: Organization, repository: Repository): object {
  const { id, name, projectId, defaultBranch, isDisabled, parentId, commits } = repository;
  const project = findProject(org, projectId);
  if (!project) throw projectNotFound(projectId);
  const webUrl = `${org.url}/${encodeURIComponent(project.name)}/_git/${encodeURIComponent(name)}`;
  const blobs = new Set(Object.values(commits).flatMap(({ files }) => Object.values(files)));
  return {
    id,
    name,
    url: repositoryUrl(org, repository),
    project: projectReference(org, project),
    defaultBranch,
    size: [...blobs].reduce((bytes, blob) => bytes + Buffer.byteLength(blob, "base64"), 0),
    remoteUrl: webUrl,
    sshUrl: `git@ssh.sandbox.invalid:v3/${[org.name, project.name, name].map(encodeURIComponent).join("/")}`,
    webUrl,
    isDisabled,
    isFork: parentId === undefined ? undefined : true,
    isInMaintenance: false,
  };
}
