import type { CplnClient } from "../../../../clients/cpln";
import { ApiError, retryIdempotent } from "../../../../clients/http";
import { pollUpTo } from "../../../../operation";
import { ACCOUNTS, keysOf, revokeKey } from "../../access/keys";

/** Unconfirmed: reads can lag, so one look that finds nothing does not show that no key was added. */
const LOOKS_FOR_A_LOST_KEY = 5;

/**
 * Adds a key and gives its text. One whose reply is lost is of no use, so it is revoked before another try. The core
 * cannot do that, as it goes by ids, and a kubeconfig's does not name its key.
 */
export async function addKey(client: CplnClient, account: string, description: string): Promise<string> {
  const before = new Set((await keysOf(client, account)).map(({ name }) => name));
  try {
    const { key } = await client.act<{ key?: string }>(ACCOUNTS, account, "-addKey", { description });
    if (!key) throw new Error(`the reply that added a key to the service account ${account} holds no key.`);
    return key;
  } catch (error) {
    if (!(error instanceof ApiError && error.mayHaveApplied)) throw error;
    const lost = await pollUpTo(LOOKS_FOR_A_LOST_KEY, "the key whose reply was lost", async () =>
      (await keysOf(client, account)).find((key) => key.description === description && !before.has(key.name)),
    );
    if (lost) await retryIdempotent(() => revokeKey(client, account, lost.name));
    // The lost key is revoked, so a second try is safe. The core retries a create that fails as `stale`.
    throw new ApiError(error.message, { kind: "stale" });
  }
}
