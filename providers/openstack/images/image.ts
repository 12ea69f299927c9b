import { path } from "../../../clients/http";
import { STABLE, boolean, integer, map, pick, sameIgnoringCase, set, string, isEmpty, omit } from "../../core";
import { staleKeys } from "../shared/keyValues";
import { movesRegion } from "../shared/replacing";
import { named } from "../shared/fields";
import { changedBody, restObject } from "../shared/restObject";
import { collectionOf, type Route } from "../shared/route";
import { FAILED, fillImage } from "./content";
import { digestAt } from "./fileDigest";
import { judgeSource } from "./judge";
import { propertiesField, settable, withProperties } from "./properties";
import { expectSource, sourceFields, sourceFile, sourceObjection } from "./source";
import { imageListing } from "./listings";

export const imageRoute: Route = { service: "image", base: path`/images`, plural: "images" };

/**
 * Without its operator, Glance takes whatever comes before a colon for one.
 * https://github.com/openstack/glance/blob/c76abb08e2/glance/common/utils.py#L652
 */
export const exactly = (name: string | undefined): string | undefined => (name ? `eq:${name}` : undefined);

export const imageFields = {
  ...pick(named, "name"),
  /** How the image is wrapped, such as `bare`. */
  containerFormat: string({ required: true, replaceOnChange: true, wire: "container_format" }),
  /** The format of the disk, such as `qcow2` or `raw`. */
  diskFormat: string({ required: true, replaceOnChange: true, wire: "disk_format" }),
  /** The least disk that it boots on, in GB. */
  minDiskGb: integer({ min: 0, cleared: 0, wire: "min_disk" }),
  /** The least memory that it boots in, in MB. */
  minRamMb: integer({ min: 0, cleared: 0, wire: "min_ram" }),
  /** Whether Glance refuses to delete it. */
  protected: boolean({ cleared: false }),
  /** Whether lists leave it out. */
  hidden: boolean({ cleared: false, wire: "os_hidden" }),
  /** Who can see it. */
  visibility: string({ default: "private", oneOf: ["public", "private", "shared", "community"] }),
  /** Its tags. */
  tags: set(string(), { cleared: [] }),
  /** Free-form settings, such as `hw_disk_bus`. Those that Glance keeps for itself are passed over. */
  properties: propertiesField,
};

export const imageFacts = {
  /** The MD5 sum of its bytes. */
  checksum: string(STABLE),
  /** When it was made. */
  createdAt: string({ ...STABLE, wire: "created_at" }),
  /** When it last changed. */
  updatedAt: string({ changesWith: "any", wire: "updated_at" }),
  /** The path of its bytes in the API. */
  file: string(STABLE),
  /** Empty, as version 2 of the API keeps everything in `properties`. */
  metadata: map(string(), {
    changesWith: ["properties"],
    decode: (value) => (typeof value === "object" ? value : undefined),
  }),
  /** The project that owns it. */
  owner: string(STABLE),
  /** The path of its JSON schema in the API. */
  schema: string(STABLE),
  /** Its size in bytes. */
  sizeBytes: integer({ ...STABLE, wire: "size" }),
};

const inputs = {
  ...imageFields,
  ...sourceFields,
  /** The UUID to give it. Glance never gives the same one twice. */
  imageId: string({
    ...STABLE,
    serverDefault: true,
    emptyIsUnset: true,
    replaceOnChange: true,
    ignoreCase: true,
    wire: "id",
  }),
};

const pointerTo = (key: string): string => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;

/** A disk image, from a file or a URL. */
export const image = restObject({
  type: "images.Image",
  route: imageRoute,
  inputs,
  outputs: {
    ...imageFacts,
    /** Its state, such as `active`. */
    status: string({ changesWith: "any" }),
  },
  atMostOne: [["localFilePath", "imageSourceUrl"]],
  validate: sourceObjection,
  timeoutMs: 30 * 60_000,
  lookalikes: ["name"],
  findQuery: ({ client, inputs: { name, visibility, hidden } }) => ({
    name: exactly(name),
    owner: client.projectId,
    visibility,
    os_hidden: hidden,
  }),
  idFrom: ["imageId"],
  fillIn: ({ localFilePath }) => ({ contentHash: digestAt(localFilePath) }),
  judge: judgeSource,
  holds: async ({ state }) =>
    !state.localFilePath && !state.imageSourceUrl && "its bytes, which the program did not give",
  async contents({ client, id }) {
    // Glance refuses to list the members of any other image.
    // https://github.com/openstack/glance/blob/c76abb08e2/glance/api/v2/image_members.py#L78
    if ((await collectionOf(client, imageRoute, {}).find(id))?.visibility !== "shared") return [];
    const members = await client.service("image").list(path`/images/${id}/members`, "members");
    return members.map((member) => `the access of project ${String(member.member_id)}`);
  },
  isBeyondRepair: ({ status }) => FAILED.test(String(status)),
  refuseReplacement: (olds, news) =>
    !!news.imageId &&
    sameIgnoringCase(news.imageId, olds.imageId) &&
    !movesRegion(olds, news) &&
    "this change needs a new image, and Glance never gives an id twice. Change imageId too, or remove it.",
  afterRead: withProperties,
  listing: imageListing,
  deriveInputs(derived) {
    const properties = settable(derived.properties);
    return { ...omit(derived, "imageId"), properties: isEmpty(properties) ? undefined : properties };
  },
  override: (family) => ({
    async create(context) {
      // The source is fetched first, so that one that cannot be had leaves no empty image behind.
      await (context.inputs.webDownload ? expectSource : sourceFile)(context.inputs);
      return family.create({ ...context, body: { ...settable(context.inputs.properties), ...context.body } });
    },
    complete: ({ client, id, inputs, live }) => fillImage(client.service("image"), id, inputs, live),
    async update(context) {
      const { client, id, live, prior, changed } = context;
      const { properties } = context.inputs;
      const shown = settable(live.properties as Record<string, string>);
      const stale = changed("properties") ? staleKeys(shown, prior.properties, properties) : [];
      const fresh = Object.entries(changed("properties") ? settable(properties) : {});
      const patch = [
        ...Object.entries(changedBody(imageFields, context)).map(([key, value]) => ({ op: "replace", key, value })),
        ...fresh.filter(([key, value]) => shown[key] !== value).map(([key, value]) => ({ op: "add", key, value })),
        ...stale.map((key) => ({ op: "remove", key })),
      ].map(({ key, ...step }) => ({ ...step, path: pointerTo(key) }));
      if (patch.length === 0) return;
      // Glance answers 415 to a patch of any media type but its own.
      // https://github.com/openstack/glance/blob/c76abb08e2/glance/api/v2/images.py#L1480
      const headers = { "content-type": "application/openstack-images-v2.1-json-patch" };
      await client.service("image").patch(path`/images/${id}`, JSON.stringify(patch), { headers });
    },
  }),
});
