import type { AzureDevOps } from "../../../clients/azuredevops";
import { ApiError, path, type Path } from "../../../clients/http";
import { pollUpTo, precaution } from "../../../operation";
import { pick, type Values } from "../../core";
import { sameName } from "../names";
import { sharedFromElsewhere, type ListedProject } from "../pipelines/listInProject";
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

type ListedGroup = Pick<Group, "id" | "name" | "variableGroupProjectReferences">;

const WRITES = 3;
/**
 * Reads lag behind writes. About six seconds.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/taskagent/resource_variable_group.go#L300
 */
const LOOKS_AFTER_EACH = 10;

/** Writes go to the organization, and reads to a project. */
export const GROUPS = path`/_apis/distributedtask/variablegroups`;
const groupsIn = (projectId: string): Path => path`/${projectId}${GROUPS}`;

/**
 * A write replaces all of a group's variables and has no guard, so the group and its variables take turns.
 * https://github.com/microsoft/terraform-provider-azuredevops/issues/1503
 */
export const groupLock = (id: string): string => `variable group ${id}`;

/** A variable has one key, whether a `VariableGroup` or a `VariableGroupVariable` declares it. */
export const variableKey = (groupId: string, name: string): string => `variable ${groupId} ${name.toLowerCase()}`;

/** A group that is gone reads as a 200 with no object: https://github.com/microsoft/terraform-provider-azuredevops/pull/359 */
export async function readGroup(client: AzureDevOps, projectId: string, id: string): Promise<Group | undefined> {
  // A reply that lacks `variables` is refused. If we took it for an empty group, the next write would erase them all.
  const options = { expect: "jsonOrNothing", holding: "variables" } as const;
  return (await client.distributedTask.find<Group | null>(path`${groupsIn(projectId)}/${id}`, options)) ?? undefined;
}

export async function findGroup(client: AzureDevOps, projectId: string, name: string): Promise<Group | undefined> {
  // The filter takes `*` for a wildcard.
  const groups = await client.distributedTask.list<Group>(groupsIn(projectId), { groupName: name });
  return groups.find((group) => sameName(group.name, name));
}

export const groupsOf = ({ client, projectId, once }: ListedProject): Promise<ListedGroup[]> =>
  once(`variable groups of ${projectId}`, async () => {
    const groups = await client.distributedTask.list<Group>(groupsIn(projectId));
    // The walk keeps this reply to its end, and has no use for the variables.
    return groups.map(({ id, name, variableGroupProjectReferences }) => ({ id, name, variableGroupProjectReferences }));
  });

export const groupSharedFromElsewhere = (project: ListedProject, group: ListedGroup): Promise<string | undefined> =>
  sharedFromElsewhere(project, `variable group ${group.id}`, group.variableGroupProjectReferences);

/** Unconfirmed: a DELETE of a group that is gone gives 500. So after one, a read decides whether to try again. */
export async function deleteGroup(client: AzureDevOps, projectId: string, id: string): Promise<void> {
  try {
    await client.distributedTask.delete(path`${GROUPS}/${id}`, { query: { projectIds: projectId }, idempotent: false });
  } catch (error) {
    const isGone = async (): Promise<boolean> => !(await readGroup(client, projectId, id));
    if (!(error instanceof ApiError && error.status === 500 && (await precaution(isGone)))) throw error;
  }
}

/** The body of a create or an update, which replaces the whole group. */
export function groupParameters(projectId: string, group: Values, live?: Group): Values {
  return {
    ...pick(group, "name", "description", "providerData", "variables"),
    type: group.type ?? "Vsts",
    variableGroupProjectReferences: projectReferences(projectId, group, live?.variableGroupProjectReferences),
  };
}

export interface GroupEdit {
  /** Such as "the variable x". */
  what: string;
  /** The group to save in place of this one. */
  apply(live: Group): Values | Promise<Values>;
  isShown(live: Group): boolean;
}

/**
 * Saves a change to a group. A writer on another machine can erase it with an older copy of the group, so it is made
 * again on a new read until it shows: https://github.com/microsoft/terraform-provider-azuredevops/issues/1503
 */
export async function editGroup(client: AzureDevOps, projectId: string, group: Group, edit: GroupEdit): Promise<void> {
  const id = String(group.id);
  let live = group;
  const isShown = async (): Promise<boolean> => {
    const latest = await readGroup(client, projectId, id);
    live = latest ?? live;
    return !latest || edit.isShown(latest);
  };
  for (let writes = 0; writes < WRITES; writes++) {
    const body = groupParameters(projectId, await edit.apply(live), live);
    // Sent again later, this body could erase another writer's change. So a retry begins with a new read.
    await client.distributedTask.put(path`${GROUPS}/${id}`, body, { idempotent: false });
    const shown = await precaution(
      async () => !!(await pollUpTo(LOOKS_AFTER_EACH, `reads to show ${edit.what}`, isShown)),
    );
    if (shown !== false) return;
  }
  throw new Error(
    `the server accepted ${edit.what} ${WRITES} times, but does not show it. Check that nothing else writes to the group.`,
  );
}
