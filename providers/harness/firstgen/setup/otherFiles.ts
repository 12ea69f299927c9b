// The listing of `YamlConfig`: the files for which there is no other type.
import type { HarnessClient } from "../../../../clients/harness";
import { ACCOUNT, type ListContext, type Listed, type Listing } from "../../../core";
import { SERVICE_TYPES } from "../shared/references";
import { hasAType, typedFolderOf } from "./sorts";
import { filesIn, listed, sortOf, type TreeFile } from "./tree";

/**
 * The folders in which each file is an object that someone made.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/400-rest/src/main/java/software/wings/service/impl/yaml/YamlDirectoryServiceImpl.java#L557
 */
const OF_PEOPLE = [
  ...["Artifact Servers", "Collaboration Providers", "Verification Providers"],
  ...["Workflows", "Pipelines", "Provisioners", "Triggers", "Event Rules", "Service Verification"],
];

/**
 * Harness copies its own templates into the account's library, and none into an application's.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/service/impl/template/TemplateGalleryServiceImpl.java#L264
 */
const isOfPeople = (folder: string, { appId }: TreeFile): boolean =>
  OF_PEOPLE.includes(folder) || (folder === "Template Library" && !!appId);

/** These come out as `Application` and `GitConnector`. */
const isOverGraphQl = (folder: string): boolean => folder === "Index.yaml" || folder === "Source Repo Providers";

const MIXED = "It may hold what Harness made itself, or uploaded content. Import a file of yours in it by its path.";
const HOLDS_A_WEBHOOK = "Its file holds a Slack webhook's URL, which a generated program must not.";
const HAS_A_COLON = "Its path has a colon, which an import id cannot hold.";

async function entryFor(context: ListContext<HarnessClient>, file: TreeFile): Promise<Listed | undefined> {
  const { path, local } = file;
  const [folder = ""] = local.split("/");
  const typed = typedFolderOf(local);
  const skipped = (unsupported: string, at = path): Listed => ({ id: at, at: { path: at }, unsupported });
  if (isOverGraphQl(folder) || (typed && hasAType(typed, await sortOf(context, file)))) return undefined;
  if (!typed && !isOfPeople(folder, file)) return skipped(MIXED, path.slice(0, -local.length) + folder);
  if (path.includes(":")) return skipped(HAS_A_COLON);
  const isSlack = folder === "Collaboration Providers" && (await sortOf(context, file)).type === "SLACK";
  return isSlack ? skipped(HOLDS_A_WEBHOOK) : listed(context, file, { path });
}

export const otherFiles: Listing<HarnessClient> = {
  // A service of a deployment type that has no resource is a YamlConfig, and holds files as any service does.
  within: [ACCOUNT, "Application", SERVICE_TYPES, "Environment", "YamlConfig"],
  async run(context) {
    // A folder that is not adopted is named once, however many files it has.
    const entries = new Map<string, Listed>();
    for (const file of await filesIn(context)) {
      const entry = await entryFor(context, file);
      if (entry) entries.set(entry.id, entry);
    }
    return [...entries.values()];
  },
};
