import { Dashboards, folderOf } from "../../../clients/harness/dashboards";
import { list, object, objectLookup, omit, set, string } from "../../core";
import { harness } from "../vendor";
import { dashboards } from "./dashboard";
import { dashboardFolder } from "./folder";

const folder = {
  /** The folder's id. */
  id: string(),
  ...dashboardFolder.inputs,
  ...dashboardFolder.outputs,
};

const common = {
  /** The same as `id`. */
  identifier: string({ readFrom: "id" }),
  /** Always empty: Harness's reply has no tags. */
  tags: set(string()),
};

/** Reads a folder of custom dashboards, by its id or by its name. */
export const getDashboardFolder = objectLookup(harness, {
  name: "platform.getDashboardFolder",
  address: {
    /** The folder's id. */
    id: string(),
    /** The folder's name, which no other folder may have. */
    name: string(),
  },
  exactlyOne: [["id", "name"]],
  outputs: {
    ...folder,
    ...common,
    /** Always empty: a folder has no description. */
    description: string(),
  },
  expectable: ["identifier"],
  async find(client, { id, name }) {
    if (id) return new Dashboards(client).findFolder(id);
    const matches = (await new Dashboards(client).listFolders()).filter((one) => one.name === name);
    if (matches.length <= 1) return matches[0];
    throw new Error(`the folders ${matches.map((one) => one.id).join(" and ")} have that name. Give the id.`);
  },
});

/** Lists the folders of custom dashboards, at every depth. */
export const getDashboardFolders = objectLookup(harness, {
  name: "platform.getDashboardFolders",
  address: {
    /** Lists only those with this name. */
    name: string(),
  },
  outputs: {
    /** The account's id. */
    id: string(),
    /** The folders. */
    folders: list(object(folder)),
  },
  expectable: [],
  async find(client, { name }) {
    const folders = await new Dashboards(client).listFolders();
    return { id: client.accountId, folders: folders.filter((one) => !name || one.name === name) };
  },
});

/** Reads a custom dashboard, or one of Harness's own. */
export const getDashboards = objectLookup(harness, {
  name: "platform.getDashboards",
  address: {
    /** The dashboard's id. */
    id: string({ required: true, minLength: 1 }),
  },
  outputs: {
    ...omit(dashboards.inputs, "dashboardId"),
    ...common,
    /** The same as `id`. */
    dashboardId: string({ readFrom: "id" }),
  },
  expectable: ["identifier", "name"],
  async find(client, { id }) {
    const found = await new Dashboards(client).find(id);
    return found && { ...found, resourceIdentifier: folderOf(found) };
  },
});
