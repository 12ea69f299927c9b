import { ApiError, path } from "../../../clients/http";
import { onceUnused, type Region } from "../../../clients/openstack";
import { STABLE, boolean, map, object, string, type UpdateContext, type Values, type ValuesOf } from "../../core";
import { underDeclaredKeys } from "../shared/metadata";
import { regional } from "../shared/regional";
import { changedBody } from "../shared/restObject";
import { withoutUsual } from "../shared/derived";
import { empty, holdsObjects } from "./emptying";
import {
  IN_HEADER,
  METADATA_VALUE,
  NAME_IN_HEADER,
  confirmDropped,
  droppedKeys,
  head,
  metadataHeaders,
  metadataIn,
  metadataProblem,
  write,
} from "./headers";
import { areDifferentPolicies, policyNames } from "./policies";
import { containerListing } from "./listings";

const LEGACY_TYPES = ["versions", "history"];
const GRANT = { ...IN_HEADER, grantsAccess: true, cleared: "" };
const FIXED = { ...IN_HEADER, ...STABLE, serverDefault: true, replaceOnChange: true };

/**
 * Swift drops spaces, and shortens the word for a referrer.
 * https://github.com/openstack/swift/blob/d57c078ef2/swift/common/middleware/acl.py#L101
 */
const ACL = {
  ...GRANT,
  normalize: (acl: string): string[] =>
    acl
      .split(",")
      .map((entry) => entry.trim().replace(/^\.(r|ref|referer|referrer)\s*:\s*(-?)\s*(\*(?=.))?/, ".r:$2"))
      .filter(Boolean),
};

const inputs = {
  /** Its name. */
  name: string({ autoName: true, replaceOnChange: true, inBody: false, pattern: [/^[^/]+$/, "have no slash"] }),
  /** Who may read its objects, such as `.r:*` for anyone. Unset, only its project. */
  containerRead: string({ ...ACL, wire: "x-container-read" }),
  /** Who may write to it, as `<project id>:<user id>` entries. */
  containerWrite: string({ ...ACL, wire: "x-container-write" }),
  /** The container to copy its objects to. */
  containerSyncTo: string({ ...GRANT, wire: "x-container-sync-to" }),
  /** The key that it shares with that container. */
  containerSyncKey: string({ ...GRANT, secret: true, wire: "x-container-sync-key" }),
  /** A content type to send with it. Swift itself keeps none for a container. */
  contentType: string({ ...IN_HEADER, writeOnly: true, wire: "content-type" }),
  /** Keys and values to set. Other keys are left alone. */
  metadata: map(string(METADATA_VALUE), { inBody: false, validate: metadataProblem }),
  /** Whether it keeps earlier versions of its objects. */
  versioning: boolean({ cleared: false, wire: "x-versions-enabled" }),
  /** Keeps earlier versions in another container. */
  versioningLegacy: object(
    {
      /** With `versions` a delete brings the last version back, and with `history` it keeps a copy. */
      type: string({ required: true, oneOf: LEGACY_TYPES, ignoreCase: true, indirect: "it picks the header" }),
      /** The container that holds the versions. */
      location: string({
        ...NAME_IN_HEADER,
        required: true,
        references: { type: "objectstorage.Container", output: "name" },
      }),
    },
    { inBody: false, deprecated: "Use versioning." },
  ),
  /** The storage policy of its objects. */
  storagePolicy: string({ ...FIXED, normalize: (name) => name.toLowerCase(), wire: "x-storage-policy" }),
  /** The storage class of its objects, on Ceph's gateway. */
  storageClass: string({ ...FIXED, wire: "x-object-storage-class", readFrom: "x-storage-class" }),
  /** Deletes all of its objects when it is deleted. Otherwise only an empty container is deleted. */
  forceDestroy: boolean({ local: "it only says how to delete" }),
};

type Inputs = ValuesOf<typeof inputs>;

