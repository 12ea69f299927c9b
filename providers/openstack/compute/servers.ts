// The project's servers, which the listings of ports and volumes need too.
import { path } from "../../../clients/http";
import type { Document } from "../../../clients/openstack";
import { indexed, type Context } from "../shared/listing";
import { WITH_TAGS } from "./instance/server";
import { preferably } from "./nova";

export function serversOf(context: Context): Promise<Map<unknown, Document>> {
  const { client } = context;
  return indexed(context, "servers", async () => {
    if (!client.has("compute")) return [];
    const servers = await preferably(client, WITH_TAGS, (nova) => nova.list(path`/servers/detail`, "servers"));
    return servers.filter(
      ({ tenant_id, status }) => tenant_id === client.projectId && !/DELETED$/.test(String(status)),
    );
  });
}

/**
 * Octavia runs each load balancer on servers of this name.
 * https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/controller/worker/v2/tasks/compute_tasks.py#L133
 */
export const isAmphora = ({ name }: Document): boolean => /^amphora-[\da-f-]{36}$/.test(String(name));
