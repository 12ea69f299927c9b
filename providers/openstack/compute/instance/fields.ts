import { createHash } from "node:crypto";
import { isIP } from "node:net";
import { STABLE, boolean, list, map, object, pick, set, string, type Rule, type ValuesOf } from "../../../core";
import { clashingHint, mergeHints } from "../../shared/schedulerHints";
import { named } from "../../shared/fields";
import { blockDevice } from "./blockDevices";
import { networkEntry } from "./networks";

export const HINTS = "os:scheduler_hints";
/** What the bridged package shows as the `imageId` of a server that boots from a volume. */
export const NO_IMAGE = "Attempt to boot from volume - no image supplied";
const POWER_STATES = ["active", "shutoff", "paused", "shelved_offloaded"];

const fixed = { replaceOnChange: true, emptyIsUnset: true };
const resolved = { serverDefault: true, emptyIsUnset: true, inBody: false };
/**
 * A resize or an unshelve schedules the server anew, in any zone unless it was made for one.
 * https://github.com/openstack/nova/blob/00a030403f/doc/source/admin/availability-zones.rst?plain=1#L194
 */
const MOVES = ["flavorId", "flavorName", "powerState"];

const base64 = (text: unknown): string => Buffer.from(String(text)).toString("base64");

/** Text that is valid base64 is taken to be encoded already, as the bridged package does. */
function encodeUserData(text: unknown): string {
  const joined = String(text).replace(/[\r\n]/g, "");
  return joined.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(joined) ? joined : base64(text);
}

const hint = object({
  /** The server group to join. */
  group: string({ ...fixed, references: "compute.ServerGroup" }),
  /** Servers whose hosts it must avoid. */
  differentHosts: list(string({ references: "compute.Instance" }), { ...fixed, wire: "different_host" }),
  /** Servers whose host it must share. */
  sameHosts: list(string({ references: "compute.Instance" }), { ...fixed, wire: "same_host" }),
  /** A condition on the host, as its operator and operands: `[">=", "$free_ram_mb", "1024"]`. */
  queries: list(string(), { ...fixed, wire: "query", encode: (terms) => JSON.stringify(terms) }),
  /** The cell that it must be in. */
  targetCell: string({ ...fixed, wire: "target_cell" }),
  /** Cells that it must avoid. */
  differentCells: list(string(), { ...fixed, wire: "different_cell" }),
  /** A subnet that its host must be in, such as `192.0.2.1/24`. */
  buildNearHostIp: string({
    ...fixed,
    wire: "build_near_host_ip",
    indirect: "it is sent as an address and a prefix length",
    validate: (cidr) =>
      !isIP(cidr.replace(/\/\d+$|$/, (length) => (length ? "" : "/"))) && "must be an address and a prefix length",
  }),
  /** Hints for other scheduler filters. */
  additionalProperties: map(string(), fixed),
});

function encodeHints(blocks: unknown): object {
  const hints = mergeHints(blocks);
  const [address, length] = String(hints.build_near_host_ip ?? "").split("/");
  return length ? { ...hints, build_near_host_ip: address, cidr: `/${length}` } : hints;
}

