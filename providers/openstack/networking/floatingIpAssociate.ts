import { confirmWrite } from "../../../operation";
import type { Document, Region } from "../../../clients/openstack";
import { AlreadyThere, string } from "../../core";
import { regional } from "../shared/regional";
import { anAddress, normalAddress } from "./family/addresses";
import { chosen } from "./family/fields";
import { changesToLost } from "./family/portLink";
import { updateIfUnchanged } from "./family/revisions";
import { FLOATING_IPS as route, at } from "./family/routes";

async function unattached(client: Region, address: string): Promise<Document> {
  const [match, twin] = await at(client, route).list({ floating_ip_address: address });
  if (!match || twin) throw new Error(`floatingIp names ${twin ? "more than one" : "no"} floating IP: ${address}.`);
  if (!match.port_id) return match;
  throw new AlreadyThere(
    `${address} already leads to the port ${match.port_id}, and was left as it is. ` +
      "If this resource was renamed, give its old name in the aliases option. " +
      `If that should be this resource, adopt it with the option { import: "${match.id}" }.`,
    String(match.id),
  );
}

async function associated(client: Region, id: string): Promise<Document | undefined> {
  const live = await at(client, route).find(id);
  return live?.port_id ? live : undefined;
}

/** Points a floating IP at a port. Its id is that of the floating IP. */
export const floatingIpAssociate = regional({
  type: "networking.FloatingIpAssociate",
  service: "network",
  inputs: {
    /** The floating IP's address. */
    floatingIp: string({
      ...anAddress,
      required: true,
      replaceOnChange: true,
      inBody: false,
      wire: "floating_ip_address",
      references: { type: "networking.FloatingIp", output: "address" },
    }),
    /** The port. */
    portId: string({ required: true, wire: "port_id", references: "networking.Port" }),
    /** The address that it leads to, when the port has several. */
    fixedIp: string({ ...anAddress, ...chosen, changesWith: ["portId"], wire: "fixed_ip_address" }),
  },
  identity: ["floatingIp"],
  isSetting: true,
  holds: false,
  claims: ({ floatingIp }) => [`floating ip ${normalAddress(floatingIp)} port`],
  importId: "{id}",
  // A port's address has one floating IP from each external network.
  // One that went with its port is dropped from state first.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/l3_db.py#L1444
  collides: async (olds, news, { client, id, replaces }) =>
    olds.portId === news.portId || (await changesToLost(["portId"], replaces, () => associated(client, id))).length > 0,
  async vetReplacement({ client, inputs, replaces }) {
    if (replaces.join() === "floatingIp") await unattached(client, inputs.floatingIp);
  },
  judge: async ({ client, id, changed }) => ({
    replaces: await changesToLost(["portId"], changed, () => associated(client, id)),
  }),
  listing: { comesOutAs: "networking.FloatingIp", overlaps: (own, listed) => own.id === listed.id },
  read: ({ client, id }) => associated(client, id),
  async create({ client, inputs, body }) {
    const id = (await unattached(client, inputs.floatingIp)).id as string;
    await at(client, route).update(id, body);
    return id;
  },
  update: ({ client, id, body }) => at(client, route).update(id, body),
  async delete({ client, id, state }) {
    const live = await at(client, route).find(id);
    // Something else may have pointed it elsewhere, as a failover does.
    if (!live || live.port_id !== state.portId) return;
    await updateIfUnchanged(client, route, live, { port_id: null });
    await confirmWrite(
      "the end of the association",
      async () => (await associated(client, id))?.port_id !== state.portId,
    );
  },
});
