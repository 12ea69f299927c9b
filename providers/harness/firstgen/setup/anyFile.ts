// Finding a file of any kind, by its path or as the one that a resource in state stands for.
import type { HarnessClient } from "../../../../clients/harness";
import type { FileOwner, Listing, SetupFile } from "../../../../clients/harness/firstgen";
import { pollUpTo, precaution } from "../../../../operation";

/** About three seconds. */
const LOOKS_FOR_A_KNOWN_FILE = 8;

export interface Address {
  path: string;
  appId?: string;
}

export type Found = SetupFile & { appId?: string };

/** The files whose objects GraphQL reads too, and so can tell hidden from deleted. */
const OWNERS: [FileOwner, RegExp][] = [
  ["service", /^Setup\/Applications\/[^/]+\/Services\/[^/]+\/Index\.yaml$/],
  ["environment", /^Setup\/Applications\/[^/]+\/Environments\/[^/]+\/Index\.yaml$/],
  ["workflow", /^Setup\/Applications\/[^/]+\/Workflows\/[^/]+$/],
  ["pipeline", /^Setup\/Applications\/[^/]+\/Pipelines\/[^/]+$/],
  ["cloudProvider", /^Setup\/Cloud Providers\/[^/]+$/],
];

/** A file below a service or an environment: what comes before that one's name, the name, and what comes after. */
const NESTED = /^(Setup\/Applications\/[^/]+\/(?:Services|Environments)\/)([^/]+)(\/[^/]+\/.+)$/;

export const applicationIn = (path: string): string | undefined => /^Setup\/Applications\/([^/]+)\//.exec(path)?.[1];

/** The tree around a path, and that path under the name that its application has now. */
async function treeAround(
  { firstGen }: HarnessClient,
  { path, appId: given }: Address,
): Promise<(Listing & Address) | undefined> {
  const appName = applicationIn(path);
  const appId = appName && (given || (await firstGen.applications.byName(appName))?.id);
  if (appName && !appId) return undefined;
  const [first, ...rest] = path.split("/").slice(appName ? 3 : 1);
  const listing = await firstGen.setup.list(appId, ...(first && rest.length > 0 ? [first] : []));
  // This fails if the application is only hidden.
  if (appId && !listing) await firstGen.applications.byId(appId, appName);
  return listing && { ...listing, appId, path: [listing.root, first, ...rest].join("/") };
}

export async function fileAt(client: HarnessClient, address: Address): Promise<Found | undefined> {
  const tree = await treeAround(client, address);
  const file = tree?.directory.at(address.path);
  return tree?.path === address.path ? file && { ...file, appId: tree.appId } : undefined;
}

/**
 * The file of an object in state. Another object may have taken its path, and a parent may have another name. The tree
 * leaves out what the key may not read, so one that it lacks is `unseen` unless something else shows that it is gone.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/service/impl/yaml/YamlDirectoryServiceImpl.java#L1037
 */
export async function fileInState(
  client: HarnessClient,
  id: string,
  address: Address,
): Promise<Found | "gone" | "unseen"> {
  const [owner] = OWNERS.find(([, pattern]) => pattern.test(address.path)) ?? [];
  const outcome = await pollUpTo(LOOKS_FOR_A_KNOWN_FILE, `the file of ${id}`, async () => {
    const tree = await treeAround(client, address);
    if (tree) {
      const { directory, path, appId } = tree;
      const ours = directory.files.filter(({ uuid }) => uuid === id);
      const file = ours.find((one) => one.path.replace(NESTED, "$1$3") === path.replace(NESTED, "$1$3"));
      if (file) return { ...file, appId };
      // A service or an environment that is shown is shown with all its files.
      if (ours.length > 0 || (NESTED.test(path) && directory.lists(path.replace(NESTED, "$1$2")))) return "gone";
    }
    if (!owner) return "unseen";
    return !(await precaution(() => client.firstGen.setup.exists(owner, id))) && "gone";
  });
  if (!outcome) throw new Error(`the ${owner} ${id} exists, but the config-as-code tree lacks it.`);
  return outcome;
}
