import type { Document, Region } from "../../../clients/openstack";
import { STABLE, boolean, integer, list, object, set, string, type Objection, type ValuesOf } from "../../core";
import { named } from "../shared/fields";
import { withBody } from "../shared/restObject";
import { aCidr, anAddress, contains, ipVersionOf, overlap, sameAddress, usualLayout } from "./family/addresses";
import { allTags, chosen, extensible, fourOrSix, inTenant, tagged } from "./family/fields";
import { listAt } from "../shared/items";
import { withoutUsual } from "../shared/derived";
import { neutronObject } from "./family/object";
import { PORTS, SUBNETS as route, at } from "./family/routes";
import { routesIn } from "./family/staticRoute";
import { subnetListing } from "./networkListings";

const IPV6_MODE = {
  ...chosen,
  ...STABLE,
  oneOf: ["slaac", "dhcpv6-stateful", "dhcpv6-stateless"],
  replaceOnChange: true,
};

const inputs = {
  ...named,
  ...inTenant,
  ...tagged,
  ...extensible,
  /** The network that it is in. */
  networkId: string({ required: true, replaceOnChange: true, wire: "network_id", references: "networking.Network" }),
  /** Its addresses. Unset, they come from the subnet pool. */
  cidr: string({ ...aCidr, ...chosen, ...STABLE, replaceOnChange: true }),
  /** The subnet pool that its addresses come from. */
  subnetpoolId: string({
    ...chosen,
    ...STABLE,
    replaceOnChange: true,
    wire: "subnetpool_id",
    references: "networking.SubnetPool",
  }),
  /** The size of the CIDR to take from the subnet pool. */
  prefixLength: integer({ ...STABLE, min: 1, max: 128, serverDefault: true, replaceOnChange: true, wire: "prefixlen" }),
  /** 4 or 6. */
  ipVersion: integer({ default: 4, validate: fourOrSix, replaceOnChange: true, wire: "ip_version" }),
  /** How its ports get IPv6 addresses. */
  ipv6AddressMode: string({ ...IPV6_MODE, wire: "ipv6_address_mode" }),
  /** What its router advertises. */
  ipv6RaMode: string({ ...IPV6_MODE, wire: "ipv6_ra_mode" }),
  /** The default gateway. Unset, the first address. */
  gatewayIp: string({ ...anAddress, ...chosen, changesWith: ["noGateway"], wire: "gateway_ip" }),
  /** Whether it has no gateway. To give it one again, set `gatewayIp`. */
  noGateway: boolean({
    changesWith: ["gatewayIp"],
    serverDefault: true,
    inBody: false,
    indirect: "it is sent as a null gateway",
  }),
  /** The ranges that ports get their addresses from. Unset, all but the gateway. */
  allocationPools: set(
    object({
      /** The first address. */
      start: string({ ...anAddress, required: true }),
      /** The last address. */
      end: string({ ...anAddress, required: true }),
    }),
    { ...chosen, ...STABLE, wire: "allocation_pools" },
  ),
  /** Whether it has a DHCP server. */
  enableDhcp: boolean({ default: true, wire: "enable_dhcp" }),
  /** The name servers that DHCP hands out, in order. */
  dnsNameservers: list(string(anAddress), {
    cleared: [],
    validate: (servers) => new Set(servers).size < servers.length && "must not name a server twice",
    wire: "dns_nameservers",
  }),
  /** Whether its ports' addresses are published in the DNS service. */
  dnsPublishFixedIp: boolean({ cleared: false, wire: "dns_publish_fixed_ip" }),
  /** The device owners, such as `compute:nova`, whose ports may get an address here. Unset, all. */
  serviceTypes: set(string(), { ...STABLE, cleared: [], alwaysShown: true, wire: "service_types" }),
  /** The network segment that it is confined to. It can be set later, but not changed. */
  segmentId: string({ ...chosen, ...STABLE, wire: "segment_id", references: "networking.SegmentV2" }),
};

type Inputs = ValuesOf<typeof inputs>;

function sourceOfAddresses({ cidr, subnetpoolId, prefixLength, valueSpecs }: Inputs): Objection {
  // `use_default_subnetpool` is a third source.
  if (subnetpoolId || valueSpecs) return false;
  if (prefixLength) return { path: "prefixLength", reason: "needs subnetpoolId" };
  return !cidr && "needs cidr or subnetpoolId";
}

/** A replacement may have to delete first, so what Neutron would refuse is refused before that. */
function fitsItsCidr({ cidr, ipVersion, gatewayIp, allocationPools = [] }: Inputs): Objection {
  if (!cidr) return false;
  if (ipVersionOf(cidr) !== ipVersion) return { path: "cidr", reason: `must be IPv${ipVersion}, as ipVersion says` };
  if (gatewayIp && ipVersionOf(gatewayIp) !== ipVersion)
    return { path: "gatewayIp", reason: `must be IPv${ipVersion}` };
  const stray = allocationPools.findIndex(({ start, end }) => !contains(cidr, start) || !contains(cidr, end));
  return stray >= 0 && { path: `allocationPools[${stray}]`, reason: "must be within cidr" };
}

