// The lists that a key which may delete an object need not be able to read.
import { log, precaution } from "../../../operation";
import { ApiError, isFailure } from "../../http";

/**
 * For a kind that has a permission of its own, or that an older server has no route for. The check of a delete goes on
 * without it, as it does without the items that Harness leaves out of a list for such a key. `what` is such as "GnuPG keys".
 */
export async function ifViewable<T>(what: string, list: () => Promise<readonly T[]>): Promise<readonly T[]> {
  try {
    // A fixture may lack this list, and the others must still count in its replay.
    return (await precaution(list)) ?? [];
  } catch (error) {
    if (isFailure(error, "notFound") || (error instanceof ApiError && error.status === 404)) return [];
    if (!isFailure(error, "forbidden", "unauthorized")) throw error;
    log.warn(`Harness refused the key the list of ${what}, so they are not taken into account.`);
    return [];
  }
}
