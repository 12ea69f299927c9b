import type { Document, Region } from "../../../../clients/openstack";
import { at, type NeutronRoute } from "./routes";

/**
 * Writes fields that were worked out from `live`. Neutron refuses it if the object has changed since, and the step
 * then starts again from a new read.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/services/revisions/revision_plugin.py#L301
 */
export async function updateIfUnchanged(
  client: Region,
  route: NeutronRoute,
  live: Document,
  fields: Document,
): Promise<void> {
  const collection = at(client, route);
  const headers =
    live.revision_number === undefined ? undefined : { "if-match": `revision_number=${live.revision_number}` };
  await collection.service.put(collection.pathOf(live.id as string), { [route.key as string]: fields }, { headers });
}
