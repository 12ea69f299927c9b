import { confirmWrite } from "../../../operation";
import { path, type Path } from "../../../clients/http";
import type { Region } from "../../../clients/openstack";
import { boolean, integer, map, pick, string, type UpdateContext, type Values, type ValuesOf } from "../../core";
import { digestAt } from "../images/fileDigest";
import { AN_INSTANT, inUtc } from "../shared/instants";
import type { Metadata } from "../shared/metadata";
import { regional } from "../shared/regional";
import {
  IN_HEADER,
  METADATA_VALUE,
  NAME_IN_HEADER,
  head,
  metadataHeaders,
  metadataIn,
  metadataProblem,
  write,
} from "./headers";
import { fileAt, fileData, md5, textData } from "./objectData";

const UPLOADED = { inBody: false, indirect: "it is the request's body" };

const DATA_FIELDS = ["content", "source", "copyFrom", "objectManifest"] as const;

/** A change of these writes the object anew, and a copy brings the headers of its source along. */
const UPLOADS = [...DATA_FIELDS, "etag", "detectContentType"];

const inputs = {
  /** The container that it is in. */
  containerName: string({
    required: true,
    replaceOnChange: true,
    inBody: false,
    pattern: [/^[^/]+$/, "have no slash"],
    references: { type: "objectstorage.Container", output: "name" },
  }),
  /** Its name, which may have slashes. */
  name: string({ autoName: true, replaceOnChange: true, inBody: false }),
  /** Its bytes, as text. */
  content: string(UPLOADED),
  /** The path of a file with its bytes. An edit of that file is a change. */
  source: string({ ...UPLOADED, writeOnly: true, emptyIsUnset: true }),
  /** An object to copy its bytes from, as `<container>/<object>`. */
  copyFrom: string({ ...NAME_IN_HEADER, writeOnly: true, wire: "x-copy-from" }),
  /** Makes it a dynamic large object, of the segments whose names begin with this `<container>/<prefix>`. */
  objectManifest: string({ ...NAME_IN_HEADER, changesWith: UPLOADS, alwaysShown: true, wire: "x-object-manifest" }),
  /** The MD5 digest of its bytes. A change uploads them again, and Swift refuses bytes that do not have it. Unset, that of `source`. */
  etag: string({
    ...IN_HEADER,
    changesWith: UPLOADS,
    serverDefault: true,
    derivedFrom: ["content"],
    normalize: (tag) => tag.toLowerCase(),
    decode: (tag) => String(tag).replaceAll('"', ""),
  }),
  /** Its content type. Unset, Swift guesses it from the name. */
  contentType: string({
    ...IN_HEADER,
    changesWith: UPLOADS,
    serverDefault: true,
    wire: "content-type",
    // Swift's front end may add a character set.
    normalizeEcho: (type) => type.toLowerCase().replace(/\s/g, "").replace(";charset=utf-8", ""),
  }),
  /** Has Swift guess the content type from the name at every upload, in place of any other. */
  detectContentType: boolean({ writeOnly: true, wire: "x-detect-content-type" }),
  /** The `Content-Disposition` to serve it with. */
  contentDisposition: string({ ...IN_HEADER, changesWith: UPLOADS, alwaysShown: true, wire: "content-disposition" }),
  /** The `Content-Encoding` to serve it with. */
  contentEncoding: string({ ...IN_HEADER, changesWith: UPLOADS, alwaysShown: true, wire: "content-encoding" }),
  /** When Swift deletes it. */
  deleteAt: string({
    ...AN_INSTANT,
    changesWith: [...UPLOADS, "deleteAfter"],
    alwaysShown: true,
    wire: "x-delete-at",
    encode: (time) => Math.floor(Date.parse(time as string) / 1000),
    decode: (seconds) => inUtc(Number(seconds) * 1000),
  }),
  /** Seconds until Swift deletes it, counted from its upload or from a change of this number. */
  deleteAfter: integer({ min: 1, writeOnly: true, wire: "x-delete-after" }),
  /** Keys and values to serve with it. */
  metadata: map(string(METADATA_VALUE), { inBody: false, validate: metadataProblem }),
};

type Inputs = ValuesOf<typeof inputs>;

/**
 * A write drops each of these unless it is sent again.
 * https://github.com/openstack/swift/blob/d57c078ef2/swift/obj/server.py#L171
 */
const KEPT = {
  contentDisposition: "content-disposition",
  contentEncoding: "content-encoding",
  deleteAt: "x-delete-at",
};

function addressOf(id: string): { containerName: string; name: string } {
  const [containerName = "", ...rest] = id.split("/");
  if (rest.length === 0) throw new Error(`the id ${JSON.stringify(id)} must have the form container/object.`);
  return { containerName, name: rest.join("/") };
}

const pathOf = ({ containerName, name }: ReturnType<typeof addressOf>): Path => path`/${containerName}/${name}`;

