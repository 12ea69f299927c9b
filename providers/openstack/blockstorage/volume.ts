import { path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { isEmpty, getOwn, pick, type UpdateContext, type ValuesOf } from "../../core";
import { changedBody, restObject } from "../shared/restObject";
import { deleteVolume } from "./deleteVolume";
import { writeEntries, type Entries } from "../shared/keyValues";
import { HINTS, attachmentsOutput, userMetadata, volumeFields } from "./volumeFields";
import { actOnVolume, latestMessage, untilVolumeReady, volumeLock, volumeRoute } from "./volumeState";
import { volumeListing } from "./volumeListings";

type Inputs = ValuesOf<typeof volumeFields>;
type Change = UpdateContext<Region, Inputs, Document>;

/** A block device that outlives the servers that it is attached to. */
export const volume = restObject({
  type: "blockstorage.Volume",
  route: volumeRoute,
  inputs: volumeFields,
  outputs: attachmentsOutput,
  atMostOne: [["imageId", "snapshotId", "sourceVolId", "backupId"]],
  lookalikes: ["name"],
  holds: "its data",
  // Cinder cannot shrink a volume. https://github.com/openstack/cinder/blob/ab09bc39db/cinder/volume/api.py#L1576
  judge: async ({ state, inputs }) => ({ replaces: inputs.size < Number(state.size) ? ["size"] : [] }),
  lock: (_, id) => id && volumeLock(id),
  isBeyondRepair: ({ status, attachments }) => status === "error" && isEmpty(attachments),
  async afterRead(live, { client, state }) {
    const isOfType = await hasType(client, live, state.volumeType);
    return { ...live, ...originOf(live, state), volume_type: isOfType ? state.volumeType : live.volume_type };
  },
  listing: volumeListing,
  deriveInputs(derived) {
    const metadata = userMetadata(derived.metadata);
    return { ...derived, metadata: isEmpty(metadata) ? undefined : metadata };
  },
  override: () => ({
    async create({ client, inputs, body: { [HINTS]: hints, ...fields } }) {
      const cinder = client.service("volume", inputs.backupId ? "3.47" : undefined);
      const reply = await cinder.post<{ volume: { id: string } }>(path`/volumes`, { volume: fields, [HINTS]: hints });
      return reply.volume.id;
    },
    complete: ({ client, id, live }) => untilVolumeReady(client, id, live),
    async update(change) {
      const { client, id, inputs, prior, live, changed } = change;
      if (changed("size")) await grow(change);
      if (changed("volumeType")) await retype(change);
      const labels = changedBody(pick(volumeFields, "name", "description"), change);
      if (!isEmpty(labels)) await client.service("volume").put(path`/volumes/${id}`, { volume: labels });
      if (!changed("metadata")) return;
      await writeEntries(client.service("volume"), path`/volumes/${id}/metadata`, "metadata", {
        live: userMetadata(live.metadata as Entries),
        prior: prior.metadata,
        wanted: inputs.metadata,
      });
    },
    delete: ({ client, id, declared }) => deleteVolume(client, id, declared.consistencyGroupId),
  }),
});

/**
 * What a volume was made from never changes, but Cinder's traces of it do: a restore, a rebuild and a move to another
 * group all overwrite them. To take that for drift would replace the volume, so state's word stands.
 */
function originOf(live: Document, state: Partial<Inputs>): Document {
  const backup = state.backupId ?? getOwn(live.metadata, "src_backup_id");
  const isCopy = backup || live.snapshot_id || live.source_volid;
  return {
    backup_id: backup,
    imageRef: state.imageId ?? (isCopy ? undefined : getOwn(live.volume_image_metadata, "image_id")),
    snapshot_id: state.snapshotId ?? live.snapshot_id,
    source_volid: state.sourceVolId ?? live.source_volid,
    consistencygroup_id: state.consistencyGroupId ?? live.consistencygroup_id,
  };
}

/** A program may give a type's id, and Cinder shows its name. */
async function hasType(client: Region, live: Document, type: string | undefined): Promise<boolean> {
  if (type === live.volume_type) return true;
  if (!type || !/^[\da-f-]{36}$/i.test(type)) return false;
  return (await client.service("volume").findUnder(path`/types/${type}`, "volume_type"))?.name === live.volume_type;
}

async function grow({ client, id, inputs: { size, enableOnlineResize }, live }: Change): Promise<void> {
  if (size < Number(live.size))
    throw new Error(`size cannot go from ${live.size} down to ${size}: a volume only grows.`);
  const current = await untilVolumeReady(client, id, live);
  if (current.size === size) return;
  const isAttached = current.status === "in-use";
  if (isAttached && !enableOnlineResize) {
    throw new Error("size cannot change while the volume is attached, unless enableOnlineResize is set.");
  }
  await actOnVolume(client, id, { "os-extend": { new_size: size } }, isAttached ? "3.42" : undefined);
  if ((await untilVolumeReady(client, id)).size !== size) throw await gaveUp(client, id, "size");
}

async function retype({ client, id, inputs, live }: Change): Promise<void> {
  if (!inputs.volumeType) return;
  const current = await untilVolumeReady(client, id, live);
  if (await hasType(client, current, inputs.volumeType)) return;
  const order = { new_type: inputs.volumeType, migration_policy: inputs.volumeRetypePolicy.toLowerCase() };
  await actOnVolume(client, id, { "os-retype": order });
  const retyped = await untilVolumeReady(client, id);
  if (!(await hasType(client, retyped, inputs.volumeType))) throw await gaveUp(client, id, "volumeType");
}

/**
 * Cinder puts the volume back as it was, with no error state.
 * https://github.com/openstack/cinder/blob/ab09bc39db/cinder/volume/manager.py#L3080
 */
async function gaveUp(client: Region, id: string, field: string): Promise<Error> {
  const reason = (await latestMessage(client, id))?.replace(/\.$/, "") ?? "it gives no reason";
  return new Error(`Cinder took the change of ${field}, and gave it up: ${reason}.`);
}
