import { AS_JSON_PATCH, type AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, path, type Path } from "../../../clients/http";
import { ACCOUNT, boolean, canonical, list, object, pick, string } from "../../core";
import { notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { feedPath, feedScope, locateInScope, packagingIn, type Feed } from "./feeds";

const recycleBinOf = (projectId: string | undefined): Path => path`${packagingIn(projectId)}/feedrecyclebin`;

/** An Azure Artifacts feed. */
export const feed = azuredevops.resource({
  type: "Feed",
  inputs: {
    ...feedScope,
    /** The feed's name, unique in its project or in the organization. A feed in the recycle bin keeps its name. */
    name: string({ ...notBlank, ignoreCase: true, maxLength: 64, autoName: { maxLength: 64 } }),
    /** How the recycle bin is used. Only the first item counts. */
    features: list(
      object({
        /** Whether deleting the feed also removes it from the recycle bin, with its packages. */
        permanentDelete: boolean({ default: false }),
        /** Whether to restore a feed of this name from the recycle bin, rather than make a new one. */
        restore: boolean({ default: false }),
      }),
      {
        local: "it says how the feed is created and deleted",
        validate(items) {
          const other = items.findIndex((item) => canonical(item) !== canonical(items[0]));
          if (other < 0) return undefined;
          if (items[0]?.permanentDelete) return "must not have items that differ, when the first sets permanentDelete";
          return { path: `[${other}]`, reason: "has no effect: only the first item counts", isWarning: true };
        },
      },
    ),
  },
  holds: "its packages",
  identity: ["projectId", "name"],
  importId: ["{projectId}/{id}", "{id}"],
  listing: {
    within: [ACCOUNT, "Project"],
    async run({ client, parent }) {
      const projectId = parent?.id;
      // The organization's list holds its projects' feeds too.
      const all = await client.feeds.list<Feed>(path`${packagingIn(projectId)}/feeds`);
      return all
        .filter(({ project }) => sameName(project?.id ?? "", projectId ?? ""))
        .map(({ id }) => ({ id, at: { projectId } }));
    },
  },

  async locate(context) {
    const parts = await locateInScope(context);
    const found = parts && (await context.client.feeds.find<Feed>(feedPath(parts.projectId, parts.id)));
    return found && { ...parts, id: found.id };
  },

  find: async ({ client, inputs }) => (await client.feeds.find<Feed>(feedPath(inputs.projectId, inputs.name)))?.id,

  read: ({ client, id, state }) => client.feeds.find<Feed>(feedPath(state.projectId, id)),

  async create({ client, inputs: { projectId, name, features } }) {
    const restored = features?.[0]?.restore ? await restore(client, projectId, name) : undefined;
    return restored ?? (await client.feeds.post<Feed>(path`${packagingIn(projectId)}/feeds`, { name })).id;
  },

  update: ({ client, id, inputs }) => client.feeds.patch(feedPath(inputs.projectId, id), pick(inputs, "name")),

  async delete({ client, id, state: { projectId, features } }) {
    // If an earlier try put the feed in the recycle bin, it is not found here but must still be purged.
    await ignoreErrors("notFound", client.feeds.delete(feedPath(projectId, id)));
    // A feed in the recycle bin keeps its name taken, and so may a purged one for 15 minutes.
    // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/website/docs/r/feed.html.markdown#L60
    if (features?.[0]?.permanentDelete) await client.feeds.delete(path`${recycleBinOf(projectId)}/${id}`);
  },
});

async function restore(client: AzureDevOps, projectId: string | undefined, name: string): Promise<string | undefined> {
  const deleted = await client.feeds.list<Feed>(recycleBinOf(projectId));
  const found = deleted.find((feed) => sameName(feed.name, name) && sameName(feed.project?.id ?? "", projectId ?? ""));
  if (!found) return undefined;
  const undelete = [{ op: "replace", path: "/isDeleted", value: false }];
  await client.feeds.patch(path`${recycleBinOf(projectId)}/${found.id}`, undelete, AS_JSON_PATCH);
  return found.id;
}
