import type { HarnessClient } from "../../../clients/harness";
import { Dashboards, SHARED_FOLDER, withSubfolders, type Folder } from "../../../clients/harness/dashboards";
import { ACCOUNT, STABLE, string, type Hooks } from "../../core";
import { listedIn } from "../shared/listing";
import { harness } from "../vendor";

const inputs = {
  /** The name that Harness displays. */
  name: string({ minLength: 1, autoName: true }),
};

const outputs = {
  /** When it was made. */
  createdAt: string({ wire: "created_at", ...STABLE }),
};

const hooks: Hooks<HarnessClient, typeof inputs, typeof outputs, Folder> = {
  lookalikes: ["name"],
  importId: "{id}",
  holds: false,

  read: ({ client, id }) => new Dashboards(client).findFolder(id),
  async find({ client, inputs }) {
    const folders = await new Dashboards(client).listFolders();
    return folders.filter(({ id, name }) => name === inputs.name && id !== SHARED_FOLDER).map(({ id }) => id);
  },
  create: async ({ client, body }) => (await new Dashboards(client).createFolder(body)).id,
  update: ({ client, id, body }) => new Dashboards(client).updateFolder(id, body),
  delete: ({ client, id }) => new Dashboards(client).deleteFolder(id),

  async contents({ client, id }) {
    const dashboards = new Dashboards(client);
    const folder = (await dashboards.listFolders()).find((one) => one.id === id) ?? (await dashboards.findFolder(id));
    if (!folder) return [];
    const [, ...subfolders] = withSubfolders(folder);
    const titles = (await dashboards.list(id)).map(({ title }) => `dashboard "${title}"`);
    return [...titles.sort(), ...subfolders.map(({ name }) => `folder "${name}"`)];
  },
};

/** A folder of custom dashboards. It is deleted only when it is empty. */
export const dashboardFolder = harness.resource({
  type: "platform.DashboardFolder",
  inputs,
  outputs,
  ...hooks,
  listing: listedIn([ACCOUNT], async ({ client }) => {
    const folders = await new Dashboards(client).listFolders();
    return folders.filter(({ id }) => id !== SHARED_FOLDER).map(({ id }) => ({ identifier: id }));
  }),
});

/** The earlier name of `DashboardFolder`. */
export const dashboardFolders = harness.resource({
  type: "platform.DashboardFolders",
  inputs,
  outputs,
  ...hooks,
  listing: { comesOutAs: "platform.DashboardFolder", overlaps: (managed, listed) => managed.id === listed.id },
});
