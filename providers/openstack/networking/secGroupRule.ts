import type { Document } from "../../../clients/openstack";
import { STABLE, canonical, fromWire, asObject, integer, string, type Objection, type ValuesOf } from "../../core";
import { anAddressOrCidr, ipVersionOf, normalAddress } from "./family/addresses";
import { inTenant, unsetWhenEmpty } from "./family/fields";
import { neutronObject } from "./family/object";
import { ICMP, PROTOCOLS_WITH_PORTS, protocolNumber } from "./family/protocols";
import { SECURITY_GROUP_RULES as route, at } from "./family/routes";
import { secGroupRuleListing } from "./secGroupListings";

const PORT = { min: 0, max: 65535, replaceOnChange: true, encode: (port: unknown): unknown => port || undefined };
const REMOTE = { ...unsetWhenEmpty, ...STABLE, replaceOnChange: true, alwaysShown: true };

/** What no two rules can share. */
const traffic = {
  /** The group that it is in. */
  securityGroupId: string({
    required: true,
    replaceOnChange: true,
    wire: "security_group_id",
    references: "networking.SecGroup",
  }),
  /** Whether it lets traffic in or out. */
  direction: string({ required: true, oneOf: ["ingress", "egress"] }),
  /** The IP version. */
  ethertype: string({ required: true, oneOf: ["IPv4", "IPv6"] }),
  /** A protocol's name, such as `tcp`, or its number. Unset, all. */
  protocol: string({
    ...unsetWhenEmpty,
    normalize: (protocol, { ethertype }) => protocolNumber(protocol, ethertype) ?? protocol,
    validate: (protocol) => protocolNumber(protocol) === undefined && "must be a protocol's name, or from 0 to 255",
  }),
  /** The first port, or the ICMP type. 0 is the same as unset: all. */
  portRangeMin: integer({ ...PORT, wire: "port_range_min" }),
  /** The last port, or the ICMP code. 0 is the same as unset: all. */
  portRangeMax: integer({ ...PORT, wire: "port_range_max" }),
  /** The addresses at the other end. */
  remoteIpPrefix: string({ ...anAddressOrCidr, ...REMOTE, wire: "remote_ip_prefix" }),
  /** A security group, whose ports are the other end. */
  remoteGroupId: string({ ...REMOTE, wire: "remote_group_id", references: "networking.SecGroup" }),
  /** An address group, whose addresses are the other end. */
  remoteAddressGroupId: string({ ...REMOTE, wire: "remote_address_group_id", references: "networking.AddressGroupV2" }),
};

type Traffic = Partial<ValuesOf<typeof traffic>>;

const isEveryPort = (rule: Traffic): boolean => rule.portRangeMin === 1 && rule.portRangeMax === 65535;
const isEverywhere = (prefix = ""): boolean => ["", "0.0.0.0/0", "::/0"].includes(normalAddress(prefix));

/**
 * The same for two rules exactly when Neutron takes one for a duplicate of the other.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/securitygroups_db.py#L964
 */
function meaningOf(rule: Traffic): string {
  const ports = isEveryPort(rule) ? [0, 0] : [rule.portRangeMin ?? 0, rule.portRangeMax ?? 0];
  return canonical([
    [rule.securityGroupId, rule.direction, rule.ethertype, ports],
    rule.protocol ? protocolNumber(rule.protocol, rule.ethertype) : "any",
    isEverywhere(rule.remoteIpPrefix) || normalAddress(rule.remoteIpPrefix as string),
    [rule.remoteGroupId ?? "", rule.remoteAddressGroupId ?? ""],
  ]);
}

function portsFitProtocol({ protocol, portRangeMin: min = 0, portRangeMax: max = 0 }: Traffic): Objection {
  const fault = (reason: string): Objection => ({ path: min ? "portRangeMin" : "portRangeMax", reason });
  const number = protocolNumber(protocol ?? "") ?? -1;
  if (!min && !max) return false;
  if (!min) return fault("needs a portRangeMin of at least 1");
  if (ICMP.includes(number)) return Math.max(min, max) > 255 && fault("and portRangeMax must be at most 255 for ICMP");
  if (!PROTOCOLS_WITH_PORTS.includes(number)) return fault("needs a protocol that has ports, such as tcp");
  return min > max && fault("needs a portRangeMax that is no lower");
}

const prefixFitsEthertype = ({ remoteIpPrefix, ethertype }: Traffic): Objection =>
  !!remoteIpPrefix &&
  `IPv${ipVersionOf(remoteIpPrefix)}` !== ethertype && {
    path: "remoteIpPrefix",
    reason: `must be ${ethertype}, as ethertype says`,
  };

/** A rule of a security group. Neutron cannot change one, so every change replaces it. */
export const secGroupRule = neutronObject({
  type: "networking.SecGroupRule",
  route,
  inputs: {
    ...traffic,
    ...inTenant,
    /** What it is for. */
    description: string({ maxLength: 255 }),
  },
  atMostOne: [["remoteIpPrefix", "remoteGroupId", "remoteAddressGroupId"]],
  validate: [portsFitProtocol, prefixFitsEthertype],
  identity: Object.keys(traffic) as (keyof Traffic)[],
  importHints: ["portRangeMin", "portRangeMax"],
  collides: (olds, news) => meaningOf(olds) === meaningOf(news),
  // Port 0 and no port mean the same, and a replacement for that would drop the rule's traffic for a moment.
  judge: async ({ state, inputs }) => ({
    same: (["portRangeMin", "portRangeMax"] as const).filter((name) => !state[name] && !inputs[name]),
  }),
  lock: ({ securityGroupId }) => `security group ${securityGroupId}`,
  // Neutron stores the range of all ports as no range.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/securitygroups_db.py#L809
  afterRead: (live, { state }) =>
    isEveryPort(state) && live.port_range_min === null ? { ...live, port_range_min: 1, port_range_max: 65535 } : live,
  listing: secGroupRuleListing,
  override: () => ({
    update: undefined,
    async find({ client, inputs }) {
      const rules = await at(client, route).list({ security_group_id: inputs.securityGroupId });
      const isTheSame = (rule: Document): boolean => meaningOf(fromWire(asObject(traffic), rule)) === meaningOf(inputs);
      return rules.find(isTheSame)?.id as string | undefined;
    },
  }),
});
