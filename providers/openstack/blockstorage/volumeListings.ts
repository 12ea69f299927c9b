// A server's own volumes go with the server, and so neither they nor their attachments are adopted.
import type { Document } from "../../../clients/openstack";
import { isAmphora, serversOf } from "../compute/servers";
import { listAt } from "../shared/items";
import { ofProject, type Context } from "../shared/listing";
import { collectionOf } from "../shared/route";
import { volumeRoute } from "./volumeState";

const FIRST_DISK = /^\/dev\/(x?v|s|h)da$/;

/** The project's volumes, each with the servers that have it and whether it is part of one. */
function volumesOf(context: Context): Promise<{ volume: Document; servers: Document[]; isPart: boolean }[]> {
  const { client, once } = context;
  return once("volumes", async () => {
    // Cinder lists one project's even for an administrator.
    // https://github.com/openstack/cinder/blob/ab09bc39db/cinder/volume/api.py#L624
    const volumes = client.has("volume") ? await collectionOf(client, volumeRoute, {}).list() : [];
    const known = volumes.length > 0 ? await serversOf(context) : undefined;
    return volumes.map((volume) => {
      const uses = listAt(volume, "attachments").flatMap(({ server_id, device }) => {
        const server = known?.get(server_id);
        return server ? [{ server, isPart: isPartOf(server, volume, device) }] : [];
      });
      return { volume, servers: uses.map(({ server }) => server), isPart: uses.some(({ isPart }) => isPart) };
    });
  });
}

const isPartOf = (server: Document, volume: Document, device: unknown): boolean =>
  isAmphora(server) ||
  (server.image === "" && FIRST_DISK.test(String(device))) ||
  listAt(server, "os-extended-volumes:volumes_attached").some(
    ({ id, delete_on_termination }) => id === volume.id && delete_on_termination,
  );

export const volumeListing = ofProject(async (context) =>
  (await volumesOf(context)).map(({ volume, isPart }) => ({ id: String(volume.id), builtIn: isPart })),
);

export const attachmentListing = ofProject(async (context) =>
  (await volumesOf(context))
    .filter(({ isPart }) => !isPart)
    .flatMap(({ volume, servers }) =>
      servers.map((server) => ({
        id: `${server.id}/${volume.id}`,
        at: { instanceId: server.id, volumeId: volume.id },
        name: [server.name, volume.name].filter(Boolean).join(" "),
      })),
    ),
);
