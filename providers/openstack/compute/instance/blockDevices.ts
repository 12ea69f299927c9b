import { boolean, integer, object, string, type ValueOf, type Values } from "../../../core";

const fixed = { replaceOnChange: true, emptyIsUnset: true };

export const blockDevice = object(
  {
    /** What the device is made from. */
    sourceType: string({
      replaceOnChange: true,
      required: true,
      wire: "source_type",
      oneOf: ["blank", "image", "snapshot", "volume"],
    }),
    /** The id of the image, snapshot or volume. */
    uuid: string({ ...fixed, references: ["images.Image", "blockstorage.Volume"] }),
    /** Whether it is a Cinder volume, or on the hypervisor's own disk. */
    destinationType: string({ ...fixed, wire: "destination_type", oneOf: ["local", "volume"] }),
    /** Its size in GB, or in MB for swap. */
    volumeSize: integer({ ...fixed, default: 0, min: 0, wire: "volume_size", encode: (size) => size || undefined }),
    /** The type of the volume that Nova makes. */
    volumeType: string({ ...fixed, wire: "volume_type" }),
    /** 0 for the device to boot from, and -1 for one that is not booted. */
    bootIndex: integer({ ...fixed, default: 0, wire: "boot_index" }),
    /** Whether the volume is deleted with the server. */
    deleteOnTermination: boolean({ ...fixed, wire: "delete_on_termination" }),
    /** The file system to make on a local disk, or `swap`. */
    guestFormat: string({ ...fixed, wire: "guest_format" }),
    /** Such as `disk` or `cdrom`. */
    deviceType: string({ ...fixed, wire: "device_type" }),
    /** Such as `virtio` or `scsi`. */
    diskBus: string({ ...fixed, wire: "disk_bus" }),
    /** Must be set for a volume that several servers can share. */
    multiattach: boolean({ ...fixed, inBody: false, indirect: "it picks the microversion" }),
  },
  {
    validate: [
      (device) => !device.destinationType && { path: "destinationType", reason: "is required" },
      (device) =>
        device.sourceType !== "blank" &&
        !device.uuid && { path: "uuid", reason: "is required, unless the device is blank" },
      ({ sourceType, destinationType, volumeSize }) =>
        (sourceType === "blank" || (sourceType === "image" && destinationType === "volume")) &&
        !volumeSize && { path: "volumeSize", reason: "is required for a blank device, and for a volume from an image" },
    ],
  },
);

export type BlockDevice = ValueOf<typeof blockDevice>;

const rootOf = (devices: BlockDevice[]): BlockDevice | undefined => devices.find(({ bootIndex }) => bootIndex === 0);

export const bootsFromVolume = (devices: BlockDevice[] = []): boolean => rootOf(devices)?.destinationType === "volume";

/** The image of a root disk that is on the hypervisor. */
export const localRootImage = (devices: BlockDevice[] = []): string | undefined =>
  bootsFromVolume(devices) ? undefined : rootOf(devices)?.uuid;

/**
 * Once there are any mappings, Nova wants one for the root disk too.
 * https://github.com/openstack/nova/blob/00a030403f/nova/compute/api.py#L2006
 */
export function withRootDisk(mappings: Values[], image: string | undefined): Values[] {
  if (mappings.some((mapping) => mapping.boot_index === 0)) return mappings;
  return [
    { source_type: "image", destination_type: "local", uuid: image, boot_index: 0, delete_on_termination: true },
    ...mappings,
  ];
}

/** The old devices whose volumes the new ones take over. */
export const reusedVolumes = (olds: BlockDevice[] = [], news: BlockDevice[] = []): BlockDevice[] =>
  olds.filter(
    (old) => old.sourceType === "volume" && Array.isArray(news) && news.some(({ uuid }) => uuid === old.uuid),
  );
