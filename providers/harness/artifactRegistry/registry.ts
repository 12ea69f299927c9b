import type { HarnessClient } from "../../../clients/harness";
import { Registries, spaceOf, type Registry } from "../../../clients/harness/artifactRegistry/registries";
import { inModule } from "../../../clients/harness/contents";
import { boolean, isEmpty, list, map, objectLookup, pick, STABLE, string } from "../../core";
import type { Objection, Values, ValuesOf } from "../../core";
import { block } from "../shared/block";
import { container } from "../shared/contents";
import { inEveryScope } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { expectAddress } from "../shared/references";
import { harness } from "../vendor";
import { configAsShown, configFault, configFields, configToSend, type Config } from "./config";

const MAX_METADATA = 49;
const METADATA_TEXT = [/^[\p{L}\p{N}_./=+@-]+$/u, "hold only letters, digits and _./=+-@"] as const;
const SPACE = [/^[^/\s]+(\/[^/\s]+){0,2}$/, "be <account>, <account>/<org> or <account>/<org>/<project>"] as const;

function metadataFault(entries: Record<string, string>): Objection {
  const keys = Object.keys(entries);
  if (keys.length > MAX_METADATA) return `must have at most ${MAX_METADATA} entries`;
  return keys.some((key) => !METADATA_TEXT[0].test(key)) && `must have keys that ${METADATA_TEXT[1]}`;
}

const address = {
  /** Its name in URLs, and the resource's id. Unique in the whole account. */
  identifier: string({
    required: true,
    replaceOnChange: true,
    maxLength: 255,
    pattern: [/^[a-z\d]+([._-][a-z\d]+)*$/, "be lower-case letters and digits, joined by one of ._-"],
  }),
  /** Its scope: `<account>`, `<account>/<org>` or `<account>/<org>/<project>`. */
  parentRef: string({ required: true, replaceOnChange: true, ignoreCase: true, pattern: SPACE }),
  /** The scope that the create is sent to, which is the same as `parentRef`. */
  spaceRef: string({ required: true, createOnly: true, inBody: false, pattern: SPACE }),
};

const settings = {
  /** The type of its packages, such as `DOCKER`, `HELM`, `MAVEN`, `NPM` or `PYTHON`. */
  packageType: string({ required: true, replaceOnChange: true, pattern: [/^[A-Z_]+$/, "be in upper case"] }),
  /** What it is for. */
  description: string({ cleared: "" }),
  /** Its one configuration. */
  configs: block(configFields, { wire: "config", changesWith: "any" }),
  /** Whether anyone may pull from it without signing in. */
  isPublic: boolean({ default: false, grantsAccess: true }),
  /** Patterns of the artifacts that it takes. Unset, it takes all. */
  allowedPatterns: list(string(), { wire: "allowedPattern" }),
  /** Patterns of the artifacts that it refuses. */
  blockedPatterns: list(string(), { wire: "blockedPattern" }),
  /** Labels, of which it can have 49. */
  metadata: map(string({ pattern: METADATA_TEXT }), { inBody: false, validate: metadataFault }),
};

const outputs = {
  /** Where clients reach it or, for a proxy, its source. */
  url: string({ changesWith: ["configs"] }),
  /** When it was made, in milliseconds since 1970. */
  createdAt: string(STABLE),
};

/** An update replaces the whole, so these include what no input has. */
const WRITTEN = `
  identifier parentRef packageType description isPublic allowedPattern blockedPattern
  cleanupPolicy labels scanners policyRefs
`
  .trim()
  .split(/\s+/);

const requestOf = (document: Values, { configs }: Pick<ValuesOf<typeof settings>, "configs">): Values => ({
  ...pick(document, ...WRITTEN),
  config: configToSend(document.config as Values, configs?.[0]),
});