function modesAgree({ ipVersion, cidr, enableDhcp, ipv6AddressMode, ipv6RaMode }: Inputs): Objection {
  const mode = ipv6AddressMode ?? ipv6RaMode;
  const path = ipv6AddressMode ? "ipv6AddressMode" : "ipv6RaMode";
  if (!mode) return false;
  if (ipVersion !== 6 || !enableDhcp) return { path, reason: "needs ipVersion 6 and enableDhcp" };
  if (ipv6RaMode && ipv6RaMode !== mode) return { path, reason: "must be the same as ipv6RaMode" };
  return mode !== "dhcpv6-stateful" && cidr?.endsWith("/64") === false && { path, reason: "needs a cidr of length 64" };
}

const collides = (olds: Partial<Inputs>, news: Partial<Inputs>): boolean =>
  (olds.networkId === news.networkId || (!!news.subnetpoolId && olds.subnetpoolId === news.subnetpoolId)) &&
  overlap(olds.cidr ?? "", news.cidr ?? "");

/** Before a subnet goes, Pulumi takes it off its router. Were the delete then refused, its ports would stay cut off. */
async function expectVacant(client: Region, old: Partial<Inputs>): Promise<void> {
  // In these modes Neutron gives every port an address unasked, and takes it back itself when the subnet goes.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/db_base_plugin_v2.py#L1169
  if ([old.ipv6AddressMode, old.ipv6RaMode].some((mode) => mode === "slaac" || mode === "dhcpv6-stateless")) return;
  const occupies = (port: Document): boolean =>
    !String(port.device_owner).startsWith("network:") &&
    listAt(port, "fixed_ips").some(({ ip_address: address }) => contains(old.cidr ?? "", String(address)));
  const occupant = (await at(client, PORTS).list({ network_id: old.networkId })).find(occupies);
  if (!occupant) return;
  throw new Error(
    `it must be deleted before its replacement is made, but the port ${occupant.id} has an address in it. ` +
      "Give the new subnet a cidr that does not overlap, or move its ports first.",
  );
}

/** A range of addresses in a network. */
export const subnet = neutronObject({
  type: "networking.Subnet",
  route,
  inputs,
  outputs: allTags,
  atMostOne: [["cidr", "prefixLength"]],
  validate: [
    sourceOfAddresses,
    fitsItsCidr,
    modesAgree,
    ({ noGateway, gatewayIp }) =>
      !!(noGateway && gatewayIp) && { path: "gatewayIp", reason: "cannot be set together with noGateway" },
  ],
  lookalikes: ["name", "networkId"],
  contents: ({ client, id }) => routesIn(client, route, id, "host_routes"),
  collides,
  async vetReplacement({ client, oldClient, state, inputs }) {
    const { networkId, cidr } = inputs;
    if (!cidr) return;
    const isItself = (other: string): boolean => networkId === state.networkId && sameAddress(other, state.cidr);
    const neighbours = (await at(client, route).list({ network_id: networkId })).map((other) => String(other.cidr));
    const inTheWay = neighbours.find((other) => !isItself(other) && overlap(other, cidr));
    if (inTheWay) throw new Error(`cidr overlaps ${inTheWay}, which is another subnet of the network.`);
    if (collides(state, inputs)) await expectVacant(oldClient, state);
  },
  lock: (_, id) => id && `subnet ${id}`,
  afterRead: (live) => ({ ...live, noGateway: live.gateway_ip === null, prefixlen: String(live.cidr).split("/")[1] }),
  listing: subnetListing,
  deriveInputs(derived) {
    const { gatewayIp, allocationPools } = usualLayout(derived.cidr ?? "");
    return derived.gatewayIp === gatewayIp ? withoutUsual(derived, { gatewayIp, allocationPools }) : derived;
  },
  override: (family) => ({
    create(context) {
      const { noGateway, dnsPublishFixedIp } = context.inputs;
      const keys = { ...(noGateway && { gateway_ip: null }), dns_publish_fixed_ip: dnsPublishFixedIp || undefined };
      return family.create(withBody(context, keys));
    },
    async update(context) {
      const { inputs, changed, live } = context;
      if (!changed("noGateway") || inputs.gatewayIp) return family.update(context);
      if (inputs.noGateway) return family.update(withBody(context, { gateway_ip: null }));
      if (live.noGateway) throw new Error("it has no gateway, and Neutron picks none later. Set gatewayIp.");
      return family.update(context);
    },
  }),
});
