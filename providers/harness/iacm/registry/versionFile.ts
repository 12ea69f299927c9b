import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import type { Entity, HarnessClient } from "../../../../clients/harness";
import { Upload } from "../../../../clients/http";
import { UNKNOWN, boolean, string } from "../../../core";
import { harness } from "../../vendor";
import { addressOf, idOf, leavePublished, locate, versionAddress, versionAt, wasLeft } from "./versions";

/** It is sent as it is read, as a provider's archive can be large. */
async function contentOf(filePath: string): Promise<Upload> {
  try {
    const file = await open(filePath);
    const stats = await file.stat().finally(() => file.close());
    if (!stats.isFile()) throw new Error("it is not a file");
    return new Upload(stats.size, () => createReadStream(filePath));
  } catch (error) {
    throw new Error(`filePath cannot be read: ${(error as Error).message}`, { cause: error });
  }
}

async function read(client: HarnessClient, id: string): Promise<Entity | undefined> {
  const [address, summary] = [addressOf(id), await versionAt(client, id).summary()];
  return summary?.files?.includes(address.filename) ? { ...address, synced: !!summary.synced } : undefined;
}

/** An archive of a provider's version, its checksums or their signature. Its id is `<providerId>/<version>/<filename>`. */
export const infraProviderVersionFile = harness.resource({
  type: "platform.InfraProviderVersionFile",
  inputs: {
    ...versionAddress,
    /** The local file to upload. Harness shows no digest, so an edit of that file is not seen. */
    filePath: string({ required: true, minLength: 1, writeOnly: true, indirect: "its content is what is sent" }),
    /** Its name in the registry. Unset, that is the last part of `filePath`. */
    filename: string({ pattern: [/^(?!.*["\\/])[ -~]+$/, "be printable ASCII, with no slash or quotation mark"] }),
  },
  outputs: {
    /** Whether its version is published. */
    synced: boolean({ changesWith: "any" }),
  },
  fillIn: ({ filePath }) => ({ filename: filePath === UNKNOWN ? UNKNOWN : filePath?.split(/[/\\]/).at(-1) }),
  identity: ["providerId", "version", "filename"],
  idFrom: ["providerId", "version", "filename"],
  holds: false,
  async vetReplacement({ client, id, inputs }) {
    if (id !== idOf(inputs)) return;
    // The old file goes first, so the new one must be there to send.
    await contentOf(inputs.filePath);
    if ((await versionAt(client, id).summary())?.synced) {
      throw new Error("its version is published, so the file cannot change. Put filePath back, or make a new version.");
    }
  },
  importId: "{providerId}/{version}/{filename}",
  listing: { impossible: "A program would need the file itself, which the API does not give." },

  locate,
  read: async ({ client, id, journal, isAfterDelete }) =>
    isAfterDelete && wasLeft(journal, client, id) ? undefined : read(client, id),
  find: async ({ client, inputs }) => (await read(client, idOf(inputs))) && idOf(inputs),
  async create({ client, inputs }) {
    await versionAt(client, idOf(inputs)).upload(inputs.filename ?? "", await contentOf(inputs.filePath));
    return idOf(inputs);
  },
  async delete({ client, id, journal }) {
    const found = await read(client, id);
    if (found?.synced) leavePublished(journal, client, id);
    else if (found) await versionAt(client, id).deleteFile(addressOf(id).filename);
  },
});
