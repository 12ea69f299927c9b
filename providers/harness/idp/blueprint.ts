import { inModule } from "../../../clients/harness/contents";
import { Blueprints } from "../../../clients/harness/idp/blueprints";
import { ACCOUNT, boolean, objectLookup, pick, sameIgnoringCase, string } from "../../core";
import { identifier } from "../shared/fields";
import { listedIn } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { expectAddress } from "../shared/references";
import { harness } from "../vendor";
import { ADDRESS, YamlBody } from "../yaml/body";

// A create names the blueprint only in its YAML, and a blueprint belongs to the account.
const body = new YamlBody({ repeats: ADDRESS, completes: ["identifier"] });

const address = {
  /** The blueprint's identifier, which its versions share, and the resource's id. */
  identifier: identifier(),
  /** The name of this version, such as `v1.0.0`. */
  version: string({ required: true, minLength: 1, replaceOnChange: true }),
};

const contents = {
  /** This version's definition, of the kind `EnvironmentBlueprint`. The identifier is added to YAML that lacks it. */
  yaml: body.field({ required: true }),
  /** What this version is for. */
  description: string({ cleared: "" }),
  /** Whether new environments should no longer use it. */
  deprecated: boolean({ cleared: false }),
  /** Whether it is the blueprint's stable version. Only one is at a time. */
  stable: boolean({ cleared: false }),
};

/** One version of a blueprint for the Internal Developer Portal's environments. The blueprint goes with its last version. */
export const idpEnvironmentBlueprint = harness.resource({
  type: "platform.IdpEnvironmentBlueprint",
  inputs: { ...address, ...contents },
  validate: [
    ...body.rules,
    ({ yaml }) =>
      !sameIgnoringCase(body.textAt(yaml, "kind") ?? "", "EnvironmentBlueprint") && {
        path: "yaml",
        reason: "must have the kind EnvironmentBlueprint",
      },
  ],
  identity: ["identifier", "version"],
  idFrom: ["identifier"],
  importId: "{id}/{+version}",
  holds: false,
  lock: (inputs) => `blueprint ${inputs.identifier}`,
  listing: listedIn([ACCOUNT], async ({ client }) => {
    const versions = await inModule(client, "IDP", () => new Blueprints(client).list());
    return versions.map((one) => ({ ...pick(one, "identifier"), at: pick(one, "version") }));
  }),

  read({ client, id, state }) {
    expectAddress(state, "version");
    return new Blueprints(client).find(id, state.version);
  },
  find: async ({ client, inputs }) =>
    (await new Blueprints(client).find(inputs.identifier, inputs.version))?.identifier,
  async create({ client, inputs, body: given }) {
    const version = { ...pick(given, "version", ...Object.keys(contents)), yaml: body.completed(inputs.yaml, inputs) };
    await new Blueprints(client).create(inputs.identifier, version);
    return inputs.identifier;
  },
  update: ({ client, id, inputs, merged }) =>
    new Blueprints(client).update(id, inputs.version, {
      ...pick(merged, ...Object.keys(contents)),
      yaml: body.completed(inputs.yaml, inputs),
    }),
  delete: ({ client, id, state }) => new Blueprints(client).delete(id, state.version),
});

/** Reads one version of an environment blueprint. */
export const getIdpEnvironmentBlueprint = objectLookup(harness, {
  name: "platform.getIdpEnvironmentBlueprint",
  address,
  outputs: { ...contents, ...idOutput },
  expectable: [],
  find: (client, wanted) => new Blueprints(client).find(wanted.identifier, wanted.version),
});
