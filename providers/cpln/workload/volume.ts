import { posix } from "node:path";
import { integer, object, string, type StringOptions } from "../../core";
import { SECRET_URI, VOLUME_SET_URI } from "../fields/references";

const withoutTrailingSlashes = (text: string): string => text.replace(/(?<=[^/])\/+$/, "");

/**
 * The server stores a path in its shortest form.
 * https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/workload/validate.go (workingDirCustom)
 */
export const ABSOLUTE_PATH = {
  pattern: [/^\//, "be an absolute path"],
  normalize: (path) => withoutTrailingSlashes(posix.normalize(path)),
} satisfies StringOptions;

export const disk = {
  /** The bus on which a VM sees the disk. */
  bus: string({ oneOf: ["virtio", "sata", "scsi"] }),
  /** The disk's place in a VM's boot order. */
  bootOrder: integer({ min: 1, max: 16 }),
};

export const volume = object({
  /** What to mount, such as `cpln://volumeset/NAME`, `cpln://secret/NAME`, `s3://BUCKET` or `scratch://NAME`. */
  uri: string({ required: true, normalize: withoutTrailingSlashes, references: [VOLUME_SET_URI, SECRET_URI] }),
  /** Where a container sees it. Not for a VM. */
  path: string(ABSOLUTE_PATH),
  /** Whether a new replica keeps the data of an existing volume. Unset, it does. */
  recoveryPolicy: string({ oneOf: ["retain", "recycle"] }),
  /** The disk's name in a VM. */
  name: string({ maxLength: 63 }),
  ...disk,
});
