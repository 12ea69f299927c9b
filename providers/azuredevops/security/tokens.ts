// The tokens by which security namespaces know things. Those that take requests are `undefined` for what is not there.
import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { readDefinition } from "../build/definitions";
import { sameName, segmentsOf } from "../names";

interface TreeItem {
  id: string;
  name: string;
  children?: TreeItem[];
}

const joined = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join("/");

export const projectToken = (projectId: string): string => `$PROJECT:vstfs:///Classification/TeamProject/${projectId}`;

export const serviceHooksToken = (projectId?: string): string => joined("PublisherSecurity", projectId);

export const taggingToken = (projectId?: string): string => (projectId ? `/${projectId}` : "");

export const processToken = (...ids: (string | undefined)[]): string =>
  `${["$PROCESS", ...ids].filter(Boolean).join(":")}:`;

/** `ref` is a full name, such as `refs/heads/main`. Tokens ignore case and refs do not, so its own part is hex. */
export function gitToken(projectId: string, repositoryId?: string, ref = ""): string {
  const parts = ref.split("/").map((part, place) => (place < 2 ? part : Buffer.from(part, "utf16le").toString("hex")));
  return joined("repoV2", projectId, repositoryId, ...parts);
}

export const buildFolderToken = (projectId: string, folder?: string): string =>
  joined(projectId, ...segmentsOf(folder));

export async function buildDefinitionToken(
  client: AzureDevOps,
  projectId: string,
  id: string,
): Promise<string | undefined> {
  const found = await readDefinition(client, projectId, id);
  return found && `${buildFolderToken(projectId, found.path)}/${found.id}`;
}

/** Names every node from the root down. */
export async function nodeToken(
  client: AzureDevOps,
  projectId: string,
  tree: "areas" | "iterations",
  below?: string,
): Promise<string | undefined> {
  const root = path`/${projectId}/_apis/wit/classificationnodes/${tree}`;
  const names = segmentsOf(below);
  const levels = [root, ...names.map((_, last) => path`${root}/${names.slice(0, last + 1).join("/")}`)];
  const nodes = await Promise.all(levels.map((level) => client.workItemTracking.find<{ identifier: string }>(level)));
  if (nodes.includes(undefined)) return undefined;
  return nodes.map((node) => `vstfs:///Classification/Node/${node?.identifier}`).join(":");
}

/** With a path, names Shared Queries and each item below it. A step may be a name or an id. */
export async function queryToken(client: AzureDevOps, projectId: string, below?: string): Promise<string | undefined> {
  if (!below) return `$/${projectId}`;
  const open = (item: string): Promise<TreeItem | undefined> =>
    client.workItemTracking.find(path`/${projectId}/_apis/wit/queries/${item}`, { query: { $depth: 1 } });
  let item = await open("Shared Queries");
  const ids = [item?.id];
  for (const step of segmentsOf(below)) {
    const child = item?.children?.find(({ id, name }) => sameName(id, step) || sameName(name, step));
    item = child && (await open(child.id));
    ids.push(item?.id);
  }
  return item && joined("$", projectId, ...ids);
}