async function read(client: HarnessClient, space: string, id: string, given?: Config): Promise<Registry | undefined> {
  const registries = new Registries(client, space);
  const found = await registries.find(id);
  if (!found) return undefined;
  const [config, metadata] = [configAsShown(found.config, given), await registries.metadataOf(found)];
  return { ...found, parentRef: space, config, metadata };
}

/** A registry of Harness Artifact Registry. One that stores artifacts is deleted only when it has none. */
export const harRegistry = harness.resource({
  type: "platform.HarRegistry",
  inputs: { ...address, ...settings },
  outputs,
  validate: ({ configs, packageType }) =>
    configs?.[0] ? configFault(configs[0], packageType) : { path: "configs", reason: "is required" },
  identity: ["identifier"],
  idFrom: ["identifier"],
  importId: "{+parentRef}/{id}",
  listing: inEveryScope(async ({ client, scope }) => {
    const parentRef = spaceOf(client, scope);
    const registries = await inModule(client, "HAR", () => new Registries(client, parentRef).list());
    return registries.map(({ identifier }) => ({ identifier, at: { parentRef } }));
  }),
  deriveInputs: (derived) => ({ ...derived, spaceRef: derived.parentRef }),

  read({ client, id, state, wanted }) {
    expectAddress(state, "parentRef");
    return read(client, state.parentRef, id, (wanted ?? state).configs?.[0]);
  },
  find: async ({ client, inputs }) =>
    (await new Registries(client, inputs.parentRef).find(inputs.identifier))?.identifier,
  async create({ client, inputs, body }) {
    await new Registries(client, inputs.parentRef).create(requestOf(body, inputs), inputs.spaceRef);
    return inputs.identifier;
  },
  async complete({ client, id, inputs, live, body }) {
    const registries = new Registries(client, inputs.parentRef);
    // Some versions of Harness keep the firewall's mode only from an update.
    // https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/har/registry/resource_registry.go
    const mode = inputs.configs?.[0]?.firewallMode;
    if (mode && mode !== live.config?.firewallMode)
      await registries.update(id, requestOf({ ...live, ...body }, inputs));
    if (inputs.metadata && !isEmpty(inputs.metadata)) await registries.setMetadata(live, inputs.metadata);
  },
  async update({ client, id, inputs, live, merged, changed }) {
    const registries = new Registries(client, inputs.parentRef);
    if (changed("description", "configs", "isPublic", "allowedPatterns", "blockedPatterns")) {
      await registries.update(id, requestOf(merged, inputs));
    }
    if (changed("metadata")) await registries.setMetadata(live, inputs.metadata ?? {});
  },
  delete: ({ client, id, state }) => new Registries(client, state.parentRef).delete(id),

  ...container(async ({ client, id, state }: { client: HarnessClient; id: string; state: { parentRef?: string } }) => {
    const registries = new Registries(client, state.parentRef ?? "");
    // A proxy holds only copies of what its source has.
    const found = await registries.find(id);
    if (!found || found.config?.type === "UPSTREAM") return [];
    const { names, count } = await registries.artifactsOf(id);
    const more = count > names.length ? [`${count - names.length} further artifacts`] : [];
    return [...names.map((name) => `artifact "${name}"`), ...more];
  }),
});

/** Reads a registry of Harness Artifact Registry. */
export const getHarRegistry = objectLookup(harness, {
  name: "platform.getHarRegistry",
  address: {
    /** Its name in URLs. */
    identifier: address.identifier,
    /** Its scope: `<account>`, `<account>/<org>` or `<account>/<org>/<project>`. */
    spaceRef: string({ required: true, pattern: SPACE }),
    /** The same as `spaceRef`. */
    parentRef: string({ required: true, pattern: SPACE }),
  },
  outputs: { ...settings, ...outputs, ...idOutput },
  expectable: ["packageType", "description", "configs", "allowedPatterns", "blockedPatterns", "metadata"],
  async find(client, { identifier, spaceRef, parentRef }) {
    const found = await read(client, spaceRef, identifier);
    return found && { ...found, parentRef };
  },
});
