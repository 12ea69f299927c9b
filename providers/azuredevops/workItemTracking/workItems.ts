import { isProjectGone, type AzureDevOps } from "../../../clients/azuredevops";
import { ApiError, path, type Path } from "../../../clients/http";
import { precaution } from "../../../operation";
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

/** Unconfirmed: the vendor's not-found for a work item has the type key of a refusal, with status 404. */
const isMissing = (error: unknown): boolean =>
  error instanceof ApiError &&
  (error.kind === "notFound" || (error.status === 404 && error.code === "WorkItemUnauthorizedAccessException"));

export async function unlessMissing<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

export function findWorkItem(
  client: AzureDevOps,
  projectId: string | undefined,
  id: string | number,
): Promise<WorkItem | undefined> {
  const options = { query: { $expand: "all" }, holding: "fields" };
  return unlessMissing(client.workItemTracking.get<WorkItem>(path`${workItemsIn(projectId)}/${id}`, options));
}

/** Ids are unique in the organization, and an item keeps its own when it moves to another project. */
export async function followWorkItem(
  client: AzureDevOps,
  projectId: string,
  id: string,
): Promise<WorkItem | undefined> {
  return (await findWorkItem(client, projectId, id)) ?? precaution(() => findWorkItem(client, undefined, id));
}

/** Its fields name the project, but only its URL has the project's id. */
export const projectOf = ({ url }: WorkItem): string | undefined =>
  /\/([\da-f-]{36})\/_apis\/wit\/workItems\/\d+$/i.exec(url)?.[1];

export async function isRecycled(client: AzureDevOps, projectId: string, id: string): Promise<boolean> {
  try {
    return !!(await client.workItemTracking.get(path`/${projectId}/_apis/wit/recyclebin/${id}`, { holding: "id" }));
  } catch (error) {
    if (isMissing(error) && !isProjectGone(error)) return false;
    throw error;
  }
}

const quoted = (text: string): string => `'${text.trim().replaceAll("'", "''")}'`;

/** The ids of a project's work items that have this type and, if it is given, this title. */
export function workItemsOfType(
  client: AzureDevOps,
  { projectId, type, title }: { projectId: string; type: string; title?: string },
  limit?: number,
): Promise<number[]> {
  const titled = title === undefined ? "" : ` AND [System.Title] = ${quoted(title)}`;
  return workItemsWhere(client, projectId, `[System.WorkItemType] = ${quoted(type)}${titled}`, limit);
}

/** The ids of the work items that are directly in an area. */
export function workItemsInArea(
  client: AzureDevOps,
  projectId: string,
  areaPath: string,
  limit: number,
): Promise<number[]> {
  return workItemsWhere(client, projectId, `[System.AreaPath] = ${quoted(areaPath)}`, limit);
}

async function workItemsWhere(
  client: AzureDevOps,
  projectId: string,
  condition: string,
  limit?: number,
): Promise<number[]> {
  const query = `SELECT [System.Id] FROM WorkItems WHERE [System.TeamProject] = @project AND ${condition}`;
  const options = { query: { $top: limit }, readsOnly: true, holding: "workItems" };
  const wiql = path`/${projectId}/_apis/wit/wiql`;
  const result = await client.workItemTracking.post<{ workItems: { id: number }[] }>(wiql, { query }, options);
  return result.workItems.map(({ id }) => id);
}

/** The operations that give a work item this parent, or none. */
export async function reparenting(client: AzureDevOps, parentId?: number, live?: WorkItem): Promise<Operation[]> {
  if ((live?.fields["System.Parent"] ?? undefined) === parentId) return [];
  const operations: Operation[] = [];
  const index = live?.relations?.findIndex(({ rel }) => rel === PARENT_LINK) ?? -1;
  // A link is removed by its position, which holds only for the revision that was read.
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/wit/7.1/httpExamples/workItems/PATCH__wit_workitems__taskId_5.json#L12
  if (index >= 0)
    operations.push({ op: "test", path: "/rev", value: live?.rev }, { op: "remove", path: `/relations/${index}` });
  if (parentId === undefined) return operations;
  const parent = await findWorkItem(client, undefined, parentId);
  if (!parent) throw new Error(`parentId ${parentId} names no work item.`);
  return [...operations, { op: "add", path: "/relations/-", value: { rel: PARENT_LINK, url: parent.url } }];
}
