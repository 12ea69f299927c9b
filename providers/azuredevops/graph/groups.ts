import { AS_JSON_PATCH, type AzureDevOps } from "../../../clients/azuredevops";
import { memoPerClient } from "../../../operation";
import { path } from "../../../clients/http";
import { SharedListings } from "../sharedListings";
import { descriptorOf, type Subject } from "./subjects";

export const GROUPS = path`/_apis/graph/groups`;

/** The id of the project that a group belongs to, if it belongs to one. */
export const projectOf = ({ domain = "" }: Subject): string | undefined =>
  /^vstfs:\/\/\/Classification\/TeamProject\/(.+)$/i.exec(domain)?.[1];

const scopeDescriptors = memoPerClient<string>();

/** A project keeps its descriptor until it is deleted. */
export const forgetScopes = (client: AzureDevOps): void => scopeDescriptors(client).clear();

/** `field` names the input that gave the id. */
export async function scopeDescriptorOf(client: AzureDevOps, field: string, id?: string): Promise<string | undefined> {
  if (!id) return undefined;
  return scopeDescriptors(client).get(`${field} ${id}`, async () => {
    const descriptor = await descriptorOf(client, id);
    if (!descriptor) throw new Error(`${field}: no project has the id ${id}.`);
    return descriptor;
  });
}

export const groupListings = new SharedListings<Subject>({ noun: "group", idOf: ({ descriptor }) => descriptor });

/** A deleted group stays readable, and gives `undefined` here. */
export async function readGroup(client: AzureDevOps, descriptor: string): Promise<Subject | undefined> {
  const found = await client.graph.find<Subject>(path`${GROUPS}/${descriptor}`, { holding: "descriptor" });
  return found?.isDeleted ? undefined : found;
}

export async function editGroup(
  client: AzureDevOps,
  descriptor: string,
  values: Record<string, string>,
): Promise<void> {
  const operations = Object.entries(values).map(([name, value]) => ({ op: "replace", path: `/${name}`, value }));
  if (operations.length > 0) await client.graph.patch(path`${GROUPS}/${descriptor}`, operations, AS_JSON_PATCH);
}

/** The groups of a project, or else those of the organization itself. */
export async function groupsIn(client: AzureDevOps, projectId?: string, field = "projectId"): Promise<Subject[]> {
  const scopeDescriptor = await scopeDescriptorOf(client, field, projectId);
  // A listing holds groups of other scopes too, which may have the same names.
  const groups = await client.graph.list<Subject>(GROUPS, { scopeDescriptor });
  return groups.filter((group) => isInScope(group, projectId));
}

export const isInScope = (group: Subject, projectId: string | undefined): boolean =>
  !group.isDeleted && projectOf(group)?.toLowerCase() === (projectId || undefined)?.toLowerCase();
