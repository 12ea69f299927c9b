import { SigningKeys } from "../../../../clients/harness/registry";
import { pollUpTo } from "../../../../operation";
import { STABLE, list, object, objectLookup, plainText, string } from "../../../core";
import { harness } from "../../vendor";
import { asOutputs, byId, idField, inAccount, SIGNING_KEY } from "./fields";

/** The reply to a create is empty, and the list that has the id may lag. */
const LOOKS_FOR_A_NEW_KEY = 15;

const inputs = {
  /** The key's id in GnuPG. */
  keyId: string({ required: true, minLength: 1, replaceOnChange: true, wire: "key_id" }),
  /** The name that Harness displays. */
  keyName: string({ required: true, wire: "key_name", readFrom: "name" }),
  /** The public key, as `gpg --export --armor` writes it. */
  asciiArmor: string({
    required: true,
    secret: true,
    wire: "ascii_armor",
    normalize: (text) => plainText(text).trim(),
    encode: (text) => plainText(text as string),
    // Harness hands it to everyone who installs a provider.
    validate: (text) =>
      text.includes("PRIVATE KEY BLOCK") && "holds a private key. Give the output of `gpg --export --armor`",
  }),
  /** Whose key it is. */
  user: string({ required: true }),
};

const outputs = {
  /** When it was added. */
  createdAt: string({ wire: "created_at", ...STABLE }),
  /** When it last changed. */
  updatedAt: string({ wire: "updated_at", changesWith: "any" }),
};

/** A GnuPG public key that the versions of a provider are signed with. */
export const infraProviderSigningKey = harness.resource({
  type: SIGNING_KEY,
  inputs,
  outputs,
  identity: ["keyId"],
  holds: false,
  importId: "{id}",
  listing: inAccount((client) => new SigningKeys(client).list(), "name"),

  read: ({ client, id }) => new SigningKeys(client).find("id", id),
  find: async ({ client, inputs }) => (await new SigningKeys(client).find("key_id", inputs.keyId))?.id,
  async create({ client, inputs, body }) {
    const keys = new SigningKeys(client);
    await keys.create(body);
    return (
      (await pollUpTo(LOOKS_FOR_A_NEW_KEY, "the key to be listed", () => keys.find("key_id", inputs.keyId)))?.id ?? ""
    );
  },
  update: ({ client, id, body }) => new SigningKeys(client).update(id, body),
  delete: ({ client, id }) => new SigningKeys(client).delete(id),
});

/** Reads a signing key of the provider registry. */
export const getInfraProviderSigningKey = objectLookup(harness, {
  name: "platform.getInfraProviderSigningKey",
  address: byId,
  outputs: { ...inputs, ...outputs },
  expectable: [],
  find: (client, { id }) => new SigningKeys(client).find("id", id),
});

/** Lists the signing keys of the provider registry. */
export const getInfraProviderSigningKeys = harness.lookup({
  name: "platform.getInfraProviderSigningKeys",
  inputs: {},
  outputs: {
    /** Always `signing_keys`. */
    id: string(),
    /** The keys. */
    signingKeys: list(object(asOutputs({ ...idField, ...inputs, ...outputs }))),
  },
  run: async ({ client }) => ({ id: "signing_keys", signingKeys: await new SigningKeys(client).list() }),
});
