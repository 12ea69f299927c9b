import { ApiError } from "../../../clients/http";
import { onceUnused, type Document, type Region } from "../../../clients/openstack";
import { STABLE, boolean, hasUnknown, string } from "../../core";
import { regional } from "../shared/regional";
import { hasFailed, untilReady } from "../shared/status";
import { contains, overlap } from "./family/addresses";
import { chosen } from "./family/fields";
import { listAt } from "../shared/items";
import { byId, inside } from "../shared/listing";
import { UP_OR_DOWN, isInUse } from "./family/object";
import { updateIfUnchanged } from "./family/revisions";
import { PORTS, ROUTERS, SUBNETS, act, at, existing } from "./family/routes";

/** The owners of a plain, a distributed and a highly available router's interfaces. */
const INTERFACE = /^network:(router_interface|ha_router_replicated_interface)/;

const subnetsOf = (port: Document): string[] => listAt(port, "fixed_ips").map((item) => item.subnet_id as string);

/**
 * The IPv6 subnets of one network share a port, so the subnet is part of what an interface is.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/l3_db.py#L942
 */
const isInterface = (port: Document | undefined, subnetId: string | undefined): port is Document =>
  !!port && INTERFACE.test(String(port.device_owner)) && (!subnetId || subnetsOf(port).includes(subnetId));

async function dropRoutesThrough(client: Region, routerId: string, subnetIds: string[]): Promise<void> {
  const subnets = await Promise.all(subnetIds.map((id) => existing(client, SUBNETS, id)));
  const router = await existing(client, ROUTERS, routerId);
  const routes = listAt(router, "routes").filter(
    ({ nexthop }) => !subnets.some(({ cidr }) => contains(String(cidr), String(nexthop))),
  );
  await updateIfUnchanged(client, ROUTERS, router, { routes });
}

/** Attaches a router to a subnet. Its id is that of the router's port there. */
export const routerInterface = regional({
  type: "networking.RouterInterface",
  service: "network",
  inputs: {
    /** The router. */
    routerId: string({
      required: true,
      replaceOnChange: true,
      inBody: false,
      wire: "device_id",
      references: "networking.Router",
    }),
    /** The subnet, whose gateway address the router takes. */
    subnetId: string({
      ...chosen,
      ...STABLE,
      replaceOnChange: true,
      wire: "subnet_id",
      references: "networking.Subnet",
    }),
    /** A port to attach by, in place of `subnetId`. Neutron deletes it with the interface. */
    portId: string({ ...chosen, ...STABLE, replaceOnChange: true, wire: "port_id", references: "networking.Port" }),
    /** Lets a delete also remove the router's routes that lead through the subnet, and so stand in its way. */
    forceDestroy: boolean({ default: false, local: "it decides what a delete does" }),
  },
  exactlyOne: [["subnetId", "portId"]],
  identity: ["routerId", "subnetId", "portId"],
  holds: false,
  idFrom: ["portId"],
  importId: "{id}",
  importHints: ["subnetId"],
  lock: ({ routerId }) => `router ${routerId}`,
  async collides(olds, news, { client, replaces }) {
    // A subnet has one gateway address, and a router one port in a subnet.
    if (!news.subnetId) return olds.routerId === news.routerId;
    if (olds.subnetId === news.subnetId) return true;
    if (!olds.subnetId || hasUnknown(news.subnetId) || replaces.includes("routerId") || replaces.includes("region"))
      return false;
    // Nor can two of a router's subnets overlap, as the old and the new do when their network is replaced.
    // https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/l3_db.py#L619
    const old = await at(client, SUBNETS).find(olds.subnetId);
    const next = await at(client, SUBNETS).find(news.subnetId);
    return !!old && !!next?.gateway_ip && overlap(String(old.cidr), String(next.cidr));
  },
  refuseReplacement: (olds, news) =>
    !!news.portId &&
    olds.portId === news.portId &&
    "Neutron deletes a port when it leaves a router, so portId must name a new port too.",
  async vetReplacement({ client, inputs }) {
    await existing(client, ROUTERS, inputs.routerId);
    const device = inputs.portId && (await existing(client, PORTS, inputs.portId)).device_id;
    if (device) throw new Error(`portId names a port that is attached to ${device}.`);
  },
  isBeyondRepair: (live) => hasFailed(UP_OR_DOWN, live),

  listing: inside("networking.Router", async ({ client, id, state }) =>
    (await at(client, PORTS).list({ device_id: id }))
      .filter((port) => isInterface(port, undefined))
      .map((port) => ({ ...byId(port), name: `${state.name} interface` })),
  ),
  async read({ client, id, state }) {
    const port = await at(client, PORTS).find(id);
    if (!isInterface(port, state.subnetId)) return undefined;
    const [only, ...others] = subnetsOf(port);
    return { ...port, port_id: id, subnet_id: state.subnetId || (others.length === 0 ? only : undefined) };
  },
  async find({ client, inputs: { routerId, subnetId, portId } }) {
    const ports = await at(client, PORTS).list({ device_id: routerId });
    const match = ports.find((port) => isInterface(port, subnetId) && (!portId || port.id === portId));
    return match?.id as string | undefined;
  },
  async create({ client, inputs, body }) {
    return (await act(at(client, ROUTERS), inputs.routerId, "add_router_interface", body)).port_id as string;
  },
  complete: ({ client, id, live }) => untilReady(`the port ${id}`, UP_OR_DOWN, () => at(client, PORTS).find(id), live),
  async delete({ client, id, state, declared }) {
    const port = await at(client, PORTS).find(id);
    if (!isInterface(port, state.subnetId)) return;
    const routerId = port.device_id as string;
    const isShared = !declared.portId && !!state.subnetId && subnetsOf(port).length > 1;
    const which = isShared ? { subnet_id: state.subnetId } : { port_id: id };
    await onceUnused(`the interface ${id}`, isInUse, async () => {
      try {
        await act(at(client, ROUTERS), routerId, "remove_router_interface", which);
      } catch (error) {
        if (state.forceDestroy && error instanceof ApiError && error.code === "RouterInterfaceInUseByRoute") {
          await dropRoutesThrough(client, routerId, which.subnet_id ? [which.subnet_id] : subnetsOf(port));
        }
        throw error;
      }
    });
  },
});
