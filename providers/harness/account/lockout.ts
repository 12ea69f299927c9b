// While any entry of the IP allowlist is enabled, Harness lets in only the addresses of the enabled entries, each for
// its own kinds of access. A program cannot tell which address Harness sees it at, but it can tell when none would do.
import type { Entity, HarnessClient } from "../../../clients/harness";
import { ipAllowlist, V1Documents } from "../../../clients/harness/v1Documents";
import { log, pollUpTo, withLock } from "../../../operation";

/** The entry that allows the API may be another resource's, which is written side by side. About ten seconds. */
const LOOKS_FOR_AN_API_ENTRY = 12;

const enabled = (entries: readonly Entity[]): Entity[] => entries.filter((entry) => entry.enabled);

const allowsApi = ({ allowed_source_type: sources }: Entity): boolean =>
  Array.isArray(sources) && sources.includes("API");

const shutsOutApi = (entries: readonly Entity[]): boolean =>
  enabled(entries).length > 0 && !enabled(entries).some(allowsApi);

/** Runs the write that makes the entry `identifier` into `next`, or deletes it, unless no API key could undo that. */
export async function withoutLockout(
  client: HarnessClient,
  identifier: string,
  next: Entity | undefined,
  write: () => Promise<unknown>,
): Promise<void> {
  async function writeIfSafe(): Promise<boolean> {
    const before = await new V1Documents(client, ipAllowlist).list();
    const after = [...before.filter((entry) => entry.identifier !== identifier), ...(next ? [next] : [])];
    // If the list shuts the API out already, and was read all the same, this account does not enforce that.
    if (shutsOutApi(after) && !shutsOutApi(before)) return false;
    await write();
    const [wasEnforced, isEnforced] = [before, after].map((entries) => enabled(entries).length > 0);
    if (isEnforced && !wasEnforced) log.warn("it is the first enabled entry, so all other addresses are now shut out.");
    if (wasEnforced && !isEnforced) log.warn("it was the last enabled entry, so every address is now let in.");
    return true;
  }

  // Two writes that are each safe must not both go by the same list. The lock is given up between looks.
  const look = (): Promise<boolean> => withLock(`harness ${client.accountId} IP allowlist`, writeIfSafe);
  if (await pollUpTo(LOOKS_FOR_AN_API_ENTRY, "an enabled entry that allows API", look)) return;
  throw new Error(
    "the IP allowlist would be enforced with no enabled entry that allows API, which shuts out every API key, this " +
      "program's too. Nothing was changed. Keep an enabled entry with API in allowedSourceTypes for the address that " +
      "this program runs at, and name it in the other entries' dependsOn. 0.0.0.0/0 there leaves the API open.",
  );
}
