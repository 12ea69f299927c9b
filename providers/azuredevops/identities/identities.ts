import type { AzureDevOps } from "../../../clients/azuredevops";
import { memoPerClient } from "../../../operation";
import { path, type Query } from "../../../clients/http";
import { inBatches } from "../batches";
import { sameName } from "../names";

export interface Identity {
  id: string;
  /** The name that access control lists know it by. */
  descriptor: string;
  /** The name that the graph, and so a program, knows it by. */
  subjectDescriptor?: string;
  providerDisplayName?: string;
  isActive?: boolean;
  /** The `descriptor`s of the groups that it is in, when those are asked for. */
  memberOf?: string[];
}

/**
 * The keys travel in the URL, which overflows near 50 of them.
 * https://github.com/microsoft/terraform-provider-azuredevops/issues/805
 */
export const KEYS_PER_REQUEST = 20;

async function readIdentities(client: AzureDevOps, query: Query): Promise<Identity[]> {
  const found = await client.identities.list<Identity | null>(path`/_apis/identities`, query);
  return found.filter((identity) => identity !== null);
}

/** A key that names nobody is left out. */
export function identitiesBy(
  client: AzureDevOps,
  kind: "descriptors" | "subjectDescriptors" | "identityIds",
  keys: readonly string[],
  query: Query = {},
): Promise<Identity[]> {
  return inBatches(keys, KEYS_PER_REQUEST, (batch) => readIdentities(client, { [kind]: batch.join(), ...query }));
}

/** Those that are active come first, and among them any whose display name is the very text. */
export async function searchIdentities(client: AzureDevOps, searchFilter: string, text: string): Promise<Identity[]> {
  const rank = ({ isActive, providerDisplayName }: Identity): number =>
    (isActive === false ? 2 : 0) + (sameName(providerDisplayName, text) ? 0 : 1);
  return (await readIdentities(client, { searchFilter, filterValue: text })).sort((a, b) => rank(a) - rank(b));
}

const lookUps = memoPerClient<Identity[]>();

/** A group's permissions are written side by side, and each asks for the group. */
export async function identityOf(client: AzureDevOps, subjectDescriptor: string): Promise<Identity | undefined> {
  const lookUp = (): Promise<Identity[]> => identitiesBy(client, "subjectDescriptors", [subjectDescriptor]);
  return (await lookUps(client).share(subjectDescriptor, lookUp))[0];
}
