// For the services that publish no wording for "not found", whose 404 cannot be told from a gateway's.
import { ignoreErrors } from "../http";
import type { HarnessClient } from "./client";
import type { Scope } from "./collection";
import { organizations, projects } from "./routes";

/** The object's own list, where a read of it was answered with a 404. That may be missing only if its parent is too. */
export async function confirmingList<Item>(
  what: string,
  list: Promise<Item[]>,
  parentExists: () => Promise<boolean>,
): Promise<Item[]> {
  const items = await ignoreErrors("notFound", list);
  if (items || !(await parentExists())) return items ?? [];
  throw new Error(`Harness says not found of the ${what}, and of the list that would hold it. Check the endpoint.`);
}

export async function scopeExists(client: HarnessClient, { orgId, projectId }: Scope): Promise<boolean> {
  if (projectId) return !!(await client.collection(projects).find({ orgId, identifier: projectId }));
  return !orgId || !!(await client.collection(organizations).find({ identifier: orgId }));
}
