// Nova shows and sets a server's security groups across all its ports. A port that the program gave may have its own.
// https://github.com/openstack/nova/blob/00a030403f/nova/network/security_group_api.py#L619
import { ignoreErrors, path } from "../../../../clients/http";
import type { Document, Region } from "../../../../clients/openstack";
import { isUuid } from "../nova";
import type { Instance } from "./fields";
import { act } from "./server";

export const hasGivenPorts = ({ networks }: Partial<Instance>): boolean => !!networks?.some(({ port }) => port);

const groupsOn = (client: Region, id: string): Promise<Document[]> =>
  client.service("compute").list(path`/servers/${id}/os-security-groups`, "security_groups");

/** The word that a list has for a group: its id or its name. */
const wordFor = ({ id, name }: Document, words: string[] = []): string | undefined =>
  words.find((word) => word === id || word === name);

/** Each group once, by its id if that is how it was given. */
export async function securityGroupsOf(client: Region, server: Document, state: Partial<Instance>): Promise<unknown[]> {
  const given = state.securityGroups;
  const groups = given?.some(isUuid)
    ? await groupsOn(client, String(server.id))
    : ((server.security_groups ?? []) as Document[]);
  const showsOthers = !given || !hasGivenPorts(state);
  return [...new Set(groups.flatMap((group) => wordFor(group, given) ?? (showsOthers ? group.name : [])))];
}

/** Adds before it removes, so that traffic which both sets allow is never cut. */
export async function writeSecurityGroups(
  client: Region,
  id: string,
  inputs: Instance,
  prior?: string[],
): Promise<void> {
  const wanted = inputs.securityGroups;
  if (!wanted) return;
  const groups = await groupsOn(client, id);
  for (const name of new Set(wanted)) {
    if (!groups.some((group) => wordFor(group, [name]))) await act(client, id, "addSecurityGroup", { name });
  }
  const stale = groups.filter((group) => !wordFor(group, wanted) && (!hasGivenPorts(inputs) || wordFor(group, prior)));
  for (const name of new Set(stale.map((group) => group.id))) {
    await ignoreErrors("notFound", act(client, id, "removeSecurityGroup", { name }));
  }
}
