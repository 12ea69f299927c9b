import { path, type ApiError, type Path } from "../../../clients/http";
import { poll } from "../../../operation";
import { onceUnused, type Document, type Region } from "../../../clients/openstack";
import { STABLE, boolean, object, string, type ValuesOf } from "../../core";
import { expectThere } from "../shared/replacing";
import { attachmentsOf, findVolume, untilVolumeReady, volumeStatus } from "../blockstorage/volumeState";
import { regional } from "../shared/regional";
import { hasFailed } from "../shared/status";
import { attachmentListing } from "../blockstorage/volumeListings";
import { detach } from "./detach";
import { serverLock } from "./nova";

const inputs = {
  /** The server. */
  instanceId: string({ required: true, inBody: false, wire: "serverId", references: "compute.Instance" }),
  /** The volume. */
  volumeId: string({ required: true, references: "blockstorage.Volume" }),
  /** The path to ask for, such as `/dev/vdc`. KVM chooses its own whatever is asked. */
  device: string({ ...STABLE, createOnly: true, serverDefault: true, emptyIsUnset: true }),
  /** Must be set for a volume that several servers can share. */
  multiattach: boolean({ writeOnly: true, inBody: false, indirect: "it picks the microversion" }),
  /** A label that the server finds the device by, in its metadata. */
  tag: string({ writeOnly: true, emptyIsUnset: true }),
  /** For clouds that depart from the usual. */
  vendorOptions: object(
    {
      /** Does not wait for Cinder to show the attachment. */
      ignoreVolumeConfirmation: boolean(),
    },
    { typeName: "VendorOptions", local: "it only says what to wait for" },
  ),
};

type Inputs = ValuesOf<typeof inputs>;

function pathOf(id: string): Path {
  const [server = "", volume = ""] = id.split("/");
  return path`/servers/${server}/os-volume_attachments/${volume}`;
}

const findAttachment = (client: Region, id: string): Promise<Document | undefined> =>
  client.service("compute").findUnder(pathOf(id), "volumeAttachment");

const idOf = ({ instanceId, volumeId }: Inputs): string => `${instanceId}/${volumeId}`;

/**
 * Nova lists an attachment before it is made, and drops it without a word when that fails.
 * https://github.com/openstack/nova/blob/00a030403f/nova/compute/manager.py#L8190
 */
async function untilAttached(client: Region, wanted: Inputs): Promise<void> {
  const { instanceId, volumeId, vendorOptions } = wanted;
  if (vendorOptions?.ignoreVolumeConfirmation) return;
  await poll(`the volume ${volumeId} to be attached`, async () => {
    const volume = await findVolume(client, volumeId);
    if (!volume || hasFailed(volumeStatus(client), volume)) await untilVolumeReady(client, volumeId, volume);
    if (volume?.status === "in-use" && attachmentsOf(volume).some((one) => one.server_id === instanceId)) return true;
    if (await findAttachment(client, idOf(wanted))) return false;
    throw new Error(`Nova gave up the attachment. \`openstack server event list ${instanceId}\` leads to the reason.`);
  });
}

/** Attaches a volume to a server. */
export const volumeAttach = regional({
  type: "compute.VolumeAttach",
  service: "compute",
  inputs,
  identity: ["instanceId", "volumeId"],
  holds: false,
  idFrom: ["instanceId", "volumeId"],
  collides: (olds, news) =>
    olds.instanceId === news.instanceId
      ? olds.volumeId === news.volumeId || (!!news.device && news.device === olds.device)
      : olds.volumeId === news.volumeId && !news.multiattach,
  async vetReplacement({ client, inputs }) {
    await expectThere(client.service("compute"), path`/servers/${inputs.instanceId}`, "instanceId");
    if (inputs.vendorOptions?.ignoreVolumeConfirmation) return;
    await expectThere(client.service("volume"), path`/volumes/${inputs.volumeId}`, "volumeId");
  },
  lock: ({ instanceId }) => serverLock(instanceId),
  importId: "{instanceId}/{volumeId}",
  locate: async ({ parts }) => ({ ...parts, id: `${parts.instanceId}/${parts.volumeId}` }),
  listing: attachmentListing,
  read: ({ client, id }) => findAttachment(client, id),
  find: async ({ client, inputs }) => (await findAttachment(client, idOf(inputs))) && idOf(inputs),
  async create({ client, inputs, body }) {
    const nova = client.service("compute", inputs.multiattach ? "2.60" : inputs.tag ? "2.49" : undefined);
    const isBusy = ({ status, message }: ApiError): boolean =>
      status === 400 && /status must be/i.test(message) && (!!inputs.multiattach || /detaching/.test(message));
    await onceUnused(`the volume ${inputs.volumeId}`, isBusy, () =>
      nova.post(path`/servers/${inputs.instanceId}/os-volume_attachments`, { volumeAttachment: body }),
    );
    // Nova drops an attachment that fails, so the wait is here: a failure in `complete` would save it to state.
    await untilAttached(client, inputs);
    return idOf(inputs);
  },
  complete: ({ client, inputs }) => untilAttached(client, inputs),
  async delete({ client, id, state: { instanceId, volumeId, vendorOptions } }) {
    await detach(client, `the volume ${volumeId}`, pathOf(id), "volumeAttachment");
    if (vendorOptions?.ignoreVolumeConfirmation) return;
    await poll(`Cinder to let go of the volume ${volumeId}`, async () => {
      const volume = await findVolume(client, volumeId);
      return volume?.status !== "detaching" || attachmentsOf(volume).some((one) => one.server_id !== instanceId);
    });
  },
});
