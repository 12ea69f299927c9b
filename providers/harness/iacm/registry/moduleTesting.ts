import type { Entity, HarnessClient } from "../../../../clients/harness";
import { Modules } from "../../../../clients/harness/registry";
import { isRecord, objectLookup, pick, string, type Values } from "../../../core";
import { harness } from "../../vendor";
import { asOutputs, madeByHarness, MODULE, stamps } from "./fields";
import { moduleFacts, moduleSettings, testingSettings } from "./moduleFields";

const inputs = {
  /** The module's id, which is the resource's too. */
  moduleId: string({
    required: true,
    minLength: 1,
    replaceOnChange: true,
    inBody: false,
    wire: "id",
    references: MODULE,
  }),
  ...testingSettings,
  ...madeByHarness({
    ...pick(stamps, "updated"),
    ...pick(moduleFacts, "testingEnabled", "testingMetadata", "versions"),
  }),
};

const outputs = {
  ...asOutputs(moduleSettings),
  ...pick(stamps, "account", "created"),
  ...pick(moduleFacts, "repositoryUrl", "synced", "moduleError"),
};

/** The module's own `org` and `project` are its connector's, so those of its tests are laid over them. */
async function read(client: HarnessClient, id: string): Promise<Entity | undefined> {
  const module = await new Modules(client).find(id);
  if (!module?.testing_enabled) return undefined;
  if (!isRecord(module.testing_metadata)) throw new Error("Harness's reply does not say how the module is tested.");
  return { ...module, ...module.testing_metadata };
}

const withRelease = (body: Values, merged: Values): Values => ({ ...pick(merged, "release_pipeline"), ...body });

/** Has a module's code tested by pipelines. Deleting it switches that off. */
export const infraModuleTesting = harness.resource({
  type: "platform.InfraModuleTesting",
  inputs,
  outputs,
  identity: ["moduleId"],
  idFrom: ["moduleId"],
  holds: false,
  importId: "{id}",
  listing: {
    within: [MODULE],
    async run({ client, parent }) {
      const found = parent && (await read(client, parent.id));
      return found ? [{ id: parent.id, name: String(found.name) }] : [];
    },
  },

  read: ({ client, id }) => read(client, id),
  find: async ({ client, inputs }) => (await read(client, inputs.moduleId)) && inputs.moduleId,
  async create({ client, inputs, body }) {
    await new Modules(client).testing("POST", inputs.moduleId, body);
    return inputs.moduleId;
  },
  update: ({ client, id, body, merged }) => new Modules(client).testing("PUT", id, withRelease(body, merged)),
  delete: ({ client, id }) => new Modules(client).testing("DELETE", id),
});

/** Reads how a module is tested. */
export const getInfraModuleTesting = objectLookup(harness, {
  name: "platform.getInfraModuleTesting",
  address: pick(inputs, "moduleId"),
  outputs: {
    ...testingSettings,
    ...moduleSettings,
    ...stamps,
    ...moduleFacts,
    /** The module's id. */
    id: string(),
  },
  expectable: [
    "org",
    "project",
    "providerConnector",
    "provisionerType",
    "provisionerVersion",
    "pipelines",
    "releasePipeline",
    "testingEnabled",
    "testingMetadata",
    "updated",
    "versions",
  ],
  find: (client, { moduleId }) => read(client, moduleId),
});
