// The addresses of a port, and of a router's gateway, which is a port too.
import type { Document } from "../../../../clients/openstack";
import { object, string, type ValueOf } from "../../../core";
import { anAddress, sameAddress } from "./addresses";
import { chosen } from "./fields";
import { itemsOf } from "../../shared/items";

export const fixedIp = object(
  {
    /** The subnet that the address is from. */
    subnetId: string({ ...chosen, wire: "subnet_id", references: "networking.Subnet" }),
    /** The address. Unset, a free one in the subnet. */
    ipAddress: string({ ...anAddress, ...chosen, wire: "ip_address" }),
  },
  { validate: ({ subnetId, ipAddress }) => !subnetId && !ipAddress && "needs subnetId or ipAddress" },
);

export type FixedIp = ValueOf<typeof fixedIp>;

/** An IPv6 address that was made from the MAC address. */
const EUI_64 = /ff:fe[\da-f]{2}:[\da-f]{1,4}$/i;

/**
 * Neutron gives a port an address in every SLAAC subnet, asked or not, and an update does not take it away.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/ipam_backend_mixin.py#L550
 */
export function withoutAutomatic(live: Document[], known: FixedIp[] = []): Document[] {
  const isAsked = (item: Document): boolean =>
    known.some(({ subnetId, ipAddress }) => subnetId === item.subnet_id || sameAddress(ipAddress, item.ip_address));
  return live.filter((item) => !EUI_64.test(String(item.ip_address)) || isAsked(item));
}

export const competeForAddress = (held: (string | undefined)[], wanted: FixedIp[] | undefined): boolean =>
  itemsOf(wanted).some(({ ipAddress }) => ipAddress && held.some((address) => sameAddress(address, ipAddress)));

export const addressesOf = (fixedIps: unknown): unknown[] => (fixedIps as Document[]).map((item) => item.ip_address);
