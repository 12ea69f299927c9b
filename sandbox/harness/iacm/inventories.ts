// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/nextgen/api_ansible.go
import { Hono } from "hono";
import { z } from "zod";
import { HarnessError } from "../core/errors";
import { identifier, required } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { pathAddress, pathScope, readBody, refuseUnmodelled, v1Account, type Call, type Env } from "../core/request";
import { addressView, gitSource, jsonText, variable } from "./ansible";
import { pageByName } from "./lists";
import { optionalText } from "./parts";

const variables = z.array(variable).default([]);

const groupContents = z.strictObject({
  name: required,
  vars: variables,
  hosts: z.array(required).default([]),
  connector_identifier: optionalText,
  connector_type: optionalText,
  dynamic_vars: variables,
  configuration: z
    .strictObject({
      resource_type: optionalText,
      host_address_attribute: optionalText,
      selectors: z.array(z.strictObject({ attribute: z.string(), operator: z.string(), value: z.string() })).optional(),
    })
    .optional(),
});

const group = groupContents.extend({ identifier: required });

const pluginOptions = z.strictObject({
  ...gitSource,
  repository_path: optionalText,
  source_type: z.enum(["git", "inline"]).optional(),
  inline_yaml: optionalText,
  provider_connector_identifier: optionalText,
  provider_connector_type: optionalText,
});

const creation = z.strictObject({
  identifier,
  name: required,
  tags: jsonText,
  type: z.enum(["manual", "dynamic", "plugin"]),
  vars: variables,
  groups: z.array(group).default([]),
  dynamic_groups: z.array(group).default([]),
  plugin_options: pluginOptions.optional(),
});

const host = z.strictObject({ host_address: required, groups: z.array(z.string()).default([]), vars: variables });

type Variable = z.output<typeof variable>;
type Group = z.output<typeof group>;

interface Inventory extends Entity {
  type: z.output<typeof creation>["type"];
  tagText?: string;
  vars: Variable[];
  env_vars: Variable[];
  groups: Group[];
  /** Every host, even one that is in no group. */
  hosts: { address: string; vars: Variable[] }[];
  plugin_options?: z.output<typeof pluginOptions>;
}

const inventories: Kind<Inventory> = { name: "AnsibleInventory", missing: "ENTITY_NOT_FOUND" };

const addressed = (c: Call): Row<Inventory> => v1Account(c).get(inventories, pathAddress(c));

const byKey = (all: Variable[] = []): object => Object.fromEntries(all.map((one) => [one.key, one]));

function dataOf({ type, vars, env_vars, groups, hosts, plugin_options }: Inventory): object {
  const common = { vars: byKey(vars), env_vars: byKey(env_vars) };
  if (type === "plugin") return { ...common, plugin_options };
  if (type === "dynamic") {
    return {
      ...common,
      groups: groups.map(({ name, hosts, ...one }) => ({
        ...one,
        vars: byKey(one.vars),
        dynamic_vars: byKey(one.dynamic_vars),
      })),
    };
  }
  const shown = (address: string): [string, object] => [
    address,
    byKey(hosts.find((one) => one.address === address)?.vars),
  ];
  const entryOf = (one: Group): [string, object] => [
    one.identifier,
    { hosts: Object.fromEntries(one.hosts.toSorted().map(shown)), vars: byKey(one.vars) },
  ];
  return { ...common, groups: Object.fromEntries(groups.map(entryOf)) };
}

function summary(c: Call, row: Row<Inventory>): object {
  const { name, type, tagText } = row.entity;
  return { ...addressView(c, row), name, type, tags: tagText };
}

/** Unconfirmed: that a group may name a host that the inventory lacks, which is then added. */
function withAllHosts(inventory: Inventory): Inventory {
  const named = new Set(inventory.groups.flatMap(({ hosts }) => hosts));
  for (const { address } of inventory.hosts) named.delete(address);
  return { ...inventory, hosts: [...inventory.hosts, ...[...named].map((address) => ({ address, vars: [] }))] };
}

function change(c: Call, edit: (old: Inventory) => Partial<Inventory>): Response {
  const row = addressed(c);
  v1Account(c).update(inventories, row, withAllHosts({ ...row.entity, ...edit(row.entity) }));
  return c.body(null, 204);
}

