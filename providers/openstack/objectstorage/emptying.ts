import { ignoreErrors, path } from "../../../clients/http";
import type { Region } from "../../../clients/openstack";
import { head, write } from "./headers";

const DELETES_AT_ONCE = 8;

interface Listed {
  name: string;
  version_id?: string;
}

/**
 * Earlier versions count among a container's bytes, but not among its objects.
 * https://github.com/openstack/swift/blob/d57c078ef2/swift/common/middleware/versioned_writes/object_versioning.py#L975
 */
export async function holdsObjects(client: Region, container: string): Promise<boolean> {
  const shown = (await head(client, path`/${container}`)) ?? {};
  return Number(shown["x-container-object-count"]) > 0 || Number(shown["x-container-bytes-used"]) > 0;
}

/** Deletes every object in a container, in every version, and nothing outside it. */
export async function empty(client: Region, container: string): Promise<void> {
  const service = client.service("objectStore");
  const at = path`/${container}`;
  const settings = (await head(client, at)) ?? {};
  // Under this setting each delete would move an older version back in, out of the other container.
  // https://github.com/openstack/swift/blob/d57c078ef2/swift/common/middleware/versioned_writes/legacy.py#L557
  if (settings["x-versions-location"]) await write(client, "POST", at, { "x-remove-versions-location": true });
  // Under this one each delete would be repeated in the container that it is copied to.
  // https://github.com/openstack/swift/blob/d57c078ef2/swift/container/sync.py#L571
  if (settings["x-container-sync-to"]) await write(client, "POST", at, { "x-container-sync-to": "" });
  const versions = "x-versions-enabled" in settings ? "" : undefined;

  const seen = new Set<string>();
  for (;;) {
    const options = { query: { format: "json", versions }, expect: "jsonOrNothing" } as const;
    const page = (await service.get<Listed[] | undefined>(at, options)) ?? [];
    // A listing can lag, and show what was just deleted.
    const waiting = page.filter(({ name, version_id }) => !seen.has(`${version_id} ${name}`));
    if (waiting.length === 0) return;
    seen.clear();
    for (const { name, version_id } of page) seen.add(`${version_id} ${name}`);
    const work = async (): Promise<void> => {
      for (let next = waiting.pop(); next; next = waiting.pop()) {
        const query = { "version-id": next.version_id };
        await ignoreErrors("notFound", service.delete(path`${at}/${next.name}`, { query, expect: "text" }));
      }
    };
    await Promise.all(Array.from({ length: DELETES_AT_ONCE }, work));
  }
}
