import { ApiError, path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import {
  STABLE,
  boolean,
  list,
  map,
  mapValues,
  sameIgnoringCase,
  string,
  type Values,
  type ValuesOf,
} from "../../core";
import { regional } from "../shared/regional";
import { expectThere } from "../shared/replacing";
import { actOnVolume, attachmentsOf, findVolume, untilVolumeReady, volumeLock, type Attachment } from "./volumeState";

const unshown = { writeOnly: true };

const inputs = {
  /** The volume. */
  volumeId: string({ required: true, wire: "volume_id", references: "blockstorage.Volume" }),
  /** The host that it is attached to. */
  hostName: string({ required: true, wire: "host_name", inBody: false }),
  /** The device's path on the host, for the record. */
  device: string(),
  /** Whether the host may write. Unset, `rw`. */
  attachMode: string({ ...unshown, oneOf: ["ro", "rw"] }),
  /** The host's iSCSI initiator name. */
  initiator: string(unshown),
  /** The host's address. */
  ipAddress: string(unshown),
  /** Whether the host connects by several paths. */
  multipath: boolean(unshown),
  /** The host's operating system, such as `linux2`. */
  osType: string({ ...unshown, wire: "os_type" }),
  /** The host's architecture, such as `x86_64`. */
  platform: string(unshown),
  /** The host's Fibre Channel node name. */
  wwnn: string(unshown),
  /** The host's Fibre Channel port names. */
  wwpns: list(string(), unshown),
};

type Inputs = ValuesOf<typeof inputs>;

const connectorOf = (host: Inputs): Values =>
  mapValues<unknown, unknown>(
    {
      host: host.hostName,
      ip: host.ipAddress,
      initiator: host.initiator,
      multipath: host.multipath,
      os_type: host.osType,
      platform: host.platform,
      wwnns: host.wwnn && [host.wwnn],
      wwpns: host.wwpns?.length ? host.wwpns : undefined,
    },
    (value) => (value === "" ? undefined : value),
  );

/**
 * Where Cinder hides the hosts' names, any attachment to a host may be this one.
 * https://github.com/openstack/cinder/blob/ab09bc39db/cinder/api/v3/views/volumes.py#L119
 */
const toHost = (volume: Document | undefined, host: string): Attachment[] =>
  attachmentsOf(volume).filter((one) => !one.server_id && sameIgnoringCase(one.host_name ?? host, host));

const disconnect = (client: Region, host: Inputs): Promise<unknown> =>
  actOnVolume(client, host.volumeId, { "os-terminate_connection": { connector: connectorOf(host) } });

async function findAttachment(client: Region, id: string): Promise<Attachment | undefined> {
  const [volume = "", attachment] = id.split("/");
  return attachmentsOf(await findVolume(client, volume)).find((one) => one.attachment_id === attachment);
}

/** Exports a volume to a host that Nova does not manage, and marks it as attached. The host connects by itself. */
export const volumeAttach = regional({
  type: "blockstorage.VolumeAttach",
  service: "volume",
  inputs,
  outputs: {
    /** What the host needs to connect. */
    data: map(string(), {
      ...STABLE,
      secret: true,
      shownOnce: true,
      decode: (data) => mapValues(data as Values, (value) => (typeof value === "string" ? value : undefined)),
    }),
    /** The protocol, such as `iscsi`. */
    driverVolumeType: string({ ...STABLE, shownOnce: true, wire: "driver_volume_type" }),
    /** Where a file system's share is mounted. */
    mountPointBase: string({ ...STABLE, shownOnce: true, wire: "mount_point_base" }),
  },
  identity: ["volumeId"],
  holds: false,
  idFrom: ["volumeId"],
  lock: ({ volumeId }) => volumeLock(volumeId),
  vetReplacement: ({ client, inputs }) =>
    expectThere(client.service("volume"), path`/volumes/${inputs.volumeId}`, "volumeId"),
  listing: { impossible: "Cinder does not show the host's connection details, which a delete needs." },
  async read({ client, id, state }) {
    const attachment = await findAttachment(client, id);
    // Cinder changes the spelling of a host's name.
    // https://github.com/openstack/cinder/blob/ab09bc39db/cinder/volume/manager.py#L1418
    return attachment && { ...attachment, host_name: state.hostName ?? attachment.host_name };
  },
  async find({ client, inputs: { volumeId, hostName } }) {
    const attachments = toHost(await findVolume(client, volumeId), hostName);
    return attachments.map((one) => `${volumeId}/${one.attachment_id}`);
  },
  async create({ client, inputs }) {
    const { volumeId, hostName, device, attachMode: mode } = inputs;
    const volume = await untilVolumeReady(client, volumeId);
    // Cinder would export it all the same, and refuse only the next step.
    if (volume.status === "in-use" && !volume.multiattach)
      throw new Error(`the volume ${volumeId} is attached already.`);
    const connect = { "os-initialize_connection": { connector: connectorOf(inputs) } };
    const { connection_info: reply } = await actOnVolume<{ connection_info: object }>(client, volumeId, connect);
    try {
      // Cinder insists on a path, though it only records it.
      // https://github.com/openstack/cinder/blob/ab09bc39db/cinder/api/schemas/volume_actions.py#L42
      await actOnVolume(client, volumeId, { "os-attach": { host_name: hostName, mountpoint: device || "na", mode } });
    } catch (error) {
      if (error instanceof ApiError && !error.mayHaveApplied) await disconnect(client, inputs);
      throw error;
    }
    const [attachment] = toHost(await untilVolumeReady(client, volumeId), hostName);
    if (!attachment) throw new Error("Cinder took the attachment, but does not show it.");
    return { id: `${volumeId}/${attachment.attachment_id}`, reply };
  },
  async delete({ client, id, state }) {
    const attachment = await findAttachment(client, id);
    if (!attachment) return;
    await disconnect(client, state);
    await actOnVolume(client, state.volumeId, { "os-detach": { attachment_id: attachment.attachment_id } });
  },
});