/**
 * Under `X-Versions-Location` a delete brings the last version back, so the object is never seen to be gone.
 * https://docs.openstack.org/swift/newton/overview_object_versioning.html
 */
const bringsVersionsBack = async (client: Region, container: string): Promise<boolean> =>
  !!(await head(client, path`/${container}`))?.["x-versions-location"];

/** A file in a container. Its id is `<container>/<name>`. */
export const containerObject = regional({
  type: "objectstorage.ContainerObject",
  service: "objectStore",
  inputs,
  outputs: {
    /** Its size in bytes. */
    contentLength: integer({ changesWith: UPLOADS, wire: "content-length" }),
    /** When it was last written. */
    lastModified: string({ changesWith: "any", wire: "last-modified", decode: inUtc }),
    /** When it was last read, by the server's clock. */
    date: string({ changesWith: "any", decode: inUtc }),
    /** The id of that read in Swift's logs. */
    transId: string({ changesWith: "any", wire: "x-trans-id" }),
  },
  exactlyOne: [DATA_FIELDS],
  atMostOne: [["deleteAt", "deleteAfter"]],
  identity: ["containerName", "name"],
  idFrom: ["containerName", "name"],
  // The program gives its bytes.
  holds: false,
  fillIn: ({ source }) => ({ etag: typeof source === "string" ? digestAt(fileAt(source)) : undefined }),
  importId: "{id}",
  listing: { impossible: "A container's objects are content rather than infrastructure." },
  async read({ client, id, state, isAfterDelete }) {
    const shown = await head(client, pathOf(addressOf(id)));
    if (!shown) return undefined;
    if (isAfterDelete && (await bringsVersionsBack(client, addressOf(id).containerName))) return undefined;
    const metadata = metadataIn(shown, "object", state.metadata);
    // The digest tells whether the text is still there, with no download.
    const isOther = state.content !== undefined && !shown.etag?.includes(md5(state.content));
    const content = isOther ? `(other bytes, with the digest ${shown.etag})` : state.content;
    return { ...shown, ...addressOf(id), metadata, content };
  },
  find: async ({ client, inputs }) => ((await head(client, pathOf(inputs))) ? idOf(inputs) : undefined),
  async create({ client, inputs, body }) {
    await upload(client, inputs, { ...body, ...metadataHeaders("object", inputs.metadata) });
    return idOf(inputs);
  },
  update,
  delete: ({ client, id }) => client.service("objectStore").delete(pathOf(addressOf(id)), { expect: "text" }),
});

const idOf = ({ containerName, name }: Inputs): string => `${containerName}/${name}`;

async function upload(client: Region, wanted: Inputs, given: Values): Promise<void> {
  const { content, source, copyFrom, metadata } = wanted;
  const data = source ? await fileData(source) : copyFrom ? undefined : textData(content ?? "");
  const guesses = given["x-detect-content-type"] || (!given["content-type"] && !copyFrom);
  const headers = {
    ...given,
    // A manifest's own bytes are none, and its digest is that of its segments.
    // https://github.com/openstack/swift/blob/d57c078ef2/swift/common/middleware/dlo.py#L331
    etag: wanted.objectManifest ? undefined : (wanted.etag?.toLowerCase() ?? data?.digest),
    "x-detect-content-type": guesses || undefined,
    "x-fresh-metadata": copyFrom && metadata ? true : undefined,
  };
  await write(client, "PUT", pathOf(wanted), headers, data?.upload);
}

async function update(context: UpdateContext<Region, Inputs, Values>): Promise<void> {
  const { client, inputs: wanted, prior, live, body, changed } = context;
  const uploads = changed(...DATA_FIELDS, "etag") || (changed("detectContentType") && !!wanted.detectContentType);
  const restartsClock = !!wanted.deleteAfter && (uploads || changed("deleteAfter"));
  const dropped = (name: string): boolean =>
    name in prior || (name === "deleteAt" && (restartsClock || changed("deleteAfter")));
  const kept = Object.entries(KEPT).flatMap(([name, header]) => (dropped(name) ? [] : [header]));
  const headers = {
    ...pick(live, "content-type", ...kept),
    ...body,
    "x-delete-after": restartsClock ? wanted.deleteAfter : undefined,
    ...metadataHeaders("object", wanted.metadata ?? (prior.metadata ? {} : (live.metadata as Metadata))),
  };
  if (uploads) {
    await upload(client, wanted, headers);
    if (wanted.content === undefined) return;
    // A read puts words in place of other bytes, which the core would take for the server's own form of the text.
    const digest = md5(wanted.content);
    return confirmWrite("the new content", async () => !!(await head(client, pathOf(wanted)))?.etag?.includes(digest));
  }
  const onlyForUploads = { "x-copy-from": undefined, "x-detect-content-type": undefined, etag: undefined };
  await write(client, "POST", pathOf(wanted), { ...headers, ...onlyForUploads });
}
