import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { precaution } from "../../../operation";
import { STABLE, omit, pick, string } from "../../core";
import { guid, notBlank } from "../fields";
import { branchRef, requireCommitAt } from "../git/refs";
import { repositoriesIn } from "../git/repositories";
import { sameName } from "../names";
import { narrowly } from "../narrowly";
import { azuredevops } from "../vendor";
import { within } from "../within";
import { pagesBelow, rooted, wikiPath, wikisIn, type Wiki } from "./wikis";

const PROJECT_WIKI_BRANCH = "wikiMaster";

/** A project's own wiki, or one that is published from a folder of a repository. */
export const wiki = azuredevops.resource({
  type: "Wiki",
  inputs: {
    /** The id of the project that it belongs to. It must be set. */
    projectId: string({ ...guid, replaceOnChange: true, references: "Project" }),
    /** The wiki's name, unique in the project. */
    name: string({ ...notBlank, autoName: true }),
    /** Its kind. A project has at most one `projectWiki`, which is not deleted unasked while it has pages. */
    type: string({ required: true, oneOf: ["projectWiki", "codeWiki"], replaceOnChange: true }),
    /** The id of the repository that a code wiki is published from. */
    repositoryId: string({ ...guid, serverDefault: true, replaceOnChange: true, references: "Git", ...STABLE }),
    /** The folder that a code wiki is published from, such as `/docs`. */
    mappedPath: string({ serverDefault: true, replaceOnChange: true, normalize: rooted, ...STABLE }),
    /** The branch that a code wiki is published from, such as `main`. */
    version: string({ serverDefault: true, wire: "version.version", ...STABLE }),
  },
  outputs: {
    /** Its page in the web interface. */
    remoteUrl: string(STABLE),
    /** Its URL in the REST API. */
    url: string(STABLE),
  },
  validate: [
    ({ projectId }) => !projectId && { path: "projectId", reason: "is required" },
    (inputs) => {
      if (inputs.type === "codeWiki") return undefined;
      const reason = "can be chosen only when type is codeWiki";
      if (inputs.repositoryId) return { path: "repositoryId", reason };
      if (rooted(inputs.mappedPath ?? "") !== "/") return { path: "mappedPath", reason };
      return (inputs.version || PROJECT_WIKI_BRANCH) !== PROJECT_WIKI_BRANCH && { path: "version", reason };
    },
  ],
  holds: async ({ client, id, state }) => (await pagesLostWith(client, id, state)).length > 0 && "its pages",
  contents: ({ client, id, state }) => pagesLostWith(client, id, state),
  identity: ["projectId", "name"],
  importId: "{id}",
  listing: within("Project", async ({ client, parent }) =>
    (await client.wiki.list<Wiki>(wikisIn(parent.id))).map(({ id }) => ({ id })),
  ),
  deriveInputs: (derived) =>
    derived.type === "codeWiki" ? derived : omit(derived, "repositoryId", "mappedPath", "version"),

  async find({ client, inputs: { projectId, name, type } }) {
    const named = async (): Promise<Wiki[]> => [(await client.wiki.find<Wiki>(wikiPath(projectId, name))) ?? []].flat();
    // A project has one wiki of its own, whatever its name.
    const all = (type === "codeWiki" && (await narrowly(named))) || (await client.wiki.list<Wiki>(wikisIn(projectId)));
    return all.find((other) => sameName(other.name, name) || (type === "projectWiki" && other.type === type))?.id;
  },

  async read({ client, id, state }) {
    const found = await client.wiki.find<Wiki>(wikiPath(state.projectId, id));
    const versions = found?.versions ?? [];
    return found && { ...found, version: versions.find(({ version }) => version === state.version) ?? versions[0] };
  },

  async create({ client, inputs, body }) {
    const lack = lackingSource(inputs);
    if (lack) throw new Error(lack);
    const parameters = inputs.type === "codeWiki" ? body : pick(inputs, "name", "projectId", "type");
    return (await client.wiki.post<Wiki>(wikisIn(inputs.projectId), parameters)).id;
  },

  update({ client, id, inputs: { projectId, name, version }, prior, live, changed }) {
    // Branches that someone else published stay published.
    const others = (live.versions ?? []).filter((other) => ![prior.version, version].includes(other.version));
    const versions = changed("version") ? [{ version }, ...others] : undefined;
    return client.wiki.patch(wikiPath(projectId, id), { name: changed("name") ? name : undefined, versions });
  },

  refuseReplacement: (_, news) => lackingSource(news),

  // Under the same name, the old wiki is deleted first.
  vetReplacement: ({ client, state, inputs: { projectId, type, repositoryId, version } }) =>
    precaution(async () => {
      if (type === "codeWiki") {
        if (state.type === "projectWiki" && sameName(repositoryId, state.repositoryId)) {
          throw new Error("repositoryId must not be the project wiki's own repository, which is deleted with it.");
        }
        await requireCommitAt(client, repositoryId as string, branchRef(version as string), "version");
      } else if (state.type === "codeWiki") {
        const existing = (await client.wiki.list<Wiki>(wikisIn(projectId))).find((other) => other.type === type);
        if (existing) throw new Error(`type: the project already has a projectWiki, ${existing.name}.`);
      }
    }),

  async delete({ client, id, state }) {
    const { type, projectId, repositoryId } = await client.wiki.get<Wiki>(wikiPath(state.projectId, id));
    // The wiki route only unpublishes. A project wiki goes with the repository that was made for it.
    // https://github.com/microsoft/terraform-provider-azuredevops/blob/3bd1fdb/azuredevops/internal/service/wiki/resource_wiki.go#L184
    if (type === "projectWiki") await client.git.delete(path`${repositoriesIn(projectId)}/${repositoryId}`);
    else await client.wiki.delete(wikiPath(projectId, id));
  },
});

/** An imported wiki need not repeat its source, so this is checked only when one is to be made. */
function lackingSource(inputs: Record<string, unknown>): string | false {
  const missing = ["repositoryId", "mappedPath", "version"].filter((name) => !inputs[name]);
  return inputs.type === "codeWiki" && missing.length > 0 && `a new codeWiki needs ${missing.join(", ")}.`;
}

/** A code wiki's pages are files of its repository, and stay there. */
async function pagesLostWith(
  client: AzureDevOps,
  id: string,
  { projectId, type }: { projectId?: string; type?: string },
): Promise<string[]> {
  return type === "codeWiki" ? [] : pagesBelow(client, path`${wikiPath(projectId, id)}/pages`, { path: "/" });
}
