// What a new server would not have of the old one's data.
import { path } from "../../../../clients/http";
import type { Document, Region } from "../../../../clients/openstack";
import { getOwn, type ObjectContext } from "../../../core";
import type { Instance } from "./fields";
import { findServer } from "./server";

/** Nothing, when every disk is a volume that the program gave and that outlives the server. */
export async function disksAtStake(context: ObjectContext<Region, Partial<Instance>>): Promise<string | false> {
  const { client, id, state } = context;
  const server = await findServer(client, id);
  if (!server) return false;
  if (server.image !== "") return "its root disk";

  const attached = (server["os-extended-volumes:volumes_attached"] ?? []) as Document[];
  // Before microversion 2.3 Nova does not say which go with the server.
  // https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/views/servers.py#L777
  const doomed = attached.filter((volume) => volume.delete_on_termination !== false).map((volume) => volume.id);
  if (doomed.length > 0) return `the volumes that are deleted with it: ${doomed.join(", ")}`;
  if (state.blockDevices?.some(({ sourceType, guestFormat }) => sourceType !== "volume" && guestFormat !== "swap")) {
    return "the disks that Nova made for it, as a new server gets new ones";
  }
  const at = path`/flavors/${String(getOwn(server.flavor, "id"))}`;
  const flavor = await client.service("compute").findUnder(at, "flavor");
  return Number(flavor?.["OS-FLV-EXT-DATA:ephemeral"]) > 0 && "its ephemeral disk";
}
