import { confirmWrite } from "../../../operation";
import { path } from "../../../clients/http";
import type { Document } from "../../../clients/openstack";
import { STABLE, integer, isEmpty, map, pick, string, omit, type Objection, type ValuesOf } from "../../core";
import { AN_INSTANT } from "../shared/instants";
import { keysMissing, repeatedKey, underDeclaredKeys, type Metadata } from "../shared/metadata";
import { regional } from "../shared/regional";
import { hasFailed } from "../shared/status";
import { createAcl, guarded, readAcl, updateAcl, withoutOctavia, declaredAcl } from "./acl";
import { CONTENT_TYPES, Store, history, nameFilter, processing, provenance } from "./barbican";
import { contentTypeOf, isText, readPayload, writePayload, type Payload } from "./payload";
import { secretListing } from "./listings";

const FIXED = { replaceOnChange: true, emptyIsUnset: true };

export const secretInputs = {
  ...guarded,
  /** Its name. */
  name: string({ autoName: true, maxLength: 255, replaceOnChange: true }),
  /** What kind of secret it is. Unset, `opaque`. */
  secretType: string({
    ...FIXED,
    ...STABLE,
    serverDefault: true,
    oneOf: ["symmetric", "public", "private", "passphrase", "certificate", "opaque"],
    wire: "secret_type",
  }),
  /** The algorithm that it is for, as a note to its users. */
  algorithm: string({ ...FIXED, ...STABLE, serverDefault: true }),
  /** Its length in bits, as a note to its users. */
  bitLength: integer({ ...STABLE, replaceOnChange: true, serverDefault: true, min: 1, wire: "bit_length" }),
  /** The cipher mode that it is for, as a note to its users. */
  mode: string({ ...FIXED, ...STABLE, serverDefault: true }),
  /** When Barbican stops showing it. */
  expiration: string({
    ...FIXED,
    ...AN_INSTANT,
    // MySQL would round a fraction up, and the drift would replace the secret.
    encode: (time) => String(time).replace(/\.\d+/, ""),
  }),
  /** The secret itself. */
  payload: string({ ...FIXED, secret: true, inBody: false, normalizeEcho: (text) => text.trim() }),
  /** The payload's type. Unset, `text/plain`. */
  payloadContentType: string({
    ...FIXED,
    oneOf: CONTENT_TYPES,
    ignoreCase: true,
    inBody: false,
    readFrom: "content_types.default",
    normalize: (type) => type.toLowerCase().split(";")[0],
  }),
  /** `base64` when the payload is bytes that are given so. */
  payloadContentEncoding: string({ ...FIXED, oneOf: ["base64", "binary"], writeOnly: true, inBody: false }),
  /** Notes to keep with it. Keys that others add are left alone, and show in `allMetadata`. */
  metadata: map(string(), { inBody: false, wire: "own_metadata", validate: repeatedKey }),
};

export const secretOutputs = {
  ...provenance,
  ...history,
  /** Its URL, by which containers and other services refer to it. */
  secretRef: string({ ...STABLE, wire: "secret_ref" }),
  /** The types that its payload can be read as. */
  contentTypes: map(string(), { ...STABLE, wire: "content_types" }),
};

