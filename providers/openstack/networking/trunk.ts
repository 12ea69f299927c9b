import type { Document, Region } from "../../../clients/openstack";
import { canonical, integer, list, object, pick, set, string } from "../../core";
import { named } from "../shared/fields";
import { withBody } from "../shared/restObject";
import { allTags, inProject, inTenant, switchable, tagged, withStatus } from "./family/fields";
import { except, itemsOf, listAt } from "../shared/items";
import { neutronObject } from "./family/object";
import { PORTS, TRUNKS as route, act, at, existing } from "./family/routes";
import { byTags, neutronSearch } from "./family/search";

const subPort = object({
  /** The port. */
  portId: string({ required: true, wire: "port_id", references: "networking.Port" }),
  /** How its traffic is told apart: `vlan`, or `inherit` to do as its network does. */
  segmentationType: string({ required: true, wire: "segmentation_type" }),
  /** Its VLAN id. */
  segmentationId: integer({ required: true, min: 0, wire: "segmentation_id" }),
});

const inputs = {
  ...named,
  ...inTenant,
  ...switchable,
  ...tagged,
  /** The parent port, which carries the traffic that has no tag. */
  portId: string({ required: true, replaceOnChange: true, wire: "port_id", references: "networking.Port" }),
  /** The ports whose traffic it carries with a tag. */
  subPorts: set(subPort, { key: "portId", wire: "sub_ports" }),
};

/** Only those that change are touched, as each loses its traffic for a moment. */
async function setSubPorts(client: Region, live: Document, wanted: Document[]): Promise<void> {
  const present = listAt(live, "sub_ports");
  const keyOf = (item: Document): string => canonical(pick(item, "port_id", "segmentation_type", "segmentation_id"));
  const steps = {
    remove_subports: except(present, wanted, keyOf).map((item) => pick(item, "port_id")),
    add_subports: except(wanted, present, keyOf),
  };
  for (const [action, items] of Object.entries(steps)) {
    if (items.length > 0) await act(at(client, route), live.id as string, action, { sub_ports: items });
  }
}

/** Carries several networks to a server through one port. */
export const trunk = neutronObject({
  type: "networking.Trunk",
  route,
  inputs,
  outputs: allTags,
  status: { ready: ["ACTIVE", "DOWN", "DEGRADED"] },
  identity: ["portId"],
  findQuery: () => ({}),
  // A port is in one trunk at most.
  collides(olds, news) {
    const portsOf = ({ portId, subPorts }: typeof olds): unknown[] => [
      portId,
      ...itemsOf(subPorts).map((item) => item.portId),
    ];
    return portsOf(news).some((id) => portsOf(olds).includes(id));
  },
  vetReplacement: ({ client, inputs }) => existing(client, PORTS, inputs.portId),
  // Neutron shows what was inherited in place of `inherit`.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/services/trunk/rules.py#L222
  afterRead: (live, { state: { subPorts = [] } }) => ({
    ...live,
    sub_ports: listAt(live, "sub_ports").map((item) => {
      const ours = subPorts.find(({ portId }) => portId === item.port_id);
      const inherited = { segmentation_type: "inherit", segmentation_id: ours?.segmentationId };
      return ours?.segmentationType === "inherit" ? { ...item, ...inherited } : item;
    }),
  }),
  override: (family) => ({
    async update(context) {
      const { client, body, live, changed } = context;
      const settings = withBody(context, { sub_ports: undefined });
      // The subports of a trunk that is switched off cannot change.
      // https://github.com/openstack/neutron/blob/2131d26f73/neutron/services/trunk/plugin.py#L345
      if (!live.admin_state_up) await family.update(settings);
      if (changed("subPorts")) await setSubPorts(client, live, listAt(body, "sub_ports"));
      if (live.admin_state_up) await family.update(settings);
    },
    async delete(context) {
      const { client, id, declared } = context;
      if (declared.adminStateUp !== false) return family.delete(context);
      // Neutron deletes no trunk that is switched off.
      // https://github.com/openstack/neutron/blob/2131d26f73/neutron/services/trunk/plugin.py#L304
      const switchTo = (admin_state_up: boolean): Promise<void> => at(client, route).update(id, { admin_state_up });
      await switchTo(true);
      return family.delete(context).catch(async (error: unknown) => {
        await switchTo(false).catch(() => undefined);
        throw error;
      });
    },
  }),
});

/** Finds one trunk. */
export const getTrunk = neutronSearch({
  name: "networking.getTrunk",
  route,
  filters: {
    ...pick(inputs, "name", "description", "adminStateUp", "portId"),
    ...inProject,
    ...withStatus,
    /** Its id. */
    trunkId: string({ wire: "id" }),
  },
  arguments: byTags,
  outputs: {
    ...allTags,
    /** The ports whose traffic it carries with a tag. */
    subPorts: list(subPort, { wire: "sub_ports" }),
  },
});
