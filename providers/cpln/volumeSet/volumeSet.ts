import { STABLE, boolean, integer, list, listOfOne, map, object, string } from "../../core";
import { CPU_FORM, MEMORY, mebibytes, millicores } from "../fields/quantities";
import { gvcKind } from "../kind";
import { autoscaling } from "./autoscaling";

const regionKey = object(
  {
    /** The ARN of the KMS key. */
    keyId: string({ required: true }),
  },
  { typeName: "Regions" },
);

const snapshots = object(
  {
    /** Whether a volume gets a last snapshot before it is deleted. */
    createFinalSnapshot: boolean({ default: true }),
    /** How long a snapshot is kept, such as `10d`. */
    retentionDuration: string({ pattern: [/^\d+(\.\d+)?[dhm]$/, "be a number and d, h or m"] }),
    /** When snapshots are taken, as the five fields of a cron schedule. */
    schedule: string({ pattern: [/^\d+(\s\S+){4}$/, "be a cron schedule with one fixed minute, so at most hourly"] }),
  },
  { wire: "spec.snapshots" },
);

const outOfRange = (min: number, max: number, widest: number): boolean =>
  max < min || max > 4 * min || max - min > widest;

const mountResources = object(
  {
    /** The least CPU. Unset, `500m`. */
    minCpu: string(CPU_FORM),
    /** The most CPU, up to four times the least. Unset, `2000m`. */
    maxCpu: string(CPU_FORM),
    /** The least memory. Unset, `1Gi`. */
    minMemory: string(MEMORY),
    /** The most memory, up to four times the least. Unset, `2Gi`. */
    maxMemory: string(MEMORY),
  },
  {
    validate: [
      ({ minCpu = "500m", maxCpu = "2000m" }) =>
        outOfRange(millicores(minCpu), millicores(maxCpu), 4000) && {
          path: "maxCpu",
          reason: "must be one to four times minCpu, and within 4000m of it",
        },
      ({ minMemory = "1Gi", maxMemory = "2Gi" }) =>
        outOfRange(mebibytes(minMemory), mebibytes(maxMemory), 4096) && {
          path: "maxMemory",
          reason: "must be one to four times minMemory, and within 4Gi of it",
        },
    ],
  },
);

const status = object({
  /** The UUID of its GVC. */
  parentId: string(),
  /** A link to the workload that it is bound to. */
  usedByWorkload: string(),
  /** Links to the workloads that mount it. */
  workloadLinks: list(string()),
  /** Tells one binding to a workload from the next. */
  bindingId: string(),
  /** For each location, its volumes there as JSON text. */
  locations: list(string({ decode: (location) => JSON.stringify(location) })),
});

/** Disks that outlast a workload's replicas. Deleting it deletes their data. */
export const volumeSet = gvcKind({
  type: "VolumeSet",
  kind: "volumeset",
  inputs: {
    /** The size of a new volume in GB: at least 10, or 200 for `high-throughput-ssd`. */
    initialCapacity: integer({ required: true, min: 10, max: 65_536, wire: "spec.initialCapacity" }),
    /** The kind of disk. It is required, except that a shared file system always gets `shared`. */
    performanceClass: string({
      oneOf: ["general-purpose-ssd", "high-throughput-ssd", "shared"],
      ...STABLE,
      serverDefault: true,
      // The API refuses to change this or the file system.
      // https://github.com/controlplane-com/ai-plugin/blob/5b3309e/plugins/cpln/skills/stateful-storage/SKILL.md?plain=1#L10
      replaceOnChange: true,
      normalize: (chosen, { fileSystemType }) => (fileSystemType === "shared" ? "shared" : chosen),
      wire: "spec.performanceClass",
    }),
    /** The file system. With `shared`, all replicas in a location mount one volume. */
    fileSystemType: string({
      oneOf: ["ext4", "xfs", "shared"],
      default: "ext4",
      replaceOnChange: true,
      wire: "spec.fileSystemType",
    }),
    /** In a location of your own, what follows the class and the file system in the storage class's name. */
    storageClassSuffix: string({
      pattern: [/^[a-zA-Z][-\w]*$/, "be a letter, then letters, digits, hyphens and underscores"],
      wire: "spec.storageClassSuffix",
    }),
    /** Encrypts the volumes with keys of your own. */
    customEncryption: object(
      {
        /** The key for each location, by the location's name. */
        regions: map(regionKey, { required: true }),
      },
      { wire: "spec.customEncryption" },
    ),
    /** When the volumes are backed up. */
    snapshots,
    /** How the volumes grow as they fill. */
    autoscaling,
    /** How a shared file system is mounted. */
    mountOptions: object(
      {
        /** What each mount may use. */
        resources: mountResources,
      },
      { wire: "spec.mountOptions" },
    ),
  },
  outputs: {
    /** The `cpln://volumeset/NAME` reference by which a container mounts it. */
    volumesetLink: string({ ...STABLE, readFrom: "name", decode: (name: string) => `cpln://volumeset/${name}` }),
    /** Its use and volumes when it was last read, as a list of one. */
    statuses: list(status, { ...listOfOne, changesWith: "any", readFrom: "status" }),
  },

  // A status that lists no volumes may only be lagging, so it is always taken to hold data.
  holds: "the data on its volumes",

  validate: [
    ({ fileSystemType, performanceClass = "shared" }) =>
      fileSystemType !== "shared" &&
      performanceClass === "shared" && {
        path: "performanceClass",
        reason: `must be general-purpose-ssd or high-throughput-ssd for ${fileSystemType}`,
      },
    ({ fileSystemType, performanceClass, initialCapacity }) =>
      fileSystemType !== "shared" &&
      performanceClass === "high-throughput-ssd" &&
      initialCapacity < 200 && { path: "initialCapacity", reason: "must be at least 200 for high-throughput-ssd" },
    ({ initialCapacity, autoscaling }) =>
      initialCapacity > (autoscaling?.maxCapacity ?? Infinity) && {
        path: "autoscaling.maxCapacity",
        reason: "must not be less than initialCapacity",
      },
  ],
});
