import { path } from "../../../../clients/http";
import { log } from "../../../../operation";
import type { Document, Region } from "../../../../clients/openstack";
import type { CompleteContext, CreateContext, Values } from "../../../core";
import { bootsFromVolume, withRootDisk } from "./blockDevices";
import { HINTS, NO_IMAGE, type Instance } from "./fields";
import { setPower } from "./power";
import { flavorForNew, imageForNew, requestedNetworks } from "./references";
import { hasGivenPorts, writeSecurityGroups } from "./securityGroups";
import { redactPassword, untilIdle } from "./server";
import { writeTags } from "./update";

/** The lowest that has every field that is set. */
function microversionFor(inputs: Instance): string | undefined {
  const { hypervisorHostname, blockDevices = [], tags, networks, networkMode } = inputs;
  if (hypervisorHostname) return "2.74";
  if (blockDevices.some(({ volumeType }) => volumeType)) return "2.67";
  if (blockDevices.some(({ multiattach }) => multiattach)) return "2.60";
  // From 2.37 on Nova wants to be told of networks, so a server that names none gets its tags afterwards.
  // https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/schemas/servers.py#L282
  if (tags?.length && (networks || networkMode)) return "2.52";
  return networkMode ? "2.37" : undefined;
}

/** Many programs name the image twice, and the bridged package runs them. */
function warnOfUnusedImage({ imageId, imageName, blockDevices = [] }: Instance): void {
  const isEcho = imageId === NO_IMAGE || blockDevices.some(({ uuid }) => uuid === imageId);
  const field = imageName ? "imageName" : !isEcho && imageId && "imageId";
  if (field) log.warn(`${field} has no effect on a server that boots from a volume.`);
}

export async function createServer({ client, inputs, body }: CreateContext<Region, Instance>): Promise<string> {
  const { [HINTS]: hints, block_device_mapping_v2: mappings, ...fields } = body;
  const { networks, networkMode, tags, availabilityZone, availabilityZoneHints } = inputs;
  const version = microversionFor(inputs);
  if (bootsFromVolume(inputs.blockDevices)) warnOfUnusedImage(inputs);
  const imageRef = await imageForNew(client, inputs);
  const server = {
    ...fields,
    imageRef,
    block_device_mapping_v2: mappings && withRootDisk(mappings as Values[], imageRef),
    flavorRef: await flavorForNew(client, inputs),
    networks: networks
      ? await requestedNetworks(client, networks)
      : (networkMode?.toLowerCase() ?? (version && "auto")),
    availability_zone: availabilityZone ?? availabilityZoneHints,
    tags: version && tags?.length ? tags : undefined,
  };
  const nova = client.service("compute", version);
  const reply = await nova.post<{ server: { id: string } }>(path`/servers`, { server, [HINTS]: hints });
  redactPassword(reply);
  return reply.server.id;
}

export async function completeServer(context: CompleteContext<Region, Instance, Document>): Promise<void> {
  const { client, id, inputs, live } = context;
  const server = await untilIdle(client, id, live);
  await writeTags(client, id, server.tags, undefined, inputs.tags);
  // Nova puts the groups only on the ports that it makes.
  // https://github.com/openstack/nova/blob/00a030403f/nova/network/neutron.py#L502
  if (hasGivenPorts(inputs)) await writeSecurityGroups(client, id, inputs);
  await setPower(client, id, inputs.powerState, server);
}
