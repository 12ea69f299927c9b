import { isDeepStrictEqual } from "node:util";
import type { HarnessClient } from "../../../clients/harness";
import { inModule } from "../../../clients/harness/contents";
import { Plugins, type Plugin } from "../../../clients/harness/idp/plugins";
import { confirmWrite } from "../../../operation";
import { ACCOUNT, boolean, isEmpty, object, objectLookup, pick, set, string, yaml, yamlAsText } from "../../core";
import type { Values } from "../../core";
import { listedIn } from "../shared/listing";
import { setByHarness } from "../shared/setByHarness";
import { SECRET } from "../shared/targets";
import { harness } from "../vendor";

const address = {
  /** The plugin's id in the portal's marketplace, such as `pager-duty`, and the resource's id. */
  identifier: string({
    required: true,
    minLength: 1,
    replaceOnChange: true,
    wire: "config_id",
    readFrom: "plugin_details.id",
  }),
};

/** With a rule at all, an object whose state has no name is not given one. That is so after an import. */
const UNLESS_IMPORTED = { unless: (): boolean => false };

const variable = object({
  /** The name that `configs` refers to, as `${NAME}`. */
  envName: string({ required: true, minLength: 1, wire: "env_name" }),
  /** `Secret` or `Config`. */
  type: string({ required: true, minLength: 1 }),
  /** The account's secret that holds the value. */
  harnessSecretIdentifier: string({ required: true, wire: "harness_secret_identifier", references: SECRET }),
  /** Harness's id for the entry. */
  identifier: string(setByHarness),
});

const proxy = object({
  /** The host that the plugin calls. */
  host: string({ required: true, minLength: 1 }),
  /** Whether those calls go through a delegate. */
  proxy: boolean({ default: true }),
  /** The tags of the delegates to use. */
  selectors: set(string()),
  /** The path that Harness calls to see that the host is up. */
  healthCheckPath: string(),
  /** Harness's id for the entry. */
  identifier: string(setByHarness),
});

const settings = {
  /** Its part of Backstage's `app-config.yaml`. */
  configs: yaml({ required: true, readFrom: "config" }),
  /** Whether the portal runs it. */
  enabled: boolean({ default: true, readFrom: "plugin_details.enabled" }),
  /** The secrets that it is given. */
  envVariables: set(variable, {
    key: "envName",
    wire: "env_variables",
    cleared: [],
    grantsAccess: true,
    changesWith: "any",
  }),
  /** The hosts that it reaches through delegates. */
  proxies: set(proxy, { key: "host", wire: "proxy", cleared: [], grantsAccess: true, changesWith: "any" }),
};

/** A delete leaves the YAML of a disabled plugin behind, so that alone does not say that someone uses it. */
const isInUse = (plugin: Plugin | undefined): boolean =>
  !!plugin?.saved && (!!plugin.plugin_details.enabled || !isEmpty(plugin.env_variables) || !isEmpty(plugin.proxy));

/** Whether a save of `configs` would overwrite other YAML that the account has saved, of which Harness keeps no history. */
function hasOtherYaml({ saved, config }: Plugin, configs: string): boolean {
  if (!saved || !config?.trim()) return false;
  try {
    return !isDeepStrictEqual(yamlAsText(config), yamlAsText(configs));
  } catch {
    // The program's YAML is well formed, so what is not is other YAML.
    return true;
  }
}

function save(client: HarnessClient, config: Values): Promise<unknown> {
  const entries = { env_variables: config.env_variables ?? [], proxy: config.proxy ?? [] };
  return new Plugins(client).save({ ...pick(config, "config_id", "config_name", "enabled", "configs"), ...entries });
}

/** Disabling deletes the variables and proxies, so it comes before the save, and enabling checks them, so it comes after. */
async function configure(client: HarnessClient, { plugin_details }: Plugin, config: Values): Promise<void> {
  const { id, name, enabled } = plugin_details;
  if (enabled && !config.enabled) await new Plugins(client).toggle(id, false);
  await save(client, { config_name: name, ...config });
  if (!enabled && config.enabled) await new Plugins(client).toggle(id, true);
}

/** The account's configuration of a plugin of the Internal Developer Portal. Deleting it disables the plugin. */
export const idpPlugin = harness.resource({
  type: "platform.IdpPlugin",
  inputs: {
    ...address,
    /** The configuration's name. Harness does not show it again. */
    name: string({ autoName: UNLESS_IMPORTED, writeOnly: true, wire: "config_name" }),
    ...settings,
  },
  identity: ["identifier"],
  idFrom: ["identifier"],
  importId: "{id}",
  isSetting: true,
  holds: false,
  // Harness merges the configurations of all plugins into one file.
  lock: () => "portal plugins",
  listing: listedIn([ACCOUNT], async ({ client }) => {
    const plugins = new Plugins(client);
    const all = await inModule(client, "IDP", () => plugins.list());
    const used = await Promise.all(all.map(async ({ id, enabled }) => enabled || isInUse(await plugins.find(id))));
    return all.filter((_, index) => used[index]).map(({ id, name }) => ({ identifier: id, label: name }));
  }),

  async read({ client, id }) {
    const found = await new Plugins(client).find(id);
    return found?.saved ? found : undefined;
  },
  async find({ client, inputs }) {
    const found = await new Plugins(client).find(inputs.identifier);
    if (!found) throw new Error(`identifier names no plugin: the portal has no ${inputs.identifier}.`);
    return isInUse(found) || hasOtherYaml(found, inputs.configs) ? inputs.identifier : undefined;
  },
  async create({ client, inputs, body }) {
    await save(client, body);
    return inputs.identifier;
  },
  async complete({ client, id, inputs, live, body, outdated }) {
    if (outdated || inputs.enabled === !!live.plugin_details.enabled) return;
    // Harness enables some of its own plugins with their first save.
    await (inputs.enabled ? new Plugins(client).toggle(id, true) : configure(client, live, body));
  },
  update: ({ client, live, merged }) => configure(client, live, merged),
  async delete({ client, id }) {
    const plugins = new Plugins(client);
    await plugins.toggle(id, false);
    await confirmWrite(`the disabling of ${id}`, async () => !isInUse(await plugins.find(id)));
  },
});

/** Reads a plugin of the Internal Developer Portal, with the account's configuration or else Harness's sample. */
export const getIdpPlugin = objectLookup(harness, {
  name: "platform.getIdpPlugin",
  address,
  outputs: {
    ...settings,
    /** Its identifier. */
    id: string({ readFrom: "plugin_details.id" }),
    /** Its name in the marketplace. */
    name: string({ readFrom: "plugin_details.name" }),
    /** What it does. */
    description: string({ readFrom: "plugin_details.description" }),
    /** Its category in the marketplace. */
    category: string({ readFrom: "plugin_details.category" }),
    /** Whether it is one of the portal's core plugins. */
    core: boolean({ readFrom: "plugin_details.core" }),
    /** The URL of its documentation. */
    documentation: string({ readFrom: "plugin_details.documentation" }),
    /** The URL of its icon. */
    iconUrl: string({ readFrom: "plugin_details.icon_url" }),
    /** Who provides it, such as `DEFAULT` for Harness. */
    pluginType: string({ readFrom: "plugin_details.plugin_type" }),
    /** The URL of its source code. */
    source: string({ readFrom: "plugin_details.source" }),
  },
  expectable: [],
  find: (client, { identifier }) => new Plugins(client).find(identifier),
});
