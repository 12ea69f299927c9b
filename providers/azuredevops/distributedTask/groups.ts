import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import { pick, type Values } from "../../core";
import { sameName } from "../names";
import { projectReferences, type ProjectReference } from "../sharing";
import type { WireVariables } from "./variables";

export interface Group {
  id: number;
  name: string;
  description?: string;
  type: string;
  providerData?: object;
  variables: WireVariables;
  variableGroupProjectReferences?: ProjectReference[] | null;
}

/** Writes go to the organization, and reads to a project. */
export const GROUPS = path`/_apis/distributedtask/variablegroups`;
const groupsIn = (projectId: string): Path => path`/${projectId}${GROUPS}`;

/** A write replaces all of a group's variables and has no guard, so the group and its variables take turns. */
export const groupLock = (id: string): string => `variable group ${id}`;

export function readGroup(client: AzureDevOps, projectId: string, id: string): Promise<Group | undefined> {
  return client.distributedTask.findOrNull<Group>(path`${groupsIn(projectId)}/${id}`);
}

export async function findGroup(client: AzureDevOps, projectId: string, name: string): Promise<Group | undefined> {
  // The filter takes `*` for a wildcard.
  const groups = await client.distributedTask.list<Group>(groupsIn(projectId), { groupName: name });
  return groups.find((group) => sameName(group.name, name));
}

/** The body of a create or an update, which replaces the whole group. */
export function groupParameters(projectId: string, group: Values, live?: Group): Values {
  return {
    ...pick(group, "name", "description", "providerData", "variables"),
    type: group.type ?? "Vsts",
    variableGroupProjectReferences: projectReferences(projectId, group, live?.variableGroupProjectReferences),
  };
}
