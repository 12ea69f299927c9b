import type { Entity, HarnessClient, Scope } from "../../../../clients/harness";
import { inModule } from "../../../../clients/harness/contents";
import { Iacm } from "../../../../clients/harness/iacm";
import { isEmpty, isRecord, object, omit, pick, set, type Values } from "../../../core";
import { block } from "../../shared/block";
import { inWords } from "../../shared/contents";
import { addressHooks } from "../../shared/entity";
import { inProjects } from "../../shared/listing";
import { lookupOf } from "../../shared/lookup";
import { harness } from "../../vendor";
import { fromJson, variablesIn, warnOfDescription } from "./fields";
import { dynamicGroup, inventoryFields } from "./inventoryFields";
import { addGroups, removeGroups, type Group } from "./inventoryGroups";

interface Inventory extends Entity {
  groups?: Group[];
  dynamic_groups?: Group[];
  env_vars: Values[];
  hostsWithVariables: string[];
}

/** The inventory in the form that a create takes. A read has no name for a group, so its identifier stands in. */
async function read(client: HarnessClient, id: string, scope: Scope): Promise<Inventory | undefined> {
  const found = await new Iacm(client, scope).inventories.find(id);
  if (!found) return undefined;
  const data = fromJson(found.data, "data") ?? {};
  if (!isRecord(data)) throw new Error("the server's reply cannot be read: data is not an inventory");
  const manual = Object.entries((found.type === "manual" && data.groups) || {}) as [string, Record<string, Values>][];
  const dynamic = ((found.type === "dynamic" && data.groups) || []) as Group[];
  const hosts = manual.flatMap(([, group]) => Object.entries(group.hosts ?? {}));
  return {
    ...omit(found, "data"),
    vars: variablesIn(data.vars),
    env_vars: variablesIn(data.env_vars),
    plugin_options: data.plugin_options,
    groups: manual.map(([identifier, group]) => ({
      identifier,
      name: identifier,
      hosts: Object.keys(group.hosts ?? {}),
      vars: variablesIn(group.vars),
    })),
    dynamic_groups: dynamic.map((group) => ({
      ...group,
      name: group.identifier,
      vars: variablesIn(group.vars),
      dynamic_vars: variablesIn(group.dynamic_vars),
    })),
    hostsWithVariables: [...new Set(hosts.flatMap(([host, variables]) => (isEmpty(variables) ? [] : host)))],
  };
}

const groupsIn = (inventory: Values | undefined): Group[] =>
  [inventory?.groups ?? [], inventory?.dynamic_groups ?? []].flat() as Group[];

const namedAsShown = <G extends { identifier: string }>(groups: G[] | undefined): G[] | undefined =>
  groups?.map((group) => ({ ...group, name: group.identifier }));

/** The hosts that Ansible playbooks run on, in groups. */
export const iacmAnsibleInventory = harness.resource({
  type: "platform.IacmAnsibleInventory",
  inputs: inventoryFields,
  ...addressHooks(inventoryFields),
  validate: warnOfDescription,
  listing: inProjects(({ client, scope }) =>
    inModule(client, "IACM", () => new Iacm(client, scope).inventories.list()),
  ),
  deriveInputs: (derived) => ({
    ...derived,
    groups: namedAsShown(derived.groups),
    dynamicGroups: namedAsShown(derived.dynamicGroups),
  }),
  async holds({ client, id, state, declared }) {
    const live = await read(client, id, state);
    const ours = [...(declared.groups ?? []), ...(declared.dynamicGroups ?? [])].map(({ identifier }) => identifier);
    return inWords([
      ...groupsIn(live).map(({ identifier }) => !ours.includes(identifier) && `the group "${identifier}"`),
      ...(live?.hostsWithVariables ?? []).map((host) => `the variables of the host "${host}"`),
      !isEmpty(live?.env_vars) && "its environment variables",
    ]);
  },

  read: ({ client, id, state }) => read(client, id, state),
  find: async ({ client, inputs }) =>
    (await new Iacm(client, inputs).inventories.find(inputs.identifier)) && inputs.identifier,
  async create({ client, inputs, body }) {
    await new Iacm(client, inputs).inventories.create(body);
    return inputs.identifier;
  },
  async update({ client, id, inputs, prior, live, merged, changed }) {
    const iacm = new Iacm(client, inputs);
    if (changed("groups", "dynamicGroups")) {
      const sent = [...(prior.groups ?? []), ...(prior.dynamicGroups ?? [])];
      const nameOf = ({ identifier }: Group): string | undefined =>
        sent.find((one) => one.identifier === identifier)?.name;
      const [wanted, before] = [groupsIn(merged), groupsIn(live).map((group) => ({ ...group, name: nameOf(group) }))];
      // Removing comes last, so that a group which is refused costs no other.
      await addGroups(iacm, id, wanted, before);
      if (await removeGroups(iacm, id, wanted, before)) {
        // A group's delete may take its hosts along, even those that another group has too.
        const left = groupsIn(await read(client, id, inputs));
        const withName = (group: Group): Group => ({
          ...group,
          name: wanted.find((one) => one.identifier === group.identifier)?.name,
        });
        await addGroups(iacm, id, wanted, left.map(withName));
      }
    }
    if (changed("pluginOptions"))
      await iacm.setInInventory(id, "plugin", { plugin_options: merged.plugin_options ?? {} });
    if (changed("vars")) await iacm.setInInventory(id, "vars", { vars: merged.vars ?? [], env_vars: live.env_vars });
    // The request's model requires `data`. Harness no longer reads it, and its own provider sends it empty.
    if (changed("name", "tags")) await iacm.inventories.update(id, { ...pick(merged, "name", "tags"), data: "" });
  },
  delete: ({ client, id, state }) => new Iacm(client, state).inventories.delete(id),
});

/** Reads an Ansible inventory. */
export const getIacmAnsibleInventory = lookupOf({
  ...iacmAnsibleInventory,
  // The bridged function gives each block as a list of one.
  inputs: {
    ...omit(inventoryFields, "dynamicGroups", "pluginOptions"),
    /** The groups of a `dynamic` inventory. */
    dynamicGroups: set(
      object({
        ...omit(dynamicGroup, "configuration"),
        /** Which of the source's resources are its hosts. */
        configurations: block(dynamicGroup.configuration.fields, { wire: "configuration" }),
      }),
      { wire: "dynamic_groups" },
    ),
    /** The settings of a `plugin` inventory. */
    pluginOptions: block(inventoryFields.pluginOptions.fields, { wire: "plugin_options" }),
  },
});
