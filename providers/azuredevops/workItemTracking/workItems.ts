import type { AzureDevOps } from "../../../clients/azuredevops";
import { ApiError, path, type Path } from "../../../clients/http";
import type { Values } from "../../core";

export interface WorkItem {
  id: number;
  rev: number;
  url: string;
  fields: Values;
  relations?: { rel: string; url: string }[];
}

export interface Operation {
  op: "add" | "replace" | "remove" | "test";
  path: string;
  value?: unknown;
}

const PARENT_LINK = "System.LinkTypes.Hierarchy-Reverse";

export const workItemsIn = (projectId: string | undefined): Path =>
  projectId ? path`/${projectId}/_apis/wit/workitems` : path`/_apis/wit/workitems`;

/** The vendor's not-found for a work item has the type key of a refusal, with status 404. */
export async function unlessMissing<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const isMissing = error.status === 404 && error.code === "WorkItemUnauthorizedAccessException";
    if (isMissing || error.kind === "notFound") return undefined;
    throw error;
  }
}

export function findWorkItem(
  client: AzureDevOps,
  projectId: string | undefined,
  id: string | number,
): Promise<WorkItem | undefined> {
  const query = { $expand: "all" };
  return unlessMissing(client.workItemTracking.get<WorkItem>(path`${workItemsIn(projectId)}/${id}`, { query }));
}

/** The ids of a project's work items that have this type and title. */
export async function workItemsTitled(
  client: AzureDevOps,
  { projectId, type, title }: { projectId: string; type: string; title: string },
): Promise<number[]> {
  const quoted = (text: string): string => `'${text.trim().replaceAll("'", "''")}'`;
  const query =
    "SELECT [System.Id] FROM WorkItems WHERE [System.TeamProject] = @project " +
    `AND [System.WorkItemType] = ${quoted(type)} AND [System.Title] = ${quoted(title)}`;
  const wiql = path`/${projectId}/_apis/wit/wiql`;
  const result = await client.workItemTracking.post<{ workItems: { id: number }[] }>(
    wiql,
    { query },
    { readsOnly: true },
  );
  return result.workItems.map(({ id }) => id);
}

/** The operations that give a work item this parent, or none. */
export async function reparenting(client: AzureDevOps, parentId?: number, live?: WorkItem): Promise<Operation[]> {
  if ((live?.fields["System.Parent"] ?? undefined) === parentId) return [];
  const operations: Operation[] = [];
  const index = live?.relations?.findIndex(({ rel }) => rel === PARENT_LINK) ?? -1;
  // A link is removed by its position, which holds only for the revision that was read.
  if (index >= 0)
    operations.push({ op: "test", path: "/rev", value: live?.rev }, { op: "remove", path: `/relations/${index}` });
  if (parentId === undefined) return operations;
  const parent = await findWorkItem(client, undefined, parentId);
  if (!parent) throw new Error(`parentId ${parentId} names no work item.`);
  return [...operations, { op: "add", path: "/relations/-", value: { rel: PARENT_LINK, url: parent.url } }];
}
