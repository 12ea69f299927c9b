import type { Entity, HarnessClient } from "../../../clients/harness";
import { childrenOf, type AgentAddress } from "../../../clients/harness/gitops";
import { STABLE, boolean, objectLookup, pick, plainText, string } from "../../core";
import type { ValuesOf } from "../../core";
import { block } from "../shared/block";
import { projectNeedsOrganization } from "../shared/entity";
import { inEveryScope } from "../shared/listing";
import { atEveryScope } from "../shared/references";
import { expectOwnAccount, withScope } from "../shared/scope";
import { setByHarness } from "../shared/setByHarness";
import { harness } from "../vendor";
import { childrenCollide } from "./child";
import { agentAddress, withoutAccount } from "./fields";
import { agentChildrenIn } from "./listing";
import { readPublicKey } from "./publicKey";

const asSaved = (text: string): string => plainText(text).trim();

const publicKey = {
  /** One public key, as `gpg --export --armor` writes it. */
  keyData: string({
    required: true,
    normalize: asSaved,
    encode: (text) => plainText(text as string),
    validate: (text) => readPublicKey(text).problem,
  }),
  /** Its id: the last 16 digits of its fingerprint. */
  keyId: string({ ...setByHarness, wire: "keyID" }),
  /** Its fingerprint. */
  fingerprint: string(setByHarness),
  /** The name and address in it. */
  owner: string(setByHarness),
  /** How far it is trusted. */
  trust: string(setByHarness),
  /** Its algorithm, such as `rsa4096`. */
  subType: string(setByHarness),
};

const inputs = {
  ...agentAddress,
  /** The key. */
  requests: block(
    {
      /** Whether to take over and overwrite a key of the same id. Deleting the resource then deletes that one. */
      upsert: boolean({ required: true, createOnly: true }),
      /** The key, as Argo CD has it. */
      publickeys: block(publicKey, { wire: "publickey" }),
    },
    { required: true, wire: "request", ...STABLE },
  ),
};

const outputs = {
  /** The key's id, which is the resource's too. */
  identifier: string({ readFrom: "request.publickey.keyID", ...STABLE }),
};

type Key = Partial<ValuesOf<typeof inputs>>;

const keyDataOf = ({ requests }: Key): string => requests?.[0]?.publickeys?.[0]?.keyData ?? "";
const idOf = (key: Key): string | undefined => readPublicKey(keyDataOf(key)).keyId;
const upserts = ({ requests }: Key): boolean | undefined => requests?.[0]?.upsert;

async function read(client: HarnessClient, id: string, address: AgentAddress): Promise<Entity | undefined> {
  const publickey = await childrenOf(client, "gpgkeys", address).find(id);
  if (publickey && !publickey.keyID) throw new Error("Harness's reply holds no key. Check the agent.");
  const found = { accountIdentifier: client.accountId, agentId: address.agentId, request: { publickey } };
  return publickey && withScope(found, address);
}

/** A GnuPG public key that an agent checks the signatures of commits with. */
export const gitOpsGnupg = harness.resource({
  type: "platform.GitOpsGnupg",
  inputs,
  outputs,
  validate: [
    projectNeedsOrganization,
    (key) => !keyDataOf(key) && { path: "requests[0].publickeys", reason: "is required" },
  ],
  identity: ["orgId", "projectId", "agentId"],
  // A key that is not known yet may be the old one with a later expiry.
  collides: (olds, news) => childrenCollide({ idOf, argoKey: (key) => idOf(key) ?? idOf(olds), upserts }, olds, news),
  vetReplacement: async ({ client, inputs }) => expectOwnAccount(client, inputs),
  holds: false,
  importId: atEveryScope("{agentId}/{id}"),
  listing: inEveryScope((where) => agentChildrenIn(where, "gpgkeys")),
  deriveInputs: (derived) => ({
    ...withoutAccount(derived),
    requests: derived.requests?.map((request) => ({ ...request, upsert: false })),
  }),

  read: ({ client, id, state }) => read(client, id, state),
  async find({ client, inputs }) {
    const id = idOf(inputs) ?? "";
    return !upserts(inputs) && (await read(client, id, inputs)) ? id : undefined;
  },
  async create({ client, inputs, body }) {
    expectOwnAccount(client, inputs);
    const [keys, id] = [childrenOf(client, "gpgkeys", inputs), idOf(inputs) ?? ""];
    const { skipped } = await keys.create(body.request as Entity);
    if (!Array.isArray(skipped) || skipped.length === 0) return id;
    // Argo CD skips a key whose id it has, even for an upsert.
    // https://github.com/argoproj/argo-cd/blob/37ee0097cf851bc2dd7665fc081bbce61a7e836e/util/db/gpgkeys.go
    const existing = upserts(inputs) && (await keys.find(id));
    if (!existing)
      throw new Error(`the agent already has the key ${id}, perhaps through another scope. Import it from there.`);
    if (asSaved(String(existing.keyData)) === asSaved(keyDataOf(inputs))) return id;
    await keys.delete(id);
    await keys.create(body.request as Entity);
    return id;
  },
  delete: ({ client, id, state }) => childrenOf(client, "gpgkeys", state).delete(id),
});

/** Reads an agent's GnuPG public key. */
export const getGitopsGnupg = objectLookup(harness, {
  name: "platform.getGitopsGnupg",
  address: {
    ...pick(inputs, "orgId", "projectId", "agentId"),
    /** The key's id. */
    identifier: string({ required: true, minLength: 1 }),
  },
  outputs: {
    ...pick(inputs, "accountId", "requests"),
    /** The key's id. */
    id: outputs.identifier,
  },
  expectable: ["accountId", "requests"],
  find: (client, address) => read(client, address.identifier, address),
});
