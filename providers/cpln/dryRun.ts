import type { Collection, CplnClient } from "../../clients/cpln";
import { ApiError } from "../../clients/http";
import { log, precaution } from "../../operation";
import type { Values } from "../core";

/** A dry run under the real name would be checked as an update of the object that is to be replaced. */
const UNUSED_NAME = "pulumi-direct-dry-run";

/** Throws if the API would refuse to create this object, which is to take the name of one that is deleted first. */
export async function expectCreatable(client: CplnClient, collection: Collection, object: Values): Promise<void> {
  try {
    await precaution(async () => {
      await client.dryRun(collection, { ...object, name: UNUSED_NAME });
      // If a gateway dropped `?dryRun=true`, the check has created the object.
      if (!(await client.find(collection, UNUSED_NAME))) return;
      log.warn(`the API stored the ${collection.kind} ${UNUSED_NAME}, which was sent as a dry run. Delete that copy.`);
    });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // Neither shows a bad object: a preview's token may only read, and deleting the old object frees its quota.
    if (error.kind === "forbidden" || (error.kind === "rejected" && error.status === 429)) return;
    // Unconfirmed: that the route takes a dry run of an object that does not exist.
    if (error.status === 404 || error.status === 405) return;
    if (error.status !== 400) throw error;
    throw new Error(
      `its replacement would be refused after it was deleted, so nothing was changed: ${error.message} ` +
        "Correct that, or give it a new name, under which the new object is made first.",
    );
  }
}
