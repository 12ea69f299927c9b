import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, poll, unless, type Path } from "../../../clients/http";
import { GROUPS } from "./groups";
import type { RosterChanges } from "./roster";

const MEMBERSHIPS = path`/_apis/graph/memberships`;

/** The descriptors of a group's direct members, or `undefined` when the group is gone. */
export async function membersOf(client: AzureDevOps, group: string): Promise<string[] | undefined> {
  const listing = client.graph.list<{ memberDescriptor: string }>(path`${MEMBERSHIPS}/${group}`, {
    direction: "down",
    depth: 1,
  });
  const members = (await unless("notFound", listing))?.map(({ memberDescriptor }) => memberDescriptor);
  if (members?.length !== 0) return members;
  // A deleted group stays readable, with nobody in it.
  const found = await client.graph.find<{ isDeleted?: boolean }>(path`${GROUPS}/${group}`);
  return found && !found.isDeleted ? [] : undefined;
}

/** Adds before it removes, so that a caller who hands a group over keeps the right to finish. */
export async function changeMembers(
  client: AzureDevOps,
  group: string,
  { add = [], remove }: RosterChanges,
): Promise<void> {
  const membership = (member: string): Path => path`${MEMBERSHIPS}/${member}/${group}`;
  for (const member of add) await client.graph.put(membership(member));
  for (const member of remove) await unless("notFound", client.graph.delete(membership(member)));
  if (remove.length === 0) return;
  // The core waits only for what a program declares, which these no longer are.
  await poll("the members to leave the group", async () => {
    const members = await membersOf(client, group);
    return !members?.some((member) => remove.includes(member));
  });
}
