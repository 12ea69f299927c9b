import type { Entity, HarnessClient } from "../../../../clients/harness";
import { Providers } from "../../../../clients/harness/registry";
import { isFailure } from "../../../../clients/http";
import { list, object, objectLookup, pick, string } from "../../../core";
import { harness } from "../../vendor";
import { SIGNING_KEY } from "./fields";
import {
  addressOf,
  idOf,
  inVersions,
  leavePublished,
  locate,
  VERSION,
  versionAddress,
  versionAt,
  wasLeft,
} from "./versions";

const settings = {
  /** The id of the `InfraProviderSigningKey` that it is signed with. */
  gpgKeyId: string({ required: true, minLength: 1, wire: "gpg_key_id", references: SIGNING_KEY }),
  /** The versions of Terraform's plugin protocol that it speaks, such as `6.0`. */
  protocols: list(string(), { required: true, wire: "protocol", readFrom: "protocols" }),
};

async function read(client: HarnessClient, id: string): Promise<Entity | undefined> {
  const found = await versionAt(client, id).find();
  return found && { ...found, ...addressOf(id), id };
}

/** A version of a provider. Its id is `<providerId>/<version>`. Once published, it stays until its provider is deleted. */
export const infraProviderVersion = harness.resource({
  type: VERSION,
  inputs: { ...versionAddress, ...settings },
  identity: ["providerId", "version"],
  idFrom: ["providerId", "version"],
  holds: async ({ client, id }) =>
    (await versionAt(client, id).summary())?.synced && "a published release, which others may depend on",
  async contents({ client, id, journal }) {
    const files = (await versionAt(client, id).summary())?.files ?? [];
    return files.filter((name) => !wasLeft(journal, client, `${id}/${name}`)).map((name) => `file "${name}"`);
  },
  importId: "{providerId}/{version}",
  listing: inVersions(() => true),

  locate,
  read: async ({ client, id, journal, isAfterDelete }) =>
    isAfterDelete && wasLeft(journal, client, id) ? undefined : read(client, id),
  find: async ({ client, inputs }) => (await read(client, idOf(inputs))) && idOf(inputs),
  async create({ client, inputs, body }) {
    await versionAt(client, idOf(inputs)).create(body);
    return idOf(inputs);
  },
  update: ({ client, id, body }) => versionAt(client, id).update(body),
  async delete({ client, id, journal }) {
    const version = versionAt(client, id);
    try {
      await version.delete();
    } catch (error) {
      if (!isFailure(error, "rejected", "duplicate") || !(await version.summary())?.synced) throw error;
      leavePublished(journal, client, id);
    }
  },
});

/** Reads a version of a provider. */
export const getInfraProviderVersion = objectLookup(harness, {
  name: "platform.getInfraProviderVersion",
  address: versionAddress,
  outputs: {
    ...settings,
    /** `<providerId>/<version>` */
    id: string(),
  },
  expectable: [],
  find: (client, address) => read(client, idOf(address)),
});

const platform = object({
  /** The operating system, such as `linux`. */
  os: string(),
  /** The processor, such as `amd64`. */
  arch: string(),
});

/** Lists the versions of a provider that Terraform can install. */
export const getInfraProviderVersions = harness.lookup({
  name: "platform.getInfraProviderVersions",
  inputs: {
    /** The id of the provider's account. */
    account: string({ required: true, minLength: 1 }),
    /** The provider's name in the registry. */
    type: string({ required: true, minLength: 1 }),
  },
  outputs: {
    /** `<account>/<type>` */
    id: string(),
    /** The versions. */
    versions: list(
      object({
        /** The version. */
        version: string(),
        /** The versions of Terraform's plugin protocol that it speaks. */
        protocols: list(string()),
        /** What it is built for. */
        platforms: list(platform),
      }),
    ),
  },
  async run({ client, inputs: { account, type } }) {
    const found = await new Providers(client).availableVersions(account, type);
    return found && { ...pick(found, "versions"), id: `${account}/${type}` };
  },
});