/** A key, a certificate or a password. */
export const secret = regional({
  type: "keymanager.SecretV1",
  service: "keyManager",
  inputs: secretInputs,
  outputs: {
    ...secretOutputs,
    /** Its metadata, whoever added it. Keys are in lower case. */
    allMetadata: map(string(), { changesWith: ["metadata"], wire: "metadata", derivedFrom: ["metadata"] }),
  },
  validate: payloadProblem,
  lookalikes: ["name"],
  async holds({ client, id, state, declared, inputs }) {
    const found = await new Store(client, "secret").find(id);
    if (!found || !contentTypeOf(found)) return false;
    if (!(inputs ?? declared).payload) return "its payload, which the program does not give";
    return state.secretType === "symmetric" && "its key, and so whatever is encrypted with it";
  },
  importId: "{id}",
  importHints: ["payload", "payloadContentEncoding", "metadata"],
  isBeyondRepair: (live) => hasFailed(processing, live),
  listing: secretListing,
  // The content type may be given only beside the payload, which a program leaves out.
  deriveInputs: (derived, { acl }) => ({ ...omit(derived, "payloadContentType"), acl: declaredAcl(acl) }),
  async read({ client, id, state }) {
    const store = new Store(client, "secret");
    const found = await store.find(id);
    // A payload never goes, so a reply that lacks its type has only left it out.
    const content_types = found && contentTypeOf(found) ? found.content_types : state.contentTypes;
    const whole = found && (await withParts(store, id, { ...found, content_types }, state));
    if (!whole) return undefined;
    return {
      ...whole,
      acl: await withoutOctavia(client, id, whole.acl as Document, state.acl),
      own_metadata: state.metadata && underDeclaredKeys(whole.metadata as Metadata, state.metadata),
    };
  },
  async find({ client, inputs: { name } }) {
    const listed = await new Store(client, "secret").list({ name: nameFilter(name) });
    return listed.filter((one) => one.name === name).map(({ id }) => id as string);
  },
  create: ({ client, body }) => new Store(client, "secret").create(body),
  async complete({ client, id, inputs, live }) {
    const store = new Store(client, "secret");
    await store.untilActive(id, live);
    // The ACL goes first, or the whole project could read the payload for a moment.
    await createAcl(store, id, inputs.acl);
    if (inputs.payload && !contentTypeOf(live)) await writePayload(store, id, inputs);
    if (!isEmpty(inputs.metadata)) await writeMetadata(store, id, live, inputs.metadata);
  },
  async update(change) {
    const { client, id, inputs, prior, live, changed } = change;
    const store = new Store(client, "secret");
    if (changed("acl")) await updateAcl(store, change);
    if (changed("metadata")) await writeMetadata(store, id, live, inputs.metadata, prior.metadata);
  },
  delete: ({ client, id }) => new Store(client, "secret").delete(id),
});

/** Adds the parts that take calls of their own. Gives nothing if the secret went in between. */
export async function withParts(
  store: Store,
  id: string,
  found: Document,
  known?: Payload & Pick<ValuesOf<typeof secretInputs>, "acl">,
): Promise<Document | undefined> {
  const contentType = contentTypeOf(found);
  const acl = await readAcl(store, id, known?.acl);
  const metadata = acl && (await metadataOf(store, id));
  if (!metadata) return undefined;
  const payload = contentType ? await readPayload(store, id, contentType, known) : "";
  return { ...found, acl, payload, metadata };
}

const metadataOf = (store: Store, id: string): Promise<Metadata | undefined> =>
  store.service.findUnder(path`${store.pathOf(id)}/metadata`, "metadata");

/**
 * The call replaces all metadata, so it carries the keys of others too.
 * https://github.com/openstack/barbican/blob/2d1ea86067/barbican/api/controllers/secretmeta.py#L72
 */
async function writeMetadata(
  store: Store,
  id: string,
  live: Document,
  wanted: Metadata = {},
  prior?: Metadata,
): Promise<void> {
  const held = live.metadata as Metadata;
  const others = pick(held, ...keysMissing(held, { ...prior, ...wanted }));
  await store.service.put(path`${store.pathOf(id)}/metadata`, { metadata: { ...others, ...wanted } });
  // A read shows only the keys that the program names, so the core cannot see one that failed to go.
  const dropped = pick(prior ?? {}, ...keysMissing(prior, wanted));
  if (isEmpty(dropped)) return;
  await confirmWrite("the removal of metadata", async () =>
    isEmpty(underDeclaredKeys((await metadataOf(store, id)) ?? {}, dropped)),
  );
}

function payloadProblem({ payload, payloadContentType, payloadContentEncoding }: Payload): Objection {
  if (!payload) {
    const stray = payloadContentType ? "payloadContentType" : payloadContentEncoding && "payloadContentEncoding";
    return stray && { path: stray, reason: "needs a payload" };
  }
  const isEncoded = payloadContentEncoding === "base64" && !isText(payloadContentType ?? "text/plain");
  const compact = payload.replace(/\s/g, "");
  const isBase64 = compact.length % 4 === 0 && /^[A-Za-z0-9+/]+={0,2}$/.test(compact);
  return isEncoded && !isBase64 && { path: "payload", reason: "must be base64, as payloadContentEncoding says" };
}
