import { path } from "../../../clients/http";
import { integer, pick, string } from "../../core";
import { named } from "../shared/fields";
import { withBody } from "../shared/restObject";
import { collectionOf, type Route } from "../shared/route";
import { byId, inside, unlessAbsent } from "../shared/listing";
import { anAddress } from "./family/addresses";
import { neutronObject } from "./family/object";
import { changesToLost } from "./family/portLink";
import { FLOATING_IPS, existing } from "./family/routes";

const PORT = { required: true, min: 1, max: 65535 } as const;

const PORT_FIELDS = ["internalPortId", "internalIpAddress"];

const route: Route<{ floatingipId?: string }> = {
  service: "network",
  base: ({ floatingipId }) => path`/floatingips/${floatingipId as string}/port_forwardings`,
  key: "port_forwarding",
  plural: "port_forwardings",
};

/** Forwards one TCP or UDP port of a floating IP. */
export const portForwardingV2 = neutronObject({
  type: "networking.PortForwardingV2",
  route,
  inputs: {
    ...pick(named, "description"),
    /** The floating IP, which must not lead to a port as a whole. */
    floatingipId: string({ required: true, replaceOnChange: true, inBody: false, references: "networking.FloatingIp" }),
    /** The protocol, such as `tcp` or `udp`. */
    protocol: string({ required: true, ignoreCase: true, encode: (name) => String(name).toLowerCase() }),
    /** The port number on the floating IP. */
    externalPort: integer({ ...PORT, wire: "external_port" }),
    /** The id of the Neutron port to forward to. */
    internalPortId: string({ required: true, wire: "internal_port_id", references: "networking.Port" }),
    /** The address of that port to forward to. */
    internalIpAddress: string({ ...anAddress, required: true, wire: "internal_ip_address" }),
    /** The port number to forward to. */
    internalPort: integer({ ...PORT, wire: "internal_port" }),
  },
  identity: ["floatingipId", "protocol", "externalPort"],
  importId: "{floatingipId}/{id}",
  findQuery: () => ({ protocol: undefined, external_port: undefined }),
  lock: ({ floatingipId }) => `floating ip ${floatingipId}`,
  // Two forwardings cannot share either end. One that went with its port is dropped from state first.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/models/port_forwarding.py#L32
  collides: async (olds, news, { client, id, replaces }) =>
    (olds.floatingipId === news.floatingipId && olds.externalPort === news.externalPort) ||
    (olds.internalPortId === news.internalPortId && olds.internalPort === news.internalPort) ||
    (await changesToLost(PORT_FIELDS, replaces, () => collectionOf(client, route, olds).find(id))).length > 0,
  judge: async ({ client, id, state, changed }) => ({
    replaces: await changesToLost(PORT_FIELDS, changed, () => collectionOf(client, route, state).find(id)),
  }),
  async vetReplacement({ client, inputs }) {
    const { port_id: port } = await existing(client, FLOATING_IPS, inputs.floatingipId);
    if (port) throw new Error(`floatingipId names a floating IP that leads to the port ${port} as a whole.`);
  },
  listing: inside("networking.FloatingIp", async ({ client, id: floatingipId, state }) => {
    // An address that leads to a port as a whole has none.
    const listed = state.portId ? [] : await unlessAbsent(collectionOf(client, route, { floatingipId }).list());
    return listed.map((one) => ({ ...byId(one), at: { floatingipId }, name: `${one.protocol} ${one.external_port}` }));
  }),
  override: (family) => ({
    update(context) {
      if (!context.changed("internalPortId", "internalIpAddress", "internalPort")) return family.update(context);
      // Neutron checks each of the three against the others, so they are sent together.
      // https://github.com/openstack/neutron/blob/2131d26f73/neutron/services/portforwarding/pf_plugin.py#L598
      const { internalPortId: internal_port_id, internalIpAddress: internal_ip_address, internalPort } = context.inputs;
      return family.update(withBody(context, { internal_port_id, internal_ip_address, internal_port: internalPort }));
    },
  }),
});
