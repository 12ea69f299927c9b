import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { REPOSITORIES } from "./repositories";

interface Signature {
  name?: string;
  email?: string;
}

export interface Commit {
  commitId: string;
  comment: string;
  commentTruncated?: boolean;
  author: Signature;
  committer: Signature;
}

/** A file as it is in one commit. */
export interface FileVersion {
  repositoryId: string;
  file: string;
  commitId: string;
}

export const fromRoot = (file: string): string => file.replace(/^\/?/, "/");

/** The file's text, or `undefined` when the commit has no such file. */
export async function contentOf(client: AzureDevOps, version: FileVersion): Promise<string | undefined> {
  const { repositoryId, file, commitId } = version;
  const query = {
    path: fromRoot(file),
    includeContent: true,
    $format: "json",
    "versionDescriptor.version": commitId,
    "versionDescriptor.versionType": "commit",
  };
  const items = path`${REPOSITORIES}/${repositoryId}/items`;
  const item = await client.git.find<{ content?: string; isFolder?: boolean }>(items, { query });
  if (item?.isFolder) throw new Error(`file: ${file} is a folder.`);
  return item && (item.content ?? "");
}

/**
 * The last commit that changed the file. An item's own `commitId` only says which commit was read.
 * https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/git/7.1/git.json#L12348
 */
export async function lastChangeOf(client: AzureDevOps, version: FileVersion): Promise<Commit | undefined> {
  const commits = path`${REPOSITORIES}/${version.repositoryId}/commits`;
  const query = {
    "searchCriteria.itemPath": fromRoot(version.file),
    "searchCriteria.itemVersion.version": version.commitId,
    "searchCriteria.itemVersion.versionType": "commit",
    "searchCriteria.$top": 1,
  };
  const [last] = (await client.git.get<{ value: Commit[] }>(commits, { query, holding: "value" })).value;
  return last?.commentTruncated ? client.git.get<Commit>(path`${commits}/${last.commitId}`) : last;
}
