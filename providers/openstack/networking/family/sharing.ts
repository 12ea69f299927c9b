// `shared` and `external` each stand for an RBAC policy whose target is `*`. A policy for one project can turn the flag
// on too, and that policy is an `RbacPolicyV2`'s: https://docs.openstack.org/neutron/latest/admin/config-rbac.html
import { precaution } from "../../../../operation";
import { ignoreErrors } from "../../../../clients/http";
import type { Document, Region } from "../../../../clients/openstack";
import { mapValues, type Fields, type ObjectContext, type UpdateContext, type Values } from "../../../core";
import { ifListable } from "../../shared/contents";
import { RBAC_POLICIES, at } from "./routes";

const FLAGS = {
  shared: { wire: "shared", action: "access_as_shared" },
  external: { wire: "router:external", action: "access_as_external" },
};

type Flags = Record<string, { wire: string; action: string }>;

/**
 * Options for a flag that opens an object to all projects. It has no `grantsAccess`: Neutron stores the flag exactly as
 * it stores an `RbacPolicyV2` for `*`, so closing a flag that the program never set would delete that resource's policy.
 */
export const opensToAll = { cleared: false };

/** Those of the two flags that these fields have, and that an update can turn off. */
export const flagsIn = (fields: Fields): Flags =>
  mapValues(FLAGS, (flag, name) => (fields[name]?.cleared === false ? flag : undefined));

const isForAll = (policy: Document): boolean => policy.target_tenant === "*";

/** A cloud that lacks the extension has none. */
async function policiesOn(client: Region, id: string): Promise<Document[]> {
  const listed = await ignoreErrors("rejected", at(client, RBAC_POLICIES).list({ object_id: id }));
  return (listed ?? []).filter((policy) => policy.object_id === id);
}

async function policiesFor(client: Region, id: string, action: string): Promise<Document[]> {
  const policies = await precaution(() => ignoreErrors("forbidden", policiesOn(client, id)));
  return (policies ?? []).filter((policy) => policy.action === action);
}

/** The policies that Neutron deletes with an object, but for those that its flags stand for. */
export async function grantsOn(client: Region, id: string): Promise<string[]> {
  const policies = await ifListable("its RBAC policies", policiesOn(client, id));
  return policies.filter((policy) => !isForAll(policy)).map((policy) => `the RBAC policy for ${policy.target_tenant}`);
}

/** Keys that turn off each flag that the program does not turn on, and that only policies for single projects turn on. */
export async function withoutSingleGrants(
  { client, state, wanted }: ObjectContext<Region, Values>,
  flags: Flags,
  live: Document,
): Promise<Document> {
  const shown: Document = {};
  // An object that is being imported, or read with `.get`, has no name in state yet. It is shown as Neutron shows it.
  if (state.name === undefined) return shown;
  for (const [name, { wire, action }] of Object.entries(flags)) {
    if (!live[wire] || (wanted ?? state)[name]) continue;
    const policies = await policiesFor(client, live.id as string, action);
    if (policies.length > 0 && !policies.some(isForAll)) shown[wire] = false;
  }
  return shown;
}

/**
 * Turns flags off by deleting their policies where an update of the object will not do, and gives the keys that take
 * them out of that update. Turning `external` off deletes the policies for single projects too.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/external_net_db.py#L121
 */
export async function closeByPolicy(
  { client, id, inputs, changed }: UpdateContext<Region, Values, Document>,
  flags: Flags,
  isOnlyWay: boolean,
): Promise<Document> {
  const done: Document = {};
  for (const [name, { wire, action }] of Object.entries(flags)) {
    if (!changed(name) || inputs[name]) continue;
    const policies = await policiesFor(client, id, action);
    if (policies.length === 0 || (policies.every(isForAll) && !isOnlyWay)) continue;
    for (const policy of policies.filter(isForAll))
      await ignoreErrors("notFound", at(client, RBAC_POLICIES).delete(policy.id as string));
    done[wire] = undefined;
  }
  return done;
}