function groupIn({ groups }: Inventory, id: string): Group {
  const found = groups.find((one) => one.identifier === id);
  if (found) return found;
  throw new HarnessError("ENTITY_NOT_FOUND", `The group [${id}] does not exist`);
}

const withoutHosts = ({ groups, hosts }: Inventory, gone: string[]): Pick<Inventory, "groups" | "hosts"> => ({
  hosts: hosts.filter(({ address }) => !gone.includes(address)),
  groups: groups.map((one) => ({ ...one, hosts: one.hosts.filter((address) => !gone.includes(address)) })),
});

const duplicate = (what: string): HarnessError => new HarnessError("DUPLICATE_FIELD", `The ${what} already exists`);

export const inventoryRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const { tags, groups, dynamic_groups, ...given } = await readBody(c, creation);
    const parts = { groups: given.type === "manual" ? groups : dynamic_groups, hosts: [], env_vars: [] };
    const inventory = withAllHosts({ ...given, ...parts, tags: {}, tagText: tags });
    return c.json(summary(c, v1Account(c).create(inventories, pathScope(c), inventory)), 201);
  })
  .get("/", (c) => {
    refuseUnmodelled(c, "includeDetails");
    return pageByName(c, v1Account(c).list(inventories, pathScope(c)), (row) => summary(c, row));
  })
  .get("/:identifier", (c) => {
    refuseUnmodelled(c, "useArrays");
    return c.json({ ...summary(c, addressed(c)), data: dataOf(addressed(c).entity) });
  })
  .put("/:identifier", async (c) => {
    const { name, tags } = await readBody(c, z.strictObject({ name: required, tags: jsonText, data: z.string() }));
    return change(c, () => ({ name, tagText: tags }));
  })
  .delete("/:identifier", (c) => {
    v1Account(c).delete(inventories, addressed(c));
    return c.body(null, 204);
  })
  // Unconfirmed: that `env_vars` are erased when they are left out.
  .put("/:identifier/vars", async (c) => {
    const given = await readBody(c, z.strictObject({ vars: z.array(variable), env_vars: variables }));
    return change(c, () => given);
  })
  .put("/:identifier/plugin", async (c) => {
    const given = await readBody(c, z.strictObject({ plugin_options: pluginOptions }));
    return change(c, () => given);
  })
  .post("/:identifier/groups", async (c) => {
    const given = await readBody(c, group);
    return change(c, ({ groups }) => {
      if (groups.some((one) => one.identifier === given.identifier)) throw duplicate(`group [${given.identifier}]`);
      return { groups: [...groups, given] };
    });
  })
  .put("/:identifier/groups/:group", async (c) => {
    const given = await readBody(c, groupContents);
    return change(c, (old) => {
      const meant = groupIn(old, c.req.param("group"));
      return { groups: old.groups.map((one) => (one === meant ? { ...given, identifier: one.identifier } : one)) };
    });
  })
  // Its hosts go with it. Unconfirmed: that so do those which another group has too.
  .delete("/:identifier/groups/:group", (c) =>
    change(c, (old) => {
      const meant = groupIn(old, c.req.param("group"));
      return withoutHosts({ ...old, groups: old.groups.filter((one) => one !== meant) }, meant.hosts);
    }),
  )
  .post("/:identifier/hosts", async (c) => {
    const { host_address: address, groups, vars } = await readBody(c, host);
    return change(c, (old) => {
      if (old.hosts.some((one) => one.address === address)) throw duplicate(`host [${address}]`);
      const joined = groups.map((id) => groupIn(old, id));
      return {
        hosts: [...old.hosts, { address, vars }],
        groups: old.groups.map((one) => (joined.includes(one) ? { ...one, hosts: [...one.hosts, address] } : one)),
      };
    });
  })
  .delete("/:identifier/hosts/:host", (c) =>
    change(c, (old) => {
      const address = c.req.param("host");
      if (old.hosts.some((one) => one.address === address)) return withoutHosts(old, [address]);
      throw new HarnessError("ENTITY_NOT_FOUND", `The host [${address}] does not exist`);
    }),
  );
