// A router's gateway is one attribute, `external_gateway_info`, which is written as a whole.
import type { Document } from "../../../clients/openstack";
import { STABLE, boolean, isEmpty, list, set, string, type Objection, type ValuesOf } from "../../core";
import { chosen, detachable, unsetWhenEmpty } from "./family/fields";
import { fixedIp } from "./family/fixedIps";

export const GATEWAY = "external_gateway_info";

export const gateway = {
  /** The external network that its gateway is on. Removing this takes the gateway away. */
  externalNetworkId: string({
    ...detachable,
    ...STABLE,
    wire: [GATEWAY, "network_id"],
    references: "networking.Network",
  }),
  /** The QoS policy of its gateway. */
  externalQosPolicyId: string({
    ...detachable,
    changesWith: ["externalNetworkId"],
    wire: [GATEWAY, "qos_policy_id"],
    references: "networking.QosPolicy",
  }),
  /** Whether traffic leaves with the gateway's address. Only an administrator can set it. */
  enableSnat: boolean({
    changesWith: ["externalNetworkId"],
    serverDefault: true,
    alwaysShown: true,
    wire: [GATEWAY, "enable_snat"],
  }),
  /** Its gateway's addresses. Only an administrator can set them. */
  externalFixedIps: set(fixedIp, {
    ...chosen,
    changesWith: ["externalNetworkId"],
    wire: [GATEWAY, "external_fixed_ips"],
    readFrom: "asked_ips",
  }),
  /** Subnets to try in turn when the gateway is made, until one has an address left. */
  externalSubnetIds: list(string({ references: "networking.Subnet" }), {
    ...unsetWhenEmpty,
    createOnly: true,
    inBody: false,
    indirect: "one at a time is sent, as the subnet of the gateway's address",
  }),
};

type Gateway = ValuesOf<typeof gateway>;

export const GATEWAY_INPUTS = Object.keys(gateway) as (keyof Gateway)[];

export function needsNetwork(inputs: Gateway): Objection {
  const stray = inputs.externalNetworkId ? undefined : GATEWAY_INPUTS.find((name) => !isEmpty(inputs[name]));
  return stray && { path: stray, reason: "needs externalNetworkId" };
}

export const inSubnet = (info: unknown, subnetId: string | undefined): Document =>
  subnetId ? { ...(info as Document), external_fixed_ips: [{ subnet_id: subnetId }] } : (info as Document);

/** What to send for a gateway that is `live` now. */
export function updatedGateway(declared: Document, live: Document, keepsAddresses: boolean): Document {
  if (!declared.network_id) return {};
  return {
    // Left out, SNAT would go back to the cloud's default.
    // https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/l3_gwmode_db.py#L72
    ...(live.enable_snat === false && { enable_snat: false }),
    ...declared,
    ...(keepsAddresses && { external_fixed_ips: undefined }),
  };
}
