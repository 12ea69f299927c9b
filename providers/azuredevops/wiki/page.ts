import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, path, type Path, type Query } from "../../../clients/http";
import { pick, plainText, string, type ValuesOf } from "../../core";
import { locateInProject } from "../core/projects";
import { guid, inProject } from "../fields";
import { azuredevops } from "../vendor";
import { pagesBelow, rooted, wikiPath, type Wiki } from "./wikis";

interface Page {
  id: number;
  path: string;
  content?: string;
}

const inWiki = {
  ...inProject,
  /** The id of the wiki that holds it. */
  wikiId: string({ ...guid, required: true, replaceOnChange: true, inBody: false, references: "Wiki" }),
};

type InWiki = ValuesOf<typeof inWiki>;

const pagesOf = ({ projectId, wikiId }: InWiki): Path => path`${wikiPath(projectId, wikiId)}/pages`;

/** A page of a wiki. It is not deleted unasked while there are pages below it. */
export const wikiPage = azuredevops.resource({
  type: "WikiPage",
  inputs: {
    ...inWiki,
    /** Its path, such as `/Guides/Releasing`. The page above it must exist. */
    path: string({ required: true, pattern: [/[^\s/]/, "name a page"], normalize: rooted }),
    /** Its text, in Markdown. */
    content: string({ required: true, normalize: plainText }),
    /** The page's version. If the program sets it, `content` is changed only while the page has that version. */
    etag: string({
      serverDefault: true,
      createOnly: true,
      indirect: "it is a header of a later edit",
      changesWith: ["content", "path"],
    }),
  },
  // Every version of it stays in the wiki's repository.
  holds: false,
  contents: ({ client, id, state }) => pagesBelow(client, path`${pagesOf(state)}/${id}`),
  identity: ["projectId", "wikiId", "path"],
  importId: "{projectId}/{wikiId}/{id}",
  locate: locateInProject,
  listing: { impossible: "Pages are a wiki's content." },
  // Each write is a commit to one branch.
  lock: ({ wikiId }) => `wiki ${wikiId}`,

  async find({ client, inputs }) {
    return (await client.wiki.find<Page>(pagesOf(inputs), { query: { path: rooted(inputs.path) } }))?.id.toString();
  },

  async read({ client, id, state }) {
    const request = { method: "GET", path: path`${pagesOf(state)}/${id}`, query: { includeContent: true } } as const;
    const reply = await ignoreErrors("notFound", client.wiki.send<Page>(request));
    return reply && { content: "", ...reply.body, etag: unquoted(reply.headers.etag ?? "") };
  },

  async create({ client, inputs }) {
    const query = { path: rooted(inputs.path), ...(await branchOf(client, inputs)) };
    // A second PUT would find the page that the first made, and be refused.
    const page = await client.wiki.put<Page>(pagesOf(inputs), pick(inputs, "content"), { query, idempotent: false });
    return page.id.toString();
  },

  async update({ client, id, inputs, live }) {
    if (plainText(live.content) !== plainText(inputs.content)) {
      if (inputs.etag && unquoted(inputs.etag) !== live.etag) {
        throw new Error(
          `etag is ${inputs.etag}, but the page is now at version ${live.etag}. Update etag, or remove it.`,
        );
      }
      // An edit must name the version that it changes.
      // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/wiki/7.1/wiki.json#L738
      const headers = { "if-match": `"${live.etag}"` };
      await client.wiki.patch(path`${pagesOf(inputs)}/${id}`, pick(inputs, "content"), { headers });
    }
    if (live.path !== rooted(inputs.path)) {
      const moves = path`${wikiPath(inputs.projectId, inputs.wikiId)}/pagemoves`;
      const move = { path: live.path, newPath: rooted(inputs.path) };
      await client.wiki.post(moves, move, { query: await branchOf(client, inputs) });
    }
  },

  delete: ({ client, id, state }) => client.wiki.delete(path`${pagesOf(state)}/${id}`),
});

const unquoted = (etag: string): string => etag.replace(/^W\/|"/g, "");

/** A write by path to a code wiki must name the branch. */
async function branchOf(client: AzureDevOps, { projectId, wikiId }: InWiki): Promise<Query> {
  const { type, versions } = await client.wiki.get<Wiki>(wikiPath(projectId, wikiId));
  if (type !== "codeWiki") return {};
  return { "versionDescriptor.version": versions?.[0]?.version, "versionDescriptor.versionType": "branch" };
}
