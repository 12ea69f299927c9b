import { path } from "../../../clients/http";
import type { Document, Region, Service } from "../../../clients/openstack";
import { STABLE, map, getOwn, pick, plainText, string, omit } from "../../core";
import { regional, regionalLookup } from "../shared/regional";
import { asArguments, idOutput } from "../shared/search";
import { inAccount } from "../shared/listing";
import { preferably } from "./nova";

const WITH_OWNERS = "2.10";
const WITH_PAGES = "2.35";

/** An OpenSSH key repeats its type at the start of its data, so this catches a private key, a path or a cut-off paste. */
function isPublicKey(text: string): boolean {
  const [type = "", data = ""] = text.split(/\s+/);
  const parts: string[] = [];
  let rest = Buffer.from(data, "base64");
  for (; rest.length >= 4 && rest.readUInt32BE() <= rest.length - 4; rest = rest.subarray(4 + rest.readUInt32BE())) {
    parts.push(rest.toString("latin1", 4, 4 + rest.readUInt32BE()));
  }
  return (rest.length === 0 && parts.length > 1 && parts[0] === type) || text.startsWith("-----BEGIN CERTIFICATE-----");
}

const clean = (key: unknown): string => plainText(String(key)).trim();

const fields = {
  /** Its name, which no other of its user's may have. */
  name: string({ autoName: true, maxLength: 255 }),
  /** An OpenSSH public key. Unset, Nova makes a pair, and its private key is stored in state. */
  publicKey: string({
    ...STABLE,
    serverDefault: true,
    emptyIsUnset: true,
    wire: "public_key",
    normalize: clean,
    encode: clean,
    validate: (key) => !isPublicKey(clean(key)) && "must be an OpenSSH public key, such as the text of id_ed25519.pub",
  }),
  /** The user that owns it. Only an administrator can name another than the login's. */
  userId: string({ ...STABLE, serverDefault: true, emptyIsUnset: true, wire: "user_id", references: "identity.User" }),
  /** More fields for the request that makes it, such as `type`. */
  valueSpecs: map(string(), { writeOnly: true, inBody: false, emptyIsUnset: true }),
};

const fingerprint = {
  /** The public key's fingerprint. */
  fingerprint: string(STABLE),
};

/**
 * A key pair belongs to a user and not to a project, so another login has to say whose it means.
 * https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/keypairs.py#L86
 */
function ownerOf(client: Region, userId: string | undefined): { nova: Service; query?: { user_id: string } } {
  if (!userId || userId === client.session.details.user?.id) return { nova: client.service("compute") };
  return { nova: client.service("compute", WITH_OWNERS), query: { user_id: userId } };
}

async function findKeypair(client: Region, name: string, userId: string | undefined): Promise<Document | undefined> {
  const { nova, query } = ownerOf(client, userId);
  const found = await nova.findUnder(path`/os-keypairs/${name}`, "keypair", query);
  return found && { ...found, id: name };
}

/** An SSH key that servers can be given when they are made. */
export const keypair = regional({
  type: "compute.Keypair",
  service: "compute",
  inputs: fields,
  outputs: {
    ...fingerprint,
    /** The private key, when Nova made the pair. */
    privateKey: string({ ...STABLE, secret: true, shownOnce: true, wire: "private_key" }),
  },
  identity: ["name", "userId"],
  idFrom: ["name"],
  holds: async ({ state }) => !!state.privateKey && "the private key that Nova made, which its servers trust",
  importId: ["{id}", "{userId}/{id}"],
  importHints: ["userId"],
  refuseReplacement(olds, news) {
    const added = Object.keys({ ...news.valueSpecs }).find((key) => key !== "type" && !getOwn(olds.valueSpecs, key));
    const deletesFirst = news.name === olds.name && typeof news.valueSpecs === "object";
    return (
      deletesFirst && added && `Nova may refuse valueSpecs.${added} once the old key pair is gone. Change name too.`
    );
  },
  // A key pair is a user's, and these are the login's.
  listing: inAccount(async ({ client }) => {
    const listed = await preferably(client, WITH_PAGES, (nova) => nova.list(path`/os-keypairs`, "keypairs"));
    return listed.map((one) => ({ id: String(getOwn(one.keypair, "name")) }));
  }),
  deriveInputs: (derived) => omit(derived, "userId"),
  read: ({ client, id, state }) => findKeypair(client, id, state.userId),
  find: async ({ client, inputs: { name, userId } }) => (await findKeypair(client, name, userId)) && name,
  async create({ client, inputs: { name, userId, valueSpecs }, body }) {
    const nova = client.service("compute", userId || valueSpecs ? WITH_OWNERS : undefined);
    const reply = await nova.post<{ keypair: Document }>(path`/os-keypairs`, { keypair: { ...valueSpecs, ...body } });
    return { id: name, reply: reply.keypair };
  },
  delete({ client, id, state }) {
    const { nova, query } = ownerOf(client, state.userId);
    return nova.delete(path`/os-keypairs/${id}`, { query });
  },
});

/** Reads a key pair's public half. */
export const getKeypair = regionalLookup({
  name: "compute.getKeypair",
  service: "compute",
  inputs: {
    /** Its name. */
    name: string({ required: true }),
    ...asArguments(pick(fields, "userId")),
  },
  outputs: { ...asArguments(pick(fields, "publicKey", "userId")), ...fingerprint, ...idOutput },
  run: ({ client, inputs }) => findKeypair(client, inputs.name, inputs.userId),
});