/** A bucket of objects. */
export const container = regional({
  type: "objectstorage.Container",
  service: "objectStore",
  inputs,
  validate: ({ versioning, versioningLegacy }) =>
    !!versioning &&
    !!versioningLegacy && { path: "versioningLegacy", reason: "cannot be set together with versioning" },
  identity: ["name"],
  idFrom: ["name"],
  // Without the flag Swift itself refuses to delete a container that is not empty.
  holds: async ({ client, id, state }) =>
    !!state.forceDestroy && (await holdsObjects(client, id)) && `the objects in the container ${id}`,
  importId: "{id}",
  importHints: ["storagePolicy", "storageClass", "metadata"],
  listing: containerListing,
  // Swift gives this name to the policy of a cluster that defines none.
  // https://github.com/openstack/swift/blob/d57c078ef2/swift/common/storage_policy.py#L29
  deriveInputs: (derived) => withoutUsual(derived, { storagePolicy: "Policy-0" }),
  async read({ client, id, state }) {
    const shown = await head(client, path`/${id}`);
    if (!shown) return undefined;
    const type = LEGACY_TYPES.find((one) => shown[`x-${one}-location`]);
    return {
      // Only Ceph shows a class. Elsewhere state's stands, or the drift would replace the container.
      "x-storage-class": state.storageClass,
      "x-versions-enabled": false,
      ...shown,
      name: id,
      "x-storage-policy": await policyAsKnown(client, shown["x-storage-policy"], state.storagePolicy),
      metadata: state.metadata && underDeclaredKeys(metadataIn(shown, "container", state.metadata), state.metadata),
      versioningLegacy: type && { type, location: shown[`x-${type}-location`] },
    };
  },
  find: async ({ client, inputs: { name } }) => ((await head(client, path`/${name}`)) ? name : undefined),
  async create({ client, inputs, body }) {
    const headers = { ...body, ...legacyHeader(inputs), ...metadataHeaders("container", inputs.metadata) };
    await write(client, "PUT", path`/${inputs.name}`, {
      ...headers,
      "x-versions-enabled": inputs.versioning || undefined,
    });
    return inputs.name;
  },
  update,
  async delete({ client, id, state }) {
    const remove = async (): Promise<void> => {
      if (state.forceDestroy) await empty(client, id);
      await client.service("objectStore").delete(path`/${id}`, { expect: "text" });
    };
    await onceUnused(`the container ${id}`, isNotEmpty, remove).catch((error: unknown) => {
      if (!isNotEmpty(error)) throw error;
      throw new Error(
        `the container ${id} still holds objects or their versions, so it was kept. Have their owners move them. ` +
          "If nobody needs them, set forceDestroy and run `up` first.",
      );
    });
  },
  async judge({ client, state, inputs: { storagePolicy }, changed }) {
    if (!changed.includes("storagePolicy") || !storagePolicy || !state.storagePolicy) return {};
    const differs = await areDifferentPolicies(client, storagePolicy, state.storagePolicy);
    return { same: differs === false ? ["storagePolicy"] : [] };
  },
  async vetReplacement({ client, inputs: { storagePolicy } }) {
    const names = storagePolicy && (await policyNames(client))?.flat();
    if (!names || names.includes(storagePolicy.toLowerCase())) return;
    throw new Error(
      `storagePolicy is none of those that the cloud offers (${names.join(", ")}), so nothing was replaced.`,
    );
  },
});

const isNotEmpty = (error: unknown): boolean => error instanceof ApiError && error.status === 409;

/**
 * Swift shows a policy's main name, whichever alias it was given by.
 * https://github.com/openstack/swift/blob/d57c078ef2/swift/proxy/controllers/base.py#L2385
 */
async function policyAsKnown(client: Region, shown?: string, known?: string): Promise<string | undefined> {
  return shown && (!known || (await areDifferentPolicies(client, shown, known))) ? shown : known;
}

function legacyHeader({ versioningLegacy: legacy }: Inputs): Values {
  return legacy ? { [`x-${legacy.type.toLowerCase()}-location`]: NAME_IN_HEADER.encode(legacy.location) } : {};
}

async function update(context: UpdateContext<Region, Inputs, Values>): Promise<void> {
  const { client, id, inputs: wanted, prior, changed } = context;
  const at = path`/${id}`;
  const { "x-versions-enabled": versioning, ...settings } = changedBody(inputs, context);
  const metadata = changed("metadata") ? metadataHeaders("container", wanted.metadata, prior.metadata) : {};
  const legacyOff = changed("versioningLegacy") && !wanted.versioningLegacy;
  // Swift takes one kind of versioning at a time, so the one that ends goes first.
  // https://github.com/openstack/swift/blob/d57c078ef2/swift/common/middleware/versioned_writes/object_versioning.py#L1128
  await write(client, "POST", at, {
    ...settings,
    ...metadata,
    "x-remove-versions-location": legacyOff || undefined,
    "x-versions-enabled": versioning === false ? false : undefined,
  });
  if (versioning) await write(client, "POST", at, { "x-versions-enabled": true });
  if (changed("versioningLegacy") && !legacyOff) await write(client, "POST", at, legacyHeader(wanted));
  const dropped = droppedKeys(prior.metadata, wanted.metadata);
  await confirmDropped(client, at, "container", Object.fromEntries(dropped.map((key) => [key, undefined])));
}
