// The tokens by which security namespaces know things. Those that take requests are `undefined` for what is not there.
// https://learn.microsoft.com/en-us/azure/devops/organizations/security/namespace-reference
import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import { readDefinition } from "../build/definitions";
import { sameName, segmentsOf } from "../names";
import { NamespaceId } from "./namespaces";

interface TreeItem {
  id: string;
  name: string;
  children?: TreeItem[];
}

interface TreeNode {
  identifier: string;
  name: string;
  children?: TreeNode[];
}

export type Tree = "areas" | "iterations";

const rootOf = (projectId: string, tree: Tree): Path => path`/${projectId}/_apis/wit/classificationnodes/${tree}`;

const joined = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join("/");

/** In these namespaces a token names a thing's ancestors too, so it changes when the thing is moved. */
const TREES: string[] = [NamespaceId.area, NamespaceId.iteration, NamespaceId.queries];

/** The levels that the service allows below the root. */
const MAX_NODE_DEPTH = 14;
const WHOLE_TREE = { query: { $depth: MAX_NODE_DEPTH }, holding: "identifier" };

const nodePart = ({ identifier }: TreeNode): string => `vstfs:///Classification/Node/${identifier}`;

export const lastPartOf = (token: string): string => segmentsOf(token).at(-1) ?? "";

/** Names what a token stands for, the same way however the token is spelt and wherever the thing is moved. */
export function thingOf(namespaceId: string, token: string, isFolder = false): string {
  const [namespace, whole] = [namespaceId.toLowerCase(), token.replace(/[/:\\]$/, "").toLowerCase()];
  if (TREES.includes(namespace)) return `${namespace} ${lastPartOf(whole)}`;
  const isPipeline = namespace === NamespaceId.build && !isFolder && /\/\d+$/.test(whole);
  return `${namespace} ${isPipeline ? joined(segmentsOf(whole)[0], lastPartOf(whole)) : whole}`;
}

export const projectToken = (projectId: string): string => `$PROJECT:vstfs:///Classification/TeamProject/${projectId}`;

export const serviceHooksToken = (projectId?: string): string => joined("PublisherSecurity", projectId);

export const taggingToken = (projectId?: string): string => (projectId ? `/${projectId}` : "");

export const processToken = (...ids: (string | undefined)[]): string =>
  `${["$PROCESS", ...ids].filter(Boolean).join(":")}:`;

// `ref` is a full name, such as `refs/heads/main`. Tokens ignore case and refs do not, so the branch's name is in hex:
// https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/permissions/resource_git_permissions.go#L136
export function gitToken(projectId: string, repositoryId?: string, ref = ""): string {
  const parts = ref.split("/").map((part, index) => (index < 2 ? part : Buffer.from(part, "utf16le").toString("hex")));
  return joined("repoV2", projectId, repositoryId, ...parts);
}

/** The branch that the parts of a token after the repository name, if they name one. */
export function branchIn([refs, heads, ...parts]: string[]): string | undefined {
  const isBranch =
    refs === "refs" && heads === "heads" && parts.length > 0 && parts.every((part) => /^([0-9a-f]{4})+$/.test(part));
  return isBranch ? parts.map((part) => Buffer.from(part, "hex").toString("utf16le")).join("/") : undefined;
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
  tree: Tree,
  below?: string,
): Promise<string | undefined> {
  const root = rootOf(projectId, tree);
  const names = segmentsOf(below);
  const levels = [root, ...names.map((_, last) => path`${root}/${names.slice(0, last + 1).join("/")}`)];
  const nodes = await Promise.all(
    levels.map((level) => client.workItemTracking.find<TreeNode>(level, { holding: "identifier" })),
  );
  if (nodes.includes(undefined)) return undefined;
  return nodes.map((node) => nodePart(node as TreeNode)).join(":");
}

/** The path of each node of a tree, by its token. The root comes first, and its path is empty. */
export async function nodePaths(client: AzureDevOps, projectId: string, tree: Tree): Promise<Map<string, string>> {
  const from = ({ children = [] }: TreeNode, token: string, at: string): [string, string][] => [
    [token, at],
    ...children.flatMap((child) => from(child, `${token}:${nodePart(child)}`, `${at}/${child.name}`)),
  ];
  const root = await client.workItemTracking.get<TreeNode>(rootOf(projectId, tree), WHOLE_TREE);
  return new Map(from(root, nodePart(root), ""));
}

/** Where a node is now. The API finds none by its identifier, so the whole tree is read. */
export async function nodePath(
  client: AzureDevOps,
  projectId: string,
  tree: Tree,
  identifier: string,
): Promise<string | undefined> {
  const root = await client.workItemTracking.find<TreeNode>(rootOf(projectId, tree), WHOLE_TREE);
  const below = ({ children = [] }: TreeNode, at: string): string[] =>
    children.flatMap((child) =>
      sameName(child.identifier, identifier) ? `${at}/${child.name}` : below(child, `${at}/${child.name}`),
    );
  return root && below(root, "")[0];
}

/** Where a query or folder is now, if that is below Shared Queries. */
export async function queryPath(client: AzureDevOps, projectId: string, id: string): Promise<string | undefined> {
  const where = path`/${projectId}/_apis/wit/queries/${id}`;
  const item = await client.workItemTracking.find<{ path: string; isPublic?: boolean }>(where, { holding: "path" });
  return item?.isPublic ? `/${segmentsOf(item.path).slice(1).join("/")}` : undefined;
}

/** With a path, names Shared Queries and each item below it. A step may be a name or an id. */
export async function queryToken(client: AzureDevOps, projectId: string, below?: string): Promise<string | undefined> {
  if (!below) return `$/${projectId}`;
  const open = (item: string): Promise<TreeItem | undefined> =>
    client.workItemTracking.find(path`/${projectId}/_apis/wit/queries/${item}`, {
      query: { $depth: 1 },
      holding: "id",
    });
  let item = await open("Shared Queries");
  const ids = [item?.id];
  for (const step of segmentsOf(below)) {
    const child = item?.children?.find(({ id, name }) => sameName(id, step) || sameName(name, step));
    item = child && (await open(child.id));
    ids.push(item?.id);
  }
  return item && joined("$", projectId, ...ids);
}
