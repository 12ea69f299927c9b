import { path } from "../../../clients/http";
import { poll } from "../../../operation";
import { onceUnused, type Region } from "../../../clients/openstack";
import { untilGone } from "../shared/status";
import { attachmentsOf, findVolume, volumeStatus } from "./volumeState";

/** `group` is the one that the program made it in. */
export async function deleteVolume(client: Region, id: string, group: string | undefined): Promise<void> {
  const before = await findVolume(client, id);
  if (!before) return;
  if (before.status === "in-use") await expectUnattached(client, id);
  if (group) await leaveGroup(client, id, group);
  // Cinder also refuses while a snapshot that was just deleted is still there.
  // https://github.com/openstack/cinder/blob/ab09bc39db/cinder/volume/api.py#L499
  await onceUnused(
    `the volume ${id}`,
    ({ status }) => status === 400,
    async () => {
      if ((await findVolume(client, id))?.status === "deleting") return;
      await client.service("volume").delete(path`/volumes/${id}`);
    },
  );
  await untilGone(`the volume ${id}`, volumeStatus(client), () => findVolume(client, id), before);
}

/** Whatever a volume is attached to is not this resource's to disturb. A server that is being deleted soon lets go. */
async function expectUnattached(client: Region, id: string): Promise<void> {
  let holders: (string | null)[] = [];
  await poll(`the volume ${id} to be let go`, async () => {
    holders = attachmentsOf(await findVolume(client, id)).map((attachment) => attachment.server_id);
    for (const server of holders) if (!server || !(await isBeingDeleted(client, server))) return true;
    return holders.length === 0;
  });
  if (holders.length === 0) return;
  const names = holders.map((server) => (server ? `the server ${server}` : "a host"));
  throw new Error(`the volume is attached to ${names.join(" and ")}. It was kept, as it may be in use there.`);
}

async function isBeingDeleted(client: Region, server: string): Promise<boolean> {
  const found = await client.service("compute").findUnder(path`/servers/${server}`, "server");
  return found?.["OS-EXT-STS:task_state"] === "deleting";
}

/**
 * Cinder deletes no volume that is in a group.
 * https://github.com/openstack/cinder/blob/ab09bc39db/cinder/volume/api.py#L478
 */
async function leaveGroup(client: Region, id: string, group: string): Promise<void> {
  const cinder = client.service("volume", "3.13");
  const live = await cinder.getUnder(path`/volumes/${id}`, "volume");
  if (live.group_id !== group) return;
  await cinder.put(path`/groups/${group}`, { group: { remove_volumes: id } }, { idempotent: false });
}
