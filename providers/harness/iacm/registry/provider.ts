import type { HarnessClient } from "../../../../clients/harness";
import { Providers } from "../../../../clients/harness/registry";
import { boolean, list, object, objectLookup, string } from "../../../core";
import { inWords } from "../../shared/contents";
import { harness } from "../../vendor";
import { asOutputs, byId, idField, inAccount, PROVIDER, stamps } from "./fields";
import { idOf, wasLeft } from "./versions";

const inputs = {
  /** Its name in the registry, such as `aws`. */
  type: string({
    required: true,
    minLength: 1,
    inBody: false,
    // The name is the last step of the create's path, where this word leads to the signing keys.
    validate: (type) => type === "keys" && "is a word that Harness reserves",
  }),
  /** What it is for. Harness cannot change it. */
  description: string(),
};

const outputs = {
  ...stamps,
  /** Its versions. */
  versions: list(
    object({
      /** The version. */
      version: string(),
      /** Whether it is published. */
      synced: boolean(),
      /** The names of its files. */
      files: list(string()),
    }),
    { changesWith: "any" },
  ),
};

const versionsOf = async (client: HarnessClient, id: string): Promise<string[]> =>
  ((await new Providers(client).find(id))?.versions ?? []).map(({ version }) => version);

const inQuotes = (version: string): string => `version "${version}"`;

/** A Terraform or OpenTofu provider in the account's registry. It is deleted only when it has no versions but the stack's. */
export const infraProvider = harness.resource({
  type: PROVIDER,
  inputs,
  outputs,
  identity: ["type"],
  holds: async ({ client, id }) => inWords((await versionsOf(client, id)).map(inQuotes)),
  contents: async ({ client, id, journal }) =>
    (await versionsOf(client, id))
      .filter((version) => !wasLeft(journal, client, idOf({ providerId: id, version })))
      .map(inQuotes),
  importId: "{id}",
  listing: inAccount((client) => new Providers(client).list(), "type"),

  read: ({ client, id }) => new Providers(client).find(id),
  find: async ({ client, inputs }) =>
    (await new Providers(client).list(inputs.type)).find(({ type }) => type === inputs.type)?.id,
  create: ({ client, inputs, body }) => new Providers(client).create(inputs.type, body),
  delete: ({ client, id }) => new Providers(client).delete(id),
});

/** Reads a provider of the registry. */
export const getInfraProvider = objectLookup(harness, {
  name: "platform.getInfraProvider",
  address: byId,
  outputs: { ...inputs, ...outputs },
  expectable: [],
  find: (client, { id }) => new Providers(client).find(id),
});

/** Lists the providers of the account's registry. */
export const getInfraProviders = harness.lookup({
  name: "platform.getInfraProviders",
  inputs: {},
  outputs: {
    /** Always `providers`. */
    id: string(),
    /** The providers. */
    providers: list(object(asOutputs({ ...idField, ...inputs, ...stamps }))),
  },
  run: async ({ client }) => ({ id: "providers", providers: await new Providers(client).list() }),
});
