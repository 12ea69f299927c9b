// Turns Nova's document of a server into the fields of the resource and of the function.
import { ignoreErrors, path } from "../../../../clients/http";
import type { Document, Region } from "../../../../clients/openstack";
import { isEmpty, mapValues, getOwn, type Values } from "../../../core";
import { imageRoute } from "../../images/image";
import { collectionOf } from "../../shared/route";
import { bootsFromVolume } from "./blockDevices";
import { NO_IMAGE, type Instance } from "./fields";
import { accessAddress, currentEntries, entryOf, namedInterfaces, type Interface } from "./networks";
import { securityGroupsOf } from "./securityGroups";
import { hasRun } from "./server";

type State = Partial<Instance> & { created?: string };

/** The states that say nothing of power, as they pass by themselves. */
const PASSING = /^(build|rebuild|(hard_)?reboot|password|migrating|(verify_|revert_)?resize)$/;

/** `state` is what was known of it before. */
export async function showServer(
  client: Region,
  server: Document,
  state: State,
): Promise<Document & { interfaces: Interface[] }> {
  const isConnected = !isEmpty(server.addresses) || !isEmpty(state.networks);
  const interfaces = isConnected ? await namedInterfaces(client, server) : [];
  const networks =
    state.networks?.length && !state.networkMode
      ? currentEntries(state.networks, interfaces, !!state.created || !hasRun(server))
      : interfaces.map((nic) => entryOf(nic));
  const allMetadata = (server.metadata ?? {}) as Values;
  const allTags = (server.tags ?? []) as string[];
  const status = String(server.status).toLowerCase();
  return {
    ...server,
    ...(await imageOf(client, server, state)),
    ...(await flavorOf(client, server, state)),
    interfaces,
    networks,
    accessIpV4: accessAddress(networks, "fixedIpV4") ?? server.accessIPv4,
    accessIpV6: accessAddress(networks, "fixedIpV6") ?? server.accessIPv6,
    // Nova keeps the groups on the ports, so with none there is nothing that could differ.
    // https://github.com/openstack/nova/blob/00a030403f/nova/network/security_group_api.py#L521
    securityGroups:
      (interfaces.length === 0 && state.securityGroups) || (await securityGroupsOf(client, server, state)),
    allMetadata,
    metadata: state.metadata && mapValues(state.metadata, (_, key) => getOwn(allMetadata, key)),
    allTags,
    tags: state.tags?.filter((tag) => allTags.includes(tag)),
    // A server that is on no host has no zone, and `:host` names none.
    availability_zone:
      (!state.availabilityZone?.startsWith(":") && server["OS-EXT-AZ:availability_zone"]) || state.availabilityZone,
    hypervisor_hostname: server["OS-EXT-SRV-ATTR:hypervisor_hostname"] || state.hypervisorHostname,
    powerState: (PASSING.test(status) && state.powerState) || status,
    created: asGoTime(server.created),
    updated: asGoTime(server.updated),
  };
}

/** The bridged package's spelling. */
const asGoTime = (time: unknown): string => String(time ?? "").replace(/T(.*)Z$/, " $1 +0000 UTC");

/** Clouds rename and delete images all the time. To take that for drift would rebuild the server and erase its disk. */
async function imageOf(client: Region, server: Document, state: State): Promise<Values> {
  const imageId = getOwn(server.image, "id") as string | undefined;
  // Beside a boot volume the program's image is not sent, so there is nothing to compare it with.
  if (bootsFromVolume(state.blockDevices)) return { imageId: state.imageId || NO_IMAGE, imageName: state.imageName };
  if (server.image === "") return { imageId: NO_IMAGE };
  if (!imageId) throw new Error("the reply does not say which image the server has. Check the service's endpoint.");
  if (imageId === state.imageId && state.imageName) return { imageId, imageName: state.imageName };
  const image = await ignoreErrors("forbidden", collectionOf(client, imageRoute, {}).find(imageId));
  return { imageId, imageName: image ? image.name : "Image not found" };
}

/** A server keeps running when its flavor is deleted. */
async function flavorOf(client: Region, server: Document, state: State): Promise<Values> {
  const flavorId = getOwn(server.flavor, "id") as string | undefined;
  if (!flavorId || (flavorId === state.flavorId && state.flavorName)) return { flavorId, flavorName: state.flavorName };
  const flavor = await client.service("compute").findUnder(path`/flavors/${flavorId}`, "flavor");
  return { flavorId, flavorName: flavor?.name };
}
