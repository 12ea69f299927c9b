import type { Document } from "../../../clients/openstack";
import { STABLE, asObject, boolean, list, object, pick, string, toWire, omit, type ValuesOf } from "../../core";
import { named } from "../shared/fields";
import { withBody } from "../shared/restObject";
import { expectRightToPickAddress } from "./family/administrator";
import { fromFirstWithRoom } from "./family/candidateSubnets";
import { allTags, extensible, inTenant, switchable, tagged, withStatus, zoned } from "./family/fields";
import { addressesOf, competeForAddress, fixedIp, withoutAutomatic } from "./family/fixedIps";
import { listAt } from "../shared/items";
import { ifOff } from "../shared/derived";
import { UP_OR_DOWN, neutronObject } from "./family/object";
import { publicAddresses } from "./family/publicAddress";
import { ROUTERS as route, at } from "./family/routes";
import { byTags, neutronSearch } from "./family/search";
import { routesIn, staticRoute } from "./family/staticRoute";
import { GATEWAY, GATEWAY_INPUTS, gateway, inSubnet, needsNetwork, updatedGateway } from "./routerGateway";

const inputs = {
  ...named,
  ...inTenant,
  ...switchable,
  ...zoned,
  ...gateway,
  ...tagged,
  ...extensible,
  /** Whether it runs on every compute host. Only an administrator can set it. */
  distributed: boolean({ ...STABLE, serverDefault: true, alwaysShown: true, replaceOnChange: true }),
  /** Ways around the quirks of some clouds. */
  vendorOptions: object(
    {
      /** Sets the gateway by a second call, once the router exists. */
      setRouterGatewayAfterCreate: boolean({ default: false }),
    },
    { createOnly: true, inBody: false, indirect: "it decides which calls are made" },
  ),
};

const gatewayOf = (router: Document): Document => (router[GATEWAY] ?? {}) as Document;

type Inputs = Partial<ValuesOf<typeof inputs>>;

const collides = (olds: Inputs, news: Inputs): boolean =>
  olds.externalNetworkId === news.externalNetworkId &&
  competeForAddress(olds.externalFixedIps?.map(({ ipAddress }) => ipAddress) ?? [], news.externalFixedIps);

/** A router between subnets, and to an external network. */
export const router = neutronObject({
  type: "networking.Router",
  route,
  inputs,
  outputs: allTags,
  atMostOne: [["externalFixedIps", "externalSubnetIds"]],
  validate: needsNetwork,
  status: UP_OR_DOWN,
  lookalikes: ["name"],
  async holds({ client, id, inputs }) {
    const info = gatewayOf((await at(client, route).find(id)) ?? {});
    // An administrator's program can ask for the same address again.
    const pinned = inputs?.externalNetworkId === info.network_id ? inputs?.externalFixedIps : [];
    const addresses = addressesOf(listAt(info, "external_fixed_ips")) as string[];
    return publicAddresses(addresses.filter((address) => !competeForAddress([address], pinned)));
  },
  contents: ({ client, id }) => routesIn(client, route, id, "routes"),
  collides,
  async vetReplacement({ client, state, inputs, replaces }) {
    if (collides(state, inputs)) expectRightToPickAddress(client, replaces);
  },
  lock: (_, id) => id && `router ${id}`,
  afterRead(live, { state: { externalFixedIps: known, distributed } }) {
    const addresses = listAt(gatewayOf(live), "external_fixed_ips");
    return {
      ...live,
      asked_ips: known?.length ? withoutAutomatic(addresses, known) : addresses,
      // Policy hides it from all but administrators, and taking that for false would replace the router.
      // https://github.com/openstack/neutron/blob/2131d26f73/neutron/conf/policies/router.py#L188
      distributed: live.distributed ?? distributed,
    };
  },
  // Only an administrator may ask for an address, or say `enableSnat` at all.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/conf/policies/router.py#L120
  deriveInputs: (derived, { externalNetworkId, enableSnat }) => ({
    ...omit(derived, "externalFixedIps"),
    enableSnat: externalNetworkId ? ifOff(enableSnat) : undefined,
  }),
  override: (family) => ({
    create(context) {
      const { inputs, body } = context;
      const create = (info?: Document): ReturnType<typeof family.create> =>
        family.create(withBody(context, { [GATEWAY]: info }));
      if (inputs.vendorOptions?.setRouterGatewayAfterCreate) return create();
      return fromFirstWithRoom(inputs.externalSubnetIds, (subnetId) => create(inSubnet(body[GATEWAY], subnetId)));
    },
    async complete(context) {
      const { client, id, inputs, body, live } = context;
      await family.complete(context);
      if (!inputs.externalNetworkId || live[GATEWAY]) return;
      await fromFirstWithRoom(inputs.externalSubnetIds, (subnetId) =>
        at(client, route).update(id, { [GATEWAY]: inSubnet(body[GATEWAY], subnetId) }),
      );
    },
    async update(context) {
      const { client, id, inputs, prior, live, changed } = context;
      await family.update(withBody(context, { [GATEWAY]: undefined }));
      if (!changed(...GATEWAY_INPUTS)) return;
      const moves = inputs.externalNetworkId !== gatewayOf(live).network_id;
      const declared = gatewayOf(toWire(asObject(gateway), inputs, { prior }));
      const info = updatedGateway(declared, gatewayOf(live), !moves && !changed("externalFixedIps"));
      await fromFirstWithRoom(moves ? inputs.externalSubnetIds : [], (subnetId) =>
        at(client, route).update(id, { [GATEWAY]: inSubnet(info, subnetId) }),
      );
    },
  }),
});

/** Finds one router. */
export const getRouter = neutronSearch({
  name: "networking.getRouter",
  route,
  filters: {
    ...pick(inputs, "name", "description", "tenantId", "adminStateUp", "distributed", "enableSnat"),
    ...withStatus,
    /** Its id. */
    routerId: string({ wire: "id" }),
  },
  arguments: byTags,
  outputs: {
    ...pick(inputs, "availabilityZoneHints", "externalNetworkId", "externalQosPolicyId"),
    ...allTags,
    /** Its gateway's addresses. */
    externalFixedIps: list(fixedIp, { wire: [GATEWAY, "external_fixed_ips"] }),
    /** Its static routes. */
    routes: list(object(staticRoute)),
  },
});
