import type { AzureDevOps } from "../../../clients/azuredevops";
import { confirmWrite } from "../../../operation";
import { ignoreErrors, path, type Path } from "../../../clients/http";
import { isGuid } from "../fields";
import { identitiesBy } from "../identities/identities";
import { sameName } from "../names";
import { GROUPS } from "./groups";
import { LongLists, type Listing } from "./longLists";
import type { RosterChanges } from "./roster";
import { sideBySide } from "./sideBySide";

const MEMBERSHIPS = path`/_apis/graph/memberships`;
/** The graph takes a request for each person. For more than this, the identity API is asked. */
const MOST_ONE_BY_ONE = 20;

/** The keys of a group's members. `group` is its descriptor or, for a team, may be its id. */
export const memberKeys =
  (group: string) =>
  (member: string): string =>
    `member ${isGuid(group) ? group.toLowerCase() : group} ${member}`;

/** The descriptors of a group's direct members, or `undefined` when the group is gone. */
export async function membersOf(client: AzureDevOps, group: string): Promise<string[] | undefined> {
  const listing = client.graph.list<{ memberDescriptor: string }>(path`${MEMBERSHIPS}/${group}`, {
    direction: "down",
    depth: 1,
  });
  const members = (await ignoreErrors("notFound", listing))?.map(({ memberDescriptor }) => memberDescriptor);
  return unlessGone(client, group, members);
}

const memberLists = new LongLists<string>();

/** Which of `people` are direct members of a group. Without them, who is. */
export function membersAmong(
  client: AzureDevOps,
  group: string,
  people?: readonly string[],
): Promise<Listing<string> | undefined> {
  return memberLists.read(client, group, people, {
    whole: () => membersOf(client, group),
    async only(asked) {
      const ask = asked.length > MOST_ONE_BY_ONE ? membersByIdentity : membersOneByOne;
      return unlessGone(client, group, await ask(client, group, [...new Set(asked)]));
    },
  });
}

async function membersOneByOne(client: AzureDevOps, group: string, people: string[]): Promise<string[]> {
  // A GET of the membership itself would also answer for someone who is only in a nested group.
  return (await sideBySide(people, async (one) => ((await parentsOf(client, one)).includes(group) ? one : []))).flat();
}

/**
 * `undefined` when the answer leaves anyone out, or the token may not read identities.
 * https://learn.microsoft.com/rest/api/azure/devops/ims/identities/read-identities
 */
function membersByIdentity(client: AzureDevOps, group: string, people: string[]): Promise<string[] | undefined> {
  const ask = async (): Promise<string[] | undefined> => {
    const [container] = await identitiesBy(client, "subjectDescriptors", [group]);
    if (!container) return undefined;
    const identities = await identitiesBy(client, "subjectDescriptors", people, { queryMembership: "direct" });
    const parents = new Map(identities.map(({ subjectDescriptor, memberOf }) => [subjectDescriptor, memberOf]));
    if (!people.every((one) => parents.get(one))) return undefined;
    return people.filter((one) => parents.get(one)?.some((parent) => sameName(parent, container.descriptor)));
  };
  return ignoreErrors(["unauthorized", "forbidden"], ask());
}

async function unlessGone(
  client: AzureDevOps,
  group: string,
  members: string[] | undefined,
): Promise<string[] | undefined> {
  if (members?.length !== 0) return members;
  // A deleted group stays readable, with nobody in it.
  // https://github.com/microsoft/terraform-provider-azuredevops/issues/1154
  const found = await client.graph.find<{ isDeleted?: boolean }>(path`${GROUPS}/${group}`, { holding: "descriptor" });
  return found && !found.isDeleted ? [] : undefined;
}

/** The descriptors of the groups that a subject is a direct member of. */
export async function parentsOf(client: AzureDevOps, subject: string): Promise<string[]> {
  const query = { direction: "up", depth: 1 };
  const found = await client.graph.list<{ containerDescriptor: string }>(path`${MEMBERSHIPS}/${subject}`, query);
  return found.map(({ containerDescriptor }) => containerDescriptor);
}

/** Adds before it removes, so that a caller who hands a group over keeps the right to finish. */
export async function changeMembers(
  client: AzureDevOps,
  group: string,
  { add = [], remove }: RosterChanges,
): Promise<void> {
  const membership = (member: string): Path => path`${MEMBERSHIPS}/${member}/${group}`;
  // The API has no call that takes several members.
  await sideBySide(add, (member) => client.graph.put(membership(member)));
  await sideBySide(remove, (member) => ignoreErrors("notFound", client.graph.delete(membership(member))));
  if (remove.length === 0) return;
  // Reads lag behind writes, and the core waits only for declared members.
  // https://github.com/microsoft/terraform-provider-azuredevops/issues/37
  await confirmWrite("the removal of members", async () => {
    const members = new Set((await membersAmong(client, group, remove))?.entries);
    return !remove.some((member) => members.has(member));
  });
}
