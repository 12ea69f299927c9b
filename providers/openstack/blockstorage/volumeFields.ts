import { STABLE, boolean, integer, list, map, mapValues, object, set, string } from "../../core";
import { named } from "../shared/fields";
import { clashingHint, mergeHints } from "../shared/schedulerHints";
import type { Entries } from "../shared/keyValues";

export const HINTS = "OS-SCH-HNT:scheduler_hints";

/**
 * Cinder adds these entries when a volume is attached or restored.
 * https://github.com/openstack/cinder/blob/ab09bc39db/cinder/api/api_utils.py#L87
 */
export const userMetadata = (metadata: Entries = {}): Entries =>
  mapValues(metadata, (value, key) => (/^(readonly|attached_mode|src_backup_id)$/.test(key) ? undefined : value));

const origin = { replaceOnChange: true, emptyIsUnset: true };

const hint = object({
  /** Volumes whose back ends it must avoid. */
  differentHosts: list(string({ references: "blockstorage.Volume" }), { ...origin, wire: "different_host" }),
  /** Volumes whose back end it must share. */
  sameHosts: list(string({ references: "blockstorage.Volume" }), { ...origin, wire: "same_host" }),
  /** A server whose host it must be on. */
  localToInstance: string({ ...origin, wire: "local_to_instance", references: "compute.Instance" }),
  /** A condition on the back end, as JSON. */
  query: string(origin),
  /** Hints for other scheduler filters. */
  additionalProperties: map(string(), origin),
});

export const volumeFields = {
  ...named,
  /** Its size in GB. It grows in place, and a smaller size takes a new volume. */
  size: integer({ required: true, min: 1 }),
  /** Lets it grow while it is attached. */
  enableOnlineResize: boolean({ local: "it only permits a later change of size" }),
  /** The name or id of its type. A change retypes it. */
  volumeType: string({
    ...STABLE,
    serverDefault: true,
    emptyIsUnset: true,
    wire: "volume_type",
    references: [{ type: "blockstorage.VolumeTypeV3", output: "name" }, "blockstorage.VolumeTypeV3"],
  }),
  /** Whether a change of type may move the data to another back end. */
  volumeRetypePolicy: string({
    default: "never",
    oneOf: ["never", "on-demand"],
    ignoreCase: true,
    local: "it only goes with a later change of type",
  }),
  /** Free-form entries. Those that Cinder adds are passed over. */
  metadata: map(string(), { changesWith: "any", alwaysShown: true, normalize: userMetadata }),
  /** The zone that it is in. */
  availabilityZone: string({ ...origin, changesWith: ["volumeType"], serverDefault: true, wire: "availability_zone" }),
  /** The image to fill it from. */
  imageId: string({ ...origin, wire: "imageRef", references: "images.Image" }),
  /** The snapshot to fill it from. */
  snapshotId: string({ ...origin, wire: "snapshot_id" }),
  /** The volume to copy. */
  sourceVolId: string({ ...origin, wire: "source_volid", references: "blockstorage.Volume" }),
  /** The backup to restore into it. */
  backupId: string({ ...origin, wire: "backup_id" }),
  /** The group to make it in. */
  consistencyGroupId: string({ ...origin, wire: "consistencygroup_id" }),
  /** Refused, as Cinder has dropped it. */
  sourceReplica: string({
    createOnly: true,
    inBody: false,
    validate: (id) => id && "is no longer known to Cinder, which would make an empty volume. Remove it",
  }),
  /** Where the scheduler should put it. */
  schedulerHints: set(hint, { writeOnly: true, wire: [HINTS], encode: mergeHints, validate: clashingHint }),
};

export const attachmentsOutput = {
  /** What it is attached to. */
  attachments: list(
    object({
      /** The volume's id. */
      id: string(),
      /** The server. */
      instanceId: string({ wire: "server_id" }),
      /** The device's path in the server. */
      device: string(),
    }),
    { changesWith: "any" },
  ),
};
