// A team's administrators are those who hold certain permissions on its identity.
import type { AzureDevOps } from "../../../clients/azuredevops";
import { confirmWrite, precaution } from "../../../operation";
import { inBatches } from "../batches";
import { LongLists, type Listing } from "../graph/longLists";
import type { Roster, RosterChanges } from "../graph/roster";
import { sideBySide } from "../graph/sideBySide";
import { KEYS_PER_REQUEST, identitiesBy } from "../identities/identities";
import { AccessControlList, type Entry, type Masks } from "../security/accessControl";
import { NamespaceId } from "../security/namespaces";
import type { Team } from "./teams";

/**
 * Read, Write, Delete, ManageMembership and CreateScope.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/3bd1fdb/azuredevops/internal/service/core/resource_team.go#L633
 */
const ADMINISTER = 0b11111;

function listOf(client: AzureDevOps, { projectId, id }: Team): AccessControlList {
  return new AccessControlList(client, NamespaceId.identity, `${projectId}\\${id}`);
}

export const administratorKeys =
  (teamId: string) =>
  (one: string): string =>
    `administrator ${teamId.toLowerCase()} ${one}`;

export function administratorRoster(client: AzureDevOps, team: Team): Roster {
  return {
    among: (people) => administratorsAmong(client, team, people),
    keyOf: administratorKeys(team.id),
    change: (changes) => changeAdministrators(client, team, changes),
    standingOf: (people) => precaution(() => partialRights(client, team, people)),
  };
}

const administers = ({ allow }: Masks): boolean => (allow & ADMINISTER) === ADMINISTER;

/** The entries of some people, each with the descriptor that a program knows them by. */
async function entriesOf(
  client: AzureDevOps,
  team: Team,
  people: readonly string[],
): Promise<(Entry & { person: string })[]> {
  const identities = await identitiesBy(client, "subjectDescriptors", people);
  const descriptors = identities.map((one) => one.descriptor);
  const list = listOf(client, team);
  const entries = byDescriptor(await inBatches(descriptors, KEYS_PER_REQUEST, (batch) => list.entries(batch.join())));
  return identities.flatMap(({ descriptor, subjectDescriptor: person }) => {
    const entry = entries.get(descriptor.toLowerCase());
    return entry && person ? { ...entry, person } : [];
  });
}

const byDescriptor = (entries: Entry[]): Map<string, Entry> =>
  new Map(entries.map((entry) => [entry.descriptor.toLowerCase(), entry]));

const entryLists = new LongLists<Entry>();

/** Someone who is no administrator may yet be allowed or denied some of an administrator's permissions. */
async function partialRights(client: AzureDevOps, team: Team, people: string[]): Promise<Map<string, Masks>> {
  const listing = await entryLists.read(client, team.id, people, {
    whole: () => listOf(client, team).entries(),
    only: (asked) => entriesOf(client, team, asked),
  });
  const isPartial = (entry: Entry): boolean => ((entry.allow | entry.deny) & ADMINISTER) !== 0 && !administers(entry);
  const partial = byDescriptor(listing?.entries.filter(isPartial) ?? []);
  const rights = new Map<string, Masks>();
  if (partial.size === 0) return rights;
  for (const { descriptor, subjectDescriptor } of await identitiesBy(client, "subjectDescriptors", people)) {
    const entry = partial.get(descriptor.toLowerCase());
    if (!entry || !subjectDescriptor) continue;
    rights.set(subjectDescriptor, { allow: entry.allow & ADMINISTER, deny: entry.deny & ADMINISTER });
  }
  return rights;
}

export async function administratorsOf(client: AzureDevOps, team: Team): Promise<string[]> {
  const holders = (await listOf(client, team).entries()).filter(administers).map((entry) => entry.descriptor);
  return (await identitiesBy(client, "descriptors", holders)).flatMap((identity) => identity.subjectDescriptor ?? []);
}

const administratorLists = new LongLists<string>();

function administratorsAmong(
  client: AzureDevOps,
  team: Team,
  people?: readonly string[],
): Promise<Listing<string> | undefined> {
  return administratorLists.read(client, team.id, people, {
    whole: () => administratorsOf(client, team),
    only: async (asked) => (await entriesOf(client, team, asked)).filter(administers).map(({ person }) => person),
  });
}

/** Adds before it removes, so that a caller who hands a team over keeps the right to finish. */
export async function changeAdministrators(
  client: AzureDevOps,
  team: Team,
  { add = [], remove, leaving }: RosterChanges,
): Promise<void> {
  const list = listOf(client, team);
  const joining = await identitiesBy(client, "subjectDescriptors", add);
  const active = new Set(joining.filter((one) => one.isActive !== false).map((one) => one.subjectDescriptor));
  const unknown = add.find((wanted) => !active.has(wanted));
  if (unknown) throw new Error(`administrators: no group or user has the descriptor ${unknown}.`);
  const entries = joining.map(({ descriptor }) => ({ descriptor, allow: ADMINISTER, deny: 0 }));
  if (entries.length > 0) await list.set(entries, { merge: true });

  if (remove.length === 0) return;
  await sideBySide(
    await identitiesBy(client, "subjectDescriptors", remove),
    async ({ descriptor, subjectDescriptor = "" }) => {
      const was = leaving?.get(subjectDescriptor) as Masks | undefined;
      if (was) await list.set([{ descriptor, ...was }], { merge: true });
      const unwanted = ADMINISTER & ~(was ? was.allow | was.deny : 0);
      if (unwanted) await list.unset(descriptor, unwanted);
    },
  );
  // Reads lag behind writes, and the core waits only for declared administrators.
  // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/core/resource_team.go#L345
  await confirmWrite("the removal of administrators", async () => {
    const administrators = new Set((await administratorsAmong(client, team, remove))?.entries);
    return !remove.some((one) => administrators.has(one));
  });
}
