import { Dashboards, folderOf, SHARED_FOLDER } from "../../../clients/harness/dashboards";
import { ACCOUNT, integer, list, pick, STABLE, string, type Values } from "../../core";
import { listedIn } from "../shared/listing";
import { setByHarness } from "../shared/setByHarness";
import { harness } from "../vendor";

const FOLDER = "platform.DashboardFolder";

const inputs = {
  /** The id of the dashboard that it starts as a copy of. */
  dashboardId: string({ required: true, minLength: 1, replaceOnChange: true, writeOnly: true }),
  /** The id of its folder, or `shared` for the top one. A change moves it. */
  resourceIdentifier: string({
    required: true,
    minLength: 1,
    wire: "folderId",
    readFrom: "resourceIdentifier",
    references: FOLDER,
  }),
  /** Its title. With neither this nor `title`, it is named after the resource. */
  name: string({
    minLength: 1,
    readFrom: "title",
    changesWith: ["title"],
    autoName: { unless: ({ title }: Values) => !!title },
  }),
  /** Its title, unless `name` gives that. */
  title: string({
    serverDefault: true,
    changesWith: ["name"],
    inBody: false,
    unusedWhen: ({ name }) => !!name && "beside name, which gives the title",
  }),
  /** What it shows. */
  description: string({ cleared: "" }),
  /** The id of its folder. */
  folderId: string({
    ...setByHarness,
    deprecated: "resourceIdentifier names the folder, so a value that is given has no effect.",
    readFrom: "folder.id",
    changesWith: ["resourceIdentifier"],
  }),
  /** `ACCOUNT`, or `SHARED` for one of Harness's own. */
  type: string({ ...setByHarness, ...STABLE }),
  /** The modules whose data it shows. */
  dataSources: list(string(), { ...setByHarness, wire: "data_source", changesWith: "any" }),
  /** The data models that it uses. */
  models: list(string(), { ...setByHarness, changesWith: "any" }),
  /** How often it was viewed. */
  viewCount: integer({ ...setByHarness, wire: "view_count", changesWith: "any" }),
  /** When it was made. */
  createdAt: string({ ...setByHarness, wire: "created_at", ...STABLE }),
};

/** A custom dashboard, which starts as a copy of another. Its tiles are edited in Harness. */
export const dashboards = harness.resource({
  type: "platform.Dashboards",
  inputs,
  outputs: {
    /** How many people marked it as a favorite. */
    favoriteCount: integer({ wire: "favorite_count", changesWith: "any" }),
    /** When it was last viewed. */
    lastAccessedAt: string({ wire: "last_accessed_at", changesWith: "any" }),
  },
  lookalikes: ["resourceIdentifier", "name", "title"],
  importId: "{id}",
  holds: "its tiles, as they were edited in Harness",
  listing: listedIn([ACCOUNT, FOLDER], async ({ client, parent }) => {
    const listed = await new Dashboards(client).list(parent.id || SHARED_FOLDER);
    return listed.filter(({ type }) => type !== "SHARED").map(({ id }) => ({ identifier: id }));
  }),

  async read({ client, id }) {
    const found = await new Dashboards(client).find(id);
    return found && { ...found, resourceIdentifier: folderOf(found) };
  },
  async find({ client, inputs }) {
    const listed = await new Dashboards(client).list(inputs.resourceIdentifier, titleOf(inputs));
    return listed.filter(({ title, type }) => type !== "SHARED" && title === titleOf(inputs)).map(({ id }) => id);
  },
  create: async ({ client, inputs, body }) =>
    (await new Dashboards(client).clone({ ...body, name: titleOf(inputs) })).id,
  update: ({ client, id, inputs, live, merged }) =>
    new Dashboards(client).update(id, {
      ...pick(merged, "folderId", "description"),
      name: titleOf(inputs) ?? live.title,
    }),
  async delete({ client, id }) {
    // The call names the folder, which may no longer be the one in state.
    const found = await new Dashboards(client).find(id);
    if (found) await new Dashboards(client).delete(id, folderOf(found) ?? SHARED_FOLDER);
  },
});

const titleOf = ({ name, title }: { name?: string; title?: string }): string | undefined => name || title || undefined;