export const instanceFields = {
  ...pick(named, "name"),
  /** Free-form entries. Those that others add are left alone, and are in `allMetadata`. */
  metadata: map(string()),
  /** Its tags. Those that others add are left alone, and are in `allTags`. */
  tags: set(string({ maxLength: 60, pattern: [/^[^,/]+$/, "hold no comma or slash"] }), {
    maxItems: 50,
    inBody: false,
  }),
  /** The image to boot. A change is a rebuild, which erases the root disk and is refused unless allowed. A boot volume takes its place. Unset, `OS_IMAGE_ID`. */
  imageId: string({ ...resolved, changesWith: ["imageName"], references: "images.Image" }),
  /** The image's name, when `imageId` is unset. A change is a rebuild too. Unset, `OS_IMAGE_NAME`. */
  imageName: string({
    ...resolved,
    changesWith: ["imageId"],
    indirect: "it is sent as an id",
    references: { type: "images.Image", output: "name" },
  }),
  /** Its flavor. A change resizes the server, which restarts it. Unset, `OS_FLAVOR_ID`. */
  flavorId: string({ ...resolved, changesWith: ["flavorName"], references: "compute.Flavor" }),
  /** The flavor's name, in place of its id. Unset, `OS_FLAVOR_NAME`. */
  flavorName: string({
    ...resolved,
    changesWith: ["flavorId"],
    indirect: "it is sent as an id",
    references: { type: "compute.Flavor", output: "name" },
  }),
  /** Its disks, when the flavor's and the image's are not all. */
  blockDevices: list(blockDevice, { writeOnly: true, emptyIsUnset: true, wire: "block_device_mapping_v2" }),
  /** The interfaces that it is made with. */
  networks: list(networkEntry, { ...STABLE, serverDefault: true, emptyIsUnset: true, inBody: false }),
  /** In place of `networks`: `auto` lets Nova find or make a network, and `none` gives it no interface. */
  networkMode: string({ ...fixed, writeOnly: true, inBody: false, oneOf: ["auto", "none"], ignoreCase: true }),
  /** The names or ids of the security groups on all its ports. Where `networks` gives a port, other groups are left alone. */
  securityGroups: set(
    string({ references: [{ type: "networking.SecGroup", output: "name" }, "networking.SecGroup"] }),
    {
      ...STABLE,
      serverDefault: true,
      emptyIsUnset: true,
      wire: "security_groups",
      readFrom: "securityGroups",
      encode: (names) => (names as string[]).map((name) => ({ name })),
    },
  ),
  /** The key pair that may log in. */
  keyPair: string({ ...fixed, wire: "key_name", references: { type: "compute.Keypair", output: "name" } }),
  /** The administrator's password. Changing it takes an agent in the guest. */
  adminPass: string({ ...STABLE, secret: true, writeOnly: true, serverDefault: true, emptyIsUnset: true }),
  /** What cloud-init runs, as text or as base64. */
  userData: string({
    ...fixed,
    writeOnly: true,
    wire: "user_data",
    encode: encodeUserData,
    // The bridged package stores the SHA-1 sum in place of the text.
    // https://github.com/terraform-provider-openstack/terraform-provider-openstack/blob/27f261252ad269a00fb42b43778c42b820d5a642/openstack/resource_openstack_compute_instance_v2.go#L93
    normalize: (text) => (/^[\da-f]{40}$/.test(text) ? text : createHash("sha1").update(text).digest("hex")),
    validate: (text) => encodeUserData(text).length > 65_535 && "must be at most 65,535 bytes once it is in base64",
  }),
  /** Gives it its metadata on a disk too. */
  configDrive: boolean({ ...fixed, writeOnly: true, wire: "config_drive" }),
  /** Files to put on its root disk. A change is a rebuild, as for `imageId`. */
  personalities: set(
    object({
      /** The file's path. */
      file: string({ required: true, wire: "path" }),
      /** Its text. */
      content: string({ required: true, wire: "contents", encode: base64 }),
    }),
    { key: "file", writeOnly: true, emptyIsUnset: true, wire: "personality" },
  ),
  /** The zone to make it in. An administrator can add a host: `zone:host`. */
  availabilityZone: string({
    ...fixed,
    changesWith: MOVES,
    serverDefault: true,
    wire: "availability_zone",
    normalize: (zone) => zone.split(":")[0],
  }),
  /** As `availabilityZone`, but never compared with where the server is. */
  availabilityZoneHints: string({ ...fixed, writeOnly: true, inBody: false }),
  /** The hypervisor to make it on. It takes an administrator. A later migration is no drift. */
  hypervisorHostname: string({
    ...fixed,
    changesWith: MOVES,
    serverDefault: true,
    wire: "hypervisor_hostname",
    normalizeEcho: () => "anywhere",
  }),
  /** Where the scheduler should put it. */
  schedulerHints: set(hint, {
    writeOnly: true,
    emptyIsUnset: true,
    wire: [HINTS],
    encode: encodeHints,
    validate: clashingHint,
  }),
  /** The state to keep it in. */
  powerState: string({
    default: "active",
    oneOf: POWER_STATES,
    ignoreCase: true,
    inBody: false,
    indirect: "it is sent as an action",
    // The cloud decides when a shelved server leaves its host.
    // https://github.com/openstack/nova/blob/00a030403f/nova/conf/compute.py#L1205
    normalizeEcho: (state) => state.toLowerCase().replace("_offloaded", ""),
  }),
  /** Shuts it down before it is deleted, so that its services end in good order. */
  stopBeforeDestroy: boolean({ local: "it only says how to delete" }),
  /** Deletes it for good, on a cloud that keeps deleted servers for a while. */
  forceDelete: boolean({ local: "it only says how to delete" }),
  /** For clouds that depart from the usual. */
  vendorOptions: object(
    {
      /** Leaves it to the cloud to confirm a resize. */
      ignoreResizeConfirmation: boolean(),
      /** Detaches the ports in `networks` before it is deleted, on a cloud that would delete them too. */
      detachPortsBeforeDestroy: boolean(),
    },
    { typeName: "VendorOptions", local: "it only says how to resize and delete" },
  ),
};

export type Instance = ValuesOf<typeof instanceFields>;

export const instanceRules: Rule<Instance>[] = [
  ({ personalities, blockDevices = [] }) =>
    !!personalities &&
    blockDevices.some(({ volumeType, multiattach }) => volumeType || multiattach) && {
      path: "personalities",
      reason: "cannot be set together with a block device's volumeType or multiattach: Nova has no version with both",
    },
];

export const instanceFacts = {
  /** The IPv4 address to reach it at. */
  accessIpV4: string({ changesWith: ["networks"] }),
  /** The IPv6 address to reach it at. */
  accessIpV6: string({ changesWith: ["networks"] }),
  /** When it was made. */
  created: string(STABLE),
  /** When it last changed. */
  updated: string({ changesWith: "any" }),
};
