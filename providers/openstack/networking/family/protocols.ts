import { getOwn } from "../../../core";

/** The names that Neutron knows, with IANA's numbers. */
const NUMBERS = {
  ...{ hopopt: 0, ip: 0, icmp: 1, igmp: 2, ipip: 4, tcp: 6, egp: 8, udp: 17, dccp: 33, rsvp: 46, gre: 47, esp: 50 },
  ...{ ah: 51, icmpv6: 58, ospf: 89, vrrp: 112, pgm: 113, sctp: 132, udplite: 136 },
  ...{ "ipv6-encap": 41, "ipv6-route": 43, "ipv6-frag": 44, "ipv6-icmp": 58, "ipv6-nonxt": 59, "ipv6-opts": 60 },
};

export const ICMP = [NUMBERS.icmp, NUMBERS.icmpv6];
export const PROTOCOLS_WITH_PORTS = [NUMBERS.tcp, NUMBERS.udp, NUMBERS.udplite, NUMBERS.sctp, NUMBERS.dccp];

/**
 * The number of a protocol that is given by name or by number. In an IPv6 rule, Neutron takes ICMP for ICMPv6.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/securitygroups_db.py#L742
 */
export function protocolNumber(protocol: string, ethertype?: unknown): number | undefined {
  const number = /^\d+$/.test(protocol)
    ? Number(protocol)
    : (getOwn(NUMBERS, protocol.toLowerCase()) as number | undefined);
  if (number === undefined || number > 255) return undefined;
  return number === NUMBERS.icmp && ethertype === "IPv6" ? NUMBERS.icmpv6 : number;
}
