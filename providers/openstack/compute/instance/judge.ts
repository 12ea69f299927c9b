// What a change to a server means, where the fields' own rules cannot tell.
import { ignoreErrors, path } from "../../../../clients/http";
import type { Region } from "../../../../clients/openstack";
import { hasUnknown, getOwn, type ChangeContext, type Judgement } from "../../../core";
import { plainAddress } from "../nova";
import type { Instance } from "./fields";
import type { NetworkEntry } from "./networks";
import { judgeRebuild } from "./rebuild";
import { findServer } from "./server";

type Change = ChangeContext<Region, Instance, Partial<Instance>>;

/** A renamed network and a migration are no drift, so state is behind when a program catches up with them. */
export async function judgeServer(change: Change): Promise<Judgement> {
  const { client, state, inputs, changed } = change;
  const same: string[] = [];
  if (changed.includes("networks") && (await followsRenames(client, state.networks, inputs.networks))) {
    same.push("networks");
  }
  if (changed.includes("hypervisorHostname") && (await followsMigration(change))) same.push("hypervisorHostname");
  return { same, ...(await judgeRebuild(change)) };
}

async function followsRenames(client: Region, olds: NetworkEntry[] = [], news: NetworkEntry[] = []): Promise<boolean> {
  if (hasUnknown(news) || news.length !== olds.length) return false;
  const renames: [id: string, name: string][] = [];
  for (const [index, entry] of news.entries()) {
    const old = olds[index] as NetworkEntry;
    const differs = (field: "uuid" | "port" | "fixedIpV4" | "fixedIpV6"): boolean =>
      !!entry[field] && plainAddress(entry[field]) !== plainAddress(old[field] ?? "");
    if (!old.uuid || (["uuid", "port", "fixedIpV4", "fixedIpV6"] as const).some(differs)) return false;
    if (entry.name && entry.name !== old.name) renames.push([old.uuid, entry.name]);
  }
  // Nova goes on showing the old name for a while.
  // https://github.com/openstack/nova/blob/00a030403f/nova/conf/compute.py#L1110
  for (const [id, name] of renames) {
    const network = await ignoreErrors(
      "forbidden",
      client.service("network").findUnder(path`/networks/${id}`, "network"),
    );
    if (network?.name !== name) return false;
  }
  return renames.length > 0;
}

async function followsMigration({ client, id, inputs: { hypervisorHostname } }: Change): Promise<boolean> {
  if (hasUnknown(hypervisorHostname)) return false;
  return getOwn(await findServer(client, id), "OS-EXT-SRV-ATTR:hypervisor_hostname") === hypervisorHostname;
}
