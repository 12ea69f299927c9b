import { path } from "../../../../clients/http";
import { list, map, omit, pick, string } from "../../../core";
import { regional } from "../../shared/regional";
import { untilGone } from "../../shared/status";
import { detach } from "../detach";
import { serverLock } from "../nova";
import { completeServer, createServer } from "./create";
import { disksAtStake } from "./disks";
import { instanceFacts, instanceFields, instanceRules } from "./fields";
import { judgeServer } from "./judge";
import { setPower } from "./power";
import { refuseLosingVolume, serversCollide, vetNewServer } from "./replace";
import { act, findServer, hasRun, serverStatus } from "./server";
import { showServer } from "./show";
import { updateServer } from "./update";
import { deriveServer, instanceListing } from "./listing";

/** Inputs that hold a name or an id. A read shows each in the form that the program now gives. */
const NAMED = ["imageId", "imageName", "flavorId", "flavorName", "securityGroups"] as const;

/** A server: a virtual machine. */
export const instance = regional({
  type: "compute.Instance",
  service: "compute",
  inputs: instanceFields,
  outputs: {
    ...instanceFacts,
    /** All its metadata, whoever set it. */
    allMetadata: map(string(), { changesWith: ["metadata"] }),
    /** All its tags, whoever set them. */
    allTags: list(string(), { changesWith: ["tags"] }),
  },
  atMostOne: [
    ["networks", "networkMode"],
    ["availabilityZone", "availabilityZoneHints"],
    ["hypervisorHostname", "personalities"],
  ],
  validate: instanceRules,
  timeoutMs: 30 * 60_000,
  importId: "{id}",
  importHints: ["metadata", "tags", "networks"],
  listing: instanceListing,
  deriveInputs: deriveServer,
  lookalikes: ["name"],
  lock: (_, id) => id && serverLock(id),
  // A failed server that has run before may hold data, so it is kept.
  isBeyondRepair: (live) => live.status === "ERROR" && !hasRun(live),
  holds: disksAtStake,
  judge: judgeServer,
  collides: serversCollide,
  refuseReplacement: refuseLosingVolume,
  vetReplacement: async ({ client, state, inputs }) => serversCollide(state, inputs) && vetNewServer(client, inputs),
  async read({ client, id, state, wanted }) {
    const server = await findServer(client, id);
    return server && showServer(client, server, { ...omit(state, ...NAMED), ...pick(wanted ?? state, ...NAMED) });
  },
  async find({ client, inputs: { name } }) {
    // Nova takes the filter for a regular expression.
    // https://github.com/openstack/nova/blob/00a030403f/nova/db/main/api.py#L1963
    const query = { name: `^${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$` };
    const servers = await client.service("compute").list(path`/servers`, "servers", query);
    return servers.filter((server) => server.name === name).map(({ id }) => String(id));
  },
  create: createServer,
  complete: completeServer,
  update: updateServer,
  async delete({ client, id, state }) {
    const before = await findServer(client, id);
    if (!before) return;
    if (state.stopBeforeDestroy && before.status === "ACTIVE") await setPower(client, id, "shutoff", before);
    const detachesPorts = state.vendorOptions?.detachPortsBeforeDestroy && hasRun(before);
    for (const { port } of detachesPorts ? (state.networks ?? []) : []) {
      if (port)
        await detach(client, `the port ${port}`, path`/servers/${id}/os-interface/${port}`, "interfaceAttachment");
    }
    if (state.forceDelete) await act(client, id, "forceDelete");
    else await client.service("compute").delete(path`/servers/${id}`);
    await untilGone(`the server ${id}`, serverStatus, () => findServer(client, id), before);
  },
});
