import { ignoreErrors } from "../../clients/http";
import { precaution } from "../../operation";

/**
 * Runs reads that stand in for a whole listing. It gives `undefined` where the caller must list after all: a token that
 * may list may lack the scope for them, a server may refuse the name in a URL, and a fixture may hold the listing.
 */
export function narrowly<T>(reads: () => Promise<T>): Promise<T | undefined> {
  return precaution(() => ignoreErrors(["unauthorized", "forbidden", "notFound", "rejected"], reads()));
}
