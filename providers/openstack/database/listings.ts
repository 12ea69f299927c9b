import { ignoreErrors, path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { getOwn, type Listed, type Listing } from "../../core";
import { byId, indexed, inside, ofProject, type Context } from "../shared/listing";
import { isAdministrator } from "../shared/login";
import { collectionOf } from "../shared/route";
import { Guest, loginOf } from "./guest";
import { idOf } from "./inInstance";
import { findInstance, instanceRoute, instanceStatus } from "./instanceState";

/**
 * Trove lists one project's instances, even for an administrator.
 * https://github.com/openstack/trove/blob/4cdc0cdadc/trove/instance/models.py#L1980
 */
const instancesOf = (context: Context): Promise<Map<unknown, Document>> =>
  indexed(context, "database instances", () => collectionOf(context.client, instanceRoute, {}).list());

export const instanceListing = ofProject(async (context) =>
  [...(await instancesOf(context)).values()].map((instance) => ({
    ...byId(instance),
    unsupported: instance.replica_of ? "No resource stands for a replica." : undefined,
  })),
);

export const configurationListing = ofProject(async (context) => {
  const { client } = context;
  const groups = await client.service("database").list(path`/configurations`, "configurations");
  if (!isAdministrator(client) || groups.length === 0) return groups.map(byId);
  const attached = new Set<unknown>();
  for (const id of (await instancesOf(context)).keys()) {
    attached.add(getOwn((await findInstance(client, String(id)))?.configuration, "id"));
  }
  const unsupported = "Trove shows an administrator every project's, and no instance of this project uses it.";
  return groups.map((group) =>
    attached.has(group.id) ? byId(group) : { ...byId(group), name: String(group.name), unsupported },
  );
});

const inGuest = (list: (guest: Guest, instanceId: string) => Promise<Listed[]>): Listing<Region> =>
  inside("database.Instance", async (context) => {
    const { client, id } = context;
    const isReady = instanceStatus.ready.includes(String((await instancesOf(context)).get(id)?.status));
    const listing = list(new Guest(client, id), id);
    // An engine that has neither, such as Redis, refuses the lists. So does an instance that is not ready, which is reported.
    // https://github.com/openstack/trove/blob/4cdc0cdadc/trove/extensions/common/models.py#L42
    return isReady ? ((await ignoreErrors("rejected", listing)) ?? []) : listing;
  });

export const databaseListing = inGuest(async (guest, instanceId) =>
  (await guest.databases()).map((name) => ({ id: idOf({ instanceId, name }), at: { instanceId, name } })),
);

export const userListing = inGuest(async (guest, instanceId) => {
  const seen = new Set<string>();
  return (await guest.users()).map(({ name, host }) => {
    const listed = { id: idOf({ instanceId, name }), at: { instanceId, name, host } };
    if (seen.size < seen.add(name).size) return listed;
    const unsupported = "It has the import id of the user of that name on another host.";
    return { ...listed, name: loginOf({ name, host }), unsupported };
  });
});
