import { AS_JSON_PATCH, inPreview, type AzureDevOps } from "../../../clients/azuredevops";
import { path, unless, type Path } from "../../../clients/http";
import { set, string } from "../../core";
import { inProject, notBlank } from "../fields";
import { azuredevops } from "../vendor";
import { projectPath } from "./projects";

/** A tag is a property of the project whose name starts with this. */
const PREFIX = "Microsoft.TeamFoundation.Project.Tag.";

const propertiesPath = (projectId: string): Path => path`${projectPath(projectId)}/properties`;

const without = (tags: string[], others: string[]): string[] => tags.filter((tag) => !others.includes(tag));

/** All the tags of a project. */
export const projectTags = azuredevops.resource({
  type: "ProjectTags",
  inputs: {
    ...inProject,
    /** The tags. One that someone else adds is removed once a refresh has shown it. */
    tags: set(string(notBlank), { required: true, inBody: false }),
  },
  identity: ["projectId"],
  importId: "{id}",

  async read({ client, id }) {
    const tags = await unless("notFound", tagsOf(client, id));
    return tags && { projectId: id, tags };
  },

  async create({ client, inputs: { projectId, tags } }) {
    const present = await tagsOf(client, projectId);
    const others = without(present, tags);
    if (others.length > 0) {
      throw new Error(
        `tags: the project also has ${others.join(", ")}. List them too; you can remove them afterwards.`,
      );
    }
    await changeTags(client, projectId, without(tags, present), []);
    return projectId;
  },

  update: ({ client, id, inputs: { tags }, prior, live }) =>
    changeTags(
      client,
      id,
      without(tags, live.tags),
      without(live.tags, tags).filter((tag) => prior.tags?.includes(tag)),
    ),

  async delete({ client, id, state }) {
    const ours = (await tagsOf(client, id)).filter((tag) => state.tags?.includes(tag));
    await changeTags(client, id, [], ours);
  },
});

async function tagsOf(client: AzureDevOps, projectId: string): Promise<string[]> {
  const query = { ...inPreview(1), keys: `${PREFIX}*` };
  const properties = await client.core.list<{ name: string }>(propertiesPath(projectId), query);
  return properties.map(({ name }) => name.slice(PREFIX.length));
}

async function changeTags(client: AzureDevOps, projectId: string, add: string[], remove: string[]): Promise<void> {
  // Removals go first, so that a tag which only changes its case stays.
  const changes = [
    ...remove.map((tag) => ({ op: "remove", path: `/${PREFIX}${tag}` })),
    ...[...new Set(add)].map((tag) => ({ op: "add", path: `/${PREFIX}${tag}`, value: "true" })),
  ];
  if (changes.length === 0) return;
  await client.core.patch(propertiesPath(projectId), changes, {
    query: inPreview(1),
    ...AS_JSON_PATCH,
    idempotent: true,
  });
}
