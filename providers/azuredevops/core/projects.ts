import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import type { ImportParts } from "../../core";
import { isGuid } from "../fields";
import { sameName } from "../names";

export interface Project {
  id: string;
  name: string;
  state: "new" | "createPending" | "wellFormed" | "deleting" | "deleted";
  capabilities?: { processTemplate?: { templateTypeId?: string } };
}

interface Process {
  id: string;
  name: string;
  isDefault: boolean;
}

export const PROJECTS = path`/_apis/projects`;
const PROCESSES = path`/_apis/process/processes`;

export const projectPath = (idOrName: string): Path => path`${PROJECTS}/${idOrName}`;

export async function findProject(client: AzureDevOps, idOrName: string): Promise<Project | undefined> {
  const project = await client.core.find<Project>(projectPath(idOrName), { query: { includeCapabilities: true } });
  return project?.state === "deleted" ? undefined : project;
}

export async function projectIdOf(client: AzureDevOps, idOrName: string): Promise<string | undefined> {
  return isGuid(idOrName) ? idOrName : (await findProject(client, idOrName))?.id;
}

/** Either may be an id or a name. A name that no project has matches nothing. */
export async function isSameProject(client: AzureDevOps, one: string, other: string): Promise<boolean> {
  const [oneId, otherId] = await Promise.all([projectIdOf(client, one), projectIdOf(client, other)]);
  return oneId !== undefined && sameName(oneId, otherId);
}

/** A `locate` for import ids whose `projectId` may be the project's name. */
export async function locateInProject(context: {
  client: AzureDevOps;
  parts: ImportParts;
}): Promise<ImportParts | undefined> {
  const { client, parts } = context;
  const projectId = await projectIdOf(client, parts.projectId as string);
  return projectId === undefined ? undefined : { ...parts, projectId };
}

/** The process of this name, or the organization's default one when the name is blank. */
export async function processNamed(client: AzureDevOps, name: string): Promise<Process> {
  const processes = await client.core.list<Process>(PROCESSES);
  const found = processes.find((process) => (name.trim() ? sameName(process.name, name.trim()) : process.isDefault));
  if (found) return found;
  const choices = processes.map((process) => process.name).join(", ");
  throw new Error(
    `workItemTemplate ${JSON.stringify(name)} is not a process of this organization, which has ${choices}.`,
  );
}

export async function processOf(client: AzureDevOps, project: Project): Promise<Process> {
  const id = project.capabilities?.processTemplate?.templateTypeId;
  return id ? client.core.get<Process>(path`${PROCESSES}/${id}`) : processNamed(client, "");
}
