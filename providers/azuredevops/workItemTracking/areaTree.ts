// An area keeps its id when it, or one above it, is renamed or moved. The API writes by path only, so each write looks that up.
import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";

export interface AreaNode {
  id: number;
  name: string;
  structureType: string;
  /** In the form `\Project\Area\Web`. */
  path: string;
  children?: AreaNode[];
}

const nodesPath = (projectId: string): Path => path`/${projectId}/_apis/wit/classificationnodes`;

/** The names that lead to it from the root. */
export const namesOf = (node: AreaNode): string[] => node.path.split("\\").slice(3);

/** Its path as work items and teams have it: `Project\Web`. */
export const areaPathOf = (node: AreaNode): string => [node.path.split("\\")[1], ...namesOf(node)].join("\\");

/** The names go as one encoded segment, as Microsoft's Go client sends them. */
export function addressOf(projectId: string, names: string[]): Path {
  const root = path`${nodesPath(projectId)}/areas`;
  return names.length > 0 ? path`${root}/${names.join("/")}` : root;
}

export function areaAt(client: AzureDevOps, projectId: string, names: string[]): Promise<AreaNode | undefined> {
  // A missing area is VS402485. Unconfirmed: it comes as a 404 with a not-found type key.
  // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/workitemtracking/utils/classification.go#L99
  return client.workItemTracking.find<AreaNode>(addressOf(projectId, names), { holding: "id" });
}

/** The levels that the service allows below the root. */
const MAX_DEPTH = 14;

/** Every area of a project but its root. */
export async function allAreas(client: AzureDevOps, projectId: string): Promise<AreaNode[]> {
  const below = ({ children = [] }: AreaNode): AreaNode[] => children.flatMap((child) => [child, ...below(child)]);
  const options = { query: { $depth: MAX_DEPTH }, holding: "id" };
  return below(await client.workItemTracking.get<AreaNode>(addressOf(projectId, []), options));
}

/** With `depth`, it has its `children`. */
export async function findArea(
  client: AzureDevOps,
  projectId: string,
  id: string | number,
  depth?: number,
): Promise<AreaNode | undefined> {
  const options = { query: { ids: id, $depth: depth }, holding: "value" };
  const reply = await client.workItemTracking.find<{ value: AreaNode[] }>(nodesPath(projectId), options);
  if (!reply) return undefined;
  const node = reply.value.find((one) => one.id === Number(id));
  if (!node) throw new Error(`the server answered a read of the area ${id} without it.`);
  // Unconfirmed: iterations draw on the same ids, and an area may have the path that an iteration has.
  if (node.structureType !== "area") throw new Error(`${id} is the id of an iteration, not of an area.`);
  return node;
}

/** The names that lead from the root to the area that `parentAreaId` names. */
export async function namesOfParent(
  client: AzureDevOps,
  { projectId, parentAreaId }: { projectId: string; parentAreaId?: number },
): Promise<string[]> {
  if (!parentAreaId) return [];
  const parent = await findArea(client, projectId, parentAreaId);
  if (!parent) throw new Error(`parentAreaId ${parentAreaId} names no area of the project.`);
  return namesOf(parent);
}
