// Nova's document of a server, and the waits on it.
import { redact } from "../../../../operation";
import { ignoreErrors, path } from "../../../../clients/http";
import type { Document, Region } from "../../../../clients/openstack";
import { getOwn } from "../../../core";
import { untilReady, type Status } from "../../shared/status";
import { preferably } from "../nova";

export const WITH_TAGS = "2.26";

export async function findServer(client: Region, id: string): Promise<Document | undefined> {
  const server = await preferably(client, WITH_TAGS, (nova) => nova.findUnder(path`/servers/${id}`, "server"));
  // Some clouds keep a deleted server for a while.
  // https://github.com/openstack/nova/blob/00a030403f/nova/conf/compute.py#L1133
  return /^(SOFT_)?DELETED$/.test(String(server?.status)) ? undefined : server;
}

export const act = (client: Region, id: string, action: string, details: object | null = null): Promise<unknown> =>
  client.service("compute").post(path`/servers/${id}/action`, { [action]: details });

const RESTING = ["ACTIVE", "SHUTOFF", "PAUSED", "SUSPENDED", "SHELVED", "SHELVED_OFFLOADED", "VERIFY_RESIZE", "RESCUE"];

export const serverStatus: Status = { ready: RESTING, reason: ({ fault }) => getOwn(fault, "message") };

export const hasRun = (server: Document): boolean => !!server["OS-SRV-USG:launched_at"];

/** Waits until Nova does nothing to the server. Its status alone stays the same through most actions. */
export function untilIdle(client: Region, id: string, first?: Document): Promise<Document> {
  const withPhase = (server?: Document): Document | undefined =>
    server && {
      ...server,
      phase: server["OS-EXT-STS:task_state"] && server.status !== "ERROR" ? "busy" : server.status,
    };
  const look = async (): Promise<Document | undefined> => withPhase(await findServer(client, id));
  return untilReady(`the server ${id}`, { ...serverStatus, field: "phase" }, look, withPhase(first));
}

/**
 * After most actions that fail, Nova puts the server back as it was. Only its log of actions tells.
 * https://github.com/openstack/nova/blob/00a030403f/nova/compute/manager.py#L150
 */
export async function gaveUp(client: Region, id: string, what: string): Promise<Error> {
  const listing = client.service("compute").list(path`/servers/${id}/os-instance-actions`, "instanceActions");
  const [latest] = (await ignoreErrors(["forbidden", "rejected"], listing)) ?? [];
  const log = latest && path`/servers/${id}/os-instance-actions/${String(latest.request_id)}`;
  const reply =
    log && (await ignoreErrors(["forbidden", "rejected"], client.service("compute", "2.84").find<Document>(log)));
  const events = (getOwn(reply?.instanceAction, "events") ?? []) as Document[];
  const reason = String(events.find(({ details }) => details)?.details ?? "it gives no reason").trim();
  return new Error(`Nova took the change of ${what}, and gave it up: ${reason.replace(/\.$/, "")}.`);
}

/**
 * Nova makes up a password when it is given none, and shows it in the reply to a create or a rebuild.
 * https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/servers.py#L917
 */
export function redactPassword(reply: unknown): void {
  redact(getOwn(getOwn(reply, "server"), "adminPass"));
}
