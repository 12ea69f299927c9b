import { Modules } from "../../../../clients/harness/registry";
import { STABLE, isEmpty, list, object, objectLookup, omit, pick, string, type Fields } from "../../../core";
import { harness } from "../../vendor";
import { asOutputs, byId, idField, inAccount, madeByHarness, MODULE, stamps } from "./fields";
import { moduleFacts, moduleSettings, moduleStorage } from "./moduleFields";

const settings = { ...moduleSettings, ...moduleStorage };

const WRITABLE = Object.entries(settings as Fields).map(([name, field]) => String(field.wire ?? name));

/** A Terraform or OpenTofu module in the account's registry. */
export const infraModule = harness.resource({
  type: MODULE,
  inputs: {
    ...settings,
    ...madeByHarness({
      ...pick(stamps, "created"),
      ...pick(moduleFacts, "repositoryUrl", "synced", "versions"),
      /** The id that Harness gave it, which is the resource's too. */
      platformInfraModuleId: string({ wire: "id", isBridgedId: true, ...STABLE }),
    }),
  },
  exactlyOne: [["repositoryBranch", "repositoryCommit"]],
  identity: ["name", "system"],
  async holds({ client, id }) {
    const live = await new Modules(client).find(id);
    return live?.storage_type === "artifact" && !isEmpty(live.versions) && "the stored copies of its versions";
  },
  importId: "{id}",
  listing: inAccount((client) => new Modules(client).list(), "name"),

  read: ({ client, id }) => new Modules(client).find(id),
  find: async ({ client, inputs }) =>
    (await new Modules(client).list(inputs.name)).find(
      ({ name, system }) => name === inputs.name && system === inputs.system,
    )?.id,
  create: ({ client, body }) => new Modules(client).create(body),
  update: ({ client, id, merged }) => new Modules(client).update(id, pick(merged, ...WRITABLE)),
  delete: ({ client, id }) => new Modules(client).delete(id),
});

/** Reads a module of the registry. */
export const getInfraModule = objectLookup(harness, {
  name: "platform.getInfraModule",
  address: byId,
  outputs: {
    ...settings,
    ...stamps,
    ...moduleFacts,
    /** The same as `connectorOrg`. */
    org: string(),
    /** The same as `connectorProject`. */
    project: string(),
  },
  expectable: [
    "account",
    "created",
    "description",
    "gitTagStyle",
    "moduleError",
    "name",
    "onboardingPipeline",
    "onboardingPipelineOrg",
    "onboardingPipelineProject",
    "onboardingPipelineSync",
    "org",
    "project",
    "repository",
    "repositoryBranch",
    "repositoryCommit",
    "repositoryConnector",
    "repositoryPath",
    "repositoryUrl",
    "storageType",
    "synced",
    "system",
    "tags",
    "testingEnabled",
    "testingMetadata",
    "updated",
    "versions",
  ],
  find: (client, { id }) => new Modules(client).find(id),
});

const summary = {
  ...idField,
  ...omit(settings, "gitTagStyle"),
  ...stamps,
  ...pick(moduleFacts, "repositoryUrl", "synced", "testingEnabled"),
};

/** Lists the modules of the account's registry. */
export const getInfraModules = harness.lookup({
  name: "platform.getInfraModules",
  inputs: {},
  outputs: {
    /** The account's id. */
    id: string(),
    /** The modules. */
    modules: list(object(asOutputs(summary))),
  },
  run: async ({ client }) => ({ id: client.accountId, modules: await new Modules(client).list() }),
});
