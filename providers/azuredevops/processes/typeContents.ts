// What goes with a work item type, or with a process, when it is deleted.
import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { workItemsOfType } from "../workItemTracking/workItems";
import { processPath, typeIn, typePath, typesIn, type TypeAddress, type WorkItemType } from "./requests";

/**
 * Enough to name in an error. A query with no limit fails when it matches very many.
 * https://github.com/nkdAgility/azure-devops-migration-tools/issues/1005
 */
const WORK_ITEMS_PER_PROJECT = 20;

/**
 * Deleting a custom type destroys its work items in every project, with no recycle bin. An inherited one keeps them.
 * https://learn.microsoft.com/en-us/azure/devops/organizations/settings/work/customize-process-work-item-type#destroy
 */
export async function doomedWorkItems(client: AzureDevOps, processId: string, id: string): Promise<string[]> {
  const type = await client.processes.get<WorkItemType>(typeIn(processId, id), { holding: "customization" });
  if (type.customization !== "custom") return [];
  const { projects = [] } = await client.processes.get<{ projects?: { id: string; name: string }[] }>(
    processPath(processId),
    { query: { $expand: "projects" }, holding: "typeId" },
  );
  const items: string[] = [];
  for (const project of projects) {
    const ids = await workItemsOfType(client, { projectId: project.id, type: type.name }, WORK_ITEMS_PER_PROJECT);
    items.push(...ids.map((item) => `work item ${item} of ${project.name}`));
  }
  return items;
}

/** The rules and fields that someone added to a type. A rule with no name is the service's, for a field's settings. */
export async function additionsTo(client: AzureDevOps, type: TypeAddress): Promise<string[]> {
  const rules = await client.processes.list<{ name?: string; customizationType: string }>(
    path`${typePath(type)}/rules`,
  );
  const fields = await client.processes.list<{ referenceName: string; customization: string }>(
    path`${typePath(type)}/fields`,
  );
  return [
    ...rules.filter((rule) => rule.name && rule.customizationType === "custom").map(({ name }) => `rule "${name}"`),
    ...fields
      .filter(({ customization, referenceName }) => customization === "custom" && /^Custom\./i.test(referenceName))
      .map(({ referenceName }) => `field ${referenceName}`),
  ];
}

/** The types that a process adds or changes. */
export async function customizedTypes(client: AzureDevOps, processId: string): Promise<string[]> {
  const types = await client.processes.list<WorkItemType>(typesIn(processId));
  return types.filter(({ customization }) => customization !== "system").map(({ name }) => `work item type "${name}"`);
}
