import { isFailure } from "../../../../clients/http";
import { log } from "../../../../operation";
import { STABLE, boolean } from "../../../core";
import { harness } from "../../vendor";
import { addressOf, idOf, inVersions, locate, versionAddress, versionAt } from "./versions";

/** Publishes a version of a provider, for good. Make it depend on the version's files. Its id is `<providerId>/<version>`. */
export const infraProviderVersionPublish = harness.resource({
  type: "platform.InfraProviderVersionPublish",
  inputs: versionAddress,
  outputs: {
    /** Whether the version is published. */
    published: boolean(STABLE),
  },
  identity: ["providerId", "version"],
  idFrom: ["providerId", "version"],
  isSetting: true,
  holds: false,
  importId: "{providerId}/{version}",
  listing: inVersions(({ synced }) => !!synced),

  locate,
  async read({ client, id }) {
    const summary = await versionAt(client, id).summary();
    // Only a reply that says so counts as not published, since the next `up` would publish what it takes for a draft.
    return summary && summary.synced !== false ? { ...addressOf(id), published: true } : undefined;
  },
  async create({ client, inputs }) {
    const version = versionAt(client, idOf(inputs));
    try {
      await version.publish();
    } catch (error) {
      // An earlier try may have landed, and publishing twice changes nothing.
      if (!isFailure(error, "rejected", "duplicate") || !(await version.summary())?.synced) throw error;
    }
    return idOf(inputs);
  },
  delete: async ({ id }) => log.info(`${id} stays published: Harness cannot undo that.`),
});
