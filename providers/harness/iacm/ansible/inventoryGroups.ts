// An inventory's update leaves its groups and hosts as they are. Each has calls of its own.
// https://github.com/harness/terraform-provider-harness/blob/v0.45.1/internal/service/platform/ansible_inventory/reconcile.go
import type { Iacm } from "../../../../clients/harness/iacm";
import { ignoreErrors } from "../../../../clients/http";
import { canonical, omit, type Values } from "../../../core";

/** A manual or a dynamic group, as a write takes it. */
export interface Group extends Values {
  identifier: string;
  name?: string;
  hosts?: string[];
  vars?: Values[];
  dynamic_vars?: Values[];
}

const hostsOf = (groups: readonly Group[]): string[] => [...new Set(groups.flatMap(({ hosts }) => hosts ?? []))];

const named = (groups: readonly Group[], { identifier }: Group): Group | undefined =>
  groups.find((group) => group.identifier === identifier);

function meaningOf({ hosts, vars, dynamic_vars, ...rest }: Group): string {
  const unordered = [hosts, vars, dynamic_vars].map((items: unknown[] = []) =>
    items.map((one) => canonical(one)).sort(),
  );
  return canonical([rest, ...unordered]);
}

/** Makes the groups and hosts that `live` lacks, and updates the groups that differ. */
export async function addGroups(iacm: Iacm, inventory: string, wanted: Group[], live: Group[]): Promise<void> {
  const [groups, hosts] = [iacm.partsOfInventory(inventory, "groups"), iacm.partsOfInventory(inventory, "hosts")];
  const known = new Set(hostsOf(live));
  for (const group of wanted.filter((one) => !named(live, one))) await groups.create(omit(group, "hosts"));
  for (const host_address of hostsOf(wanted).filter((host) => !known.has(host))) {
    const memberships = wanted.filter((group) => group.hosts?.includes(host_address));
    await hosts.create({ host_address, groups: memberships.map(({ identifier }) => identifier) });
  }
  for (const group of wanted) {
    const old = named(live, group) ?? { ...group, hosts: [] };
    const joined = (group.hosts ?? []).filter((host) => !known.has(host));
    if (meaningOf({ ...old, hosts: [...(old.hosts ?? []), ...joined] }) === meaningOf(group)) continue;
    // An empty list is sent, as one that is left out might change nothing.
    const lists = group.connector_type ? { dynamic_vars: [] } : { hosts: [] };
    await groups.update(group.identifier, { vars: [], ...lists, ...omit(group, "identifier") });
  }
}

/** A host's delete takes it out of every group, so it is only for a host that no group wants. Gives whether a group went. */
export async function removeGroups(iacm: Iacm, inventory: string, wanted: Group[], live: Group[]): Promise<boolean> {
  const kept = new Set(hostsOf(wanted));
  const gone = live.filter((group) => !named(wanted, group));
  for (const host of hostsOf(live).filter((one) => !kept.has(one))) {
    await ignoreErrors("notFound", iacm.partsOfInventory(inventory, "hosts").delete(host));
  }
  for (const { identifier } of gone)
    await ignoreErrors("notFound", iacm.partsOfInventory(inventory, "groups").delete(identifier));
  return gone.length > 0;
}
