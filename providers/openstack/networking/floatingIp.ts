import { precaution } from "../../../operation";
import type { Document, Region } from "../../../clients/openstack";
import { AlreadyThere, STABLE, hasUnknown, list, pick, string, omit, type Objection, type ValuesOf } from "../../core";
import { named } from "../shared/fields";
import { withBody } from "../shared/restObject";
import { matching } from "../shared/route";
import { anAddress, contains, sameAddress } from "./family/addresses";
import { expectRightToPickAddress } from "./family/administrator";
import { fromFirstWithRoom } from "./family/candidateSubnets";
import {
  aDnsDomain,
  allTags,
  chosen,
  detachable,
  extensible,
  inTenant,
  tagged,
  unsetWhenEmpty,
  withStatus,
} from "./family/fields";
import { listAt } from "../shared/items";
import { ofProject, ownObjects, unlessAbsent } from "../shared/listing";
import { UP_OR_DOWN, neutronObject } from "./family/object";
import { publicAddresses } from "./family/publicAddress";
import { FLOATING_IPS as route, NETWORKS, SUBNETS, at } from "./family/routes";
import { byTags, neutronSearch } from "./family/search";
import { asListed } from "./family/listing";

const inputs = {
  ...pick(named, "description"),
  ...inTenant,
  ...tagged,
  ...extensible,
  /** The name of the external network that it comes from. */
  pool: string({
    required: true,
    env: ["OS_POOL_NAME"],
    replaceOnChange: true,
    inBody: false,
    references: { type: "networking.Network", output: "name" },
  }),
  /** The address. Only an administrator can pick it. */
  address: string({ ...anAddress, ...chosen, ...STABLE, replaceOnChange: true, wire: "floating_ip_address" }),
  /** The subnet to take the address from. It counts at creation only. */
  subnetId: string({ ...chosen, ...STABLE, createOnly: true, wire: "subnet_id", references: "networking.Subnet" }),
  /** Subnets to try in turn, until one has an address left. They count at creation only. */
  subnetIds: list(string({ references: "networking.Subnet" }), {
    ...unsetWhenEmpty,
    createOnly: true,
    inBody: false,
    indirect: "one at a time is sent, as the subnet",
  }),
  /** The port that it leads to. Leave it unset when a `FloatingIpAssociate` decides that. */
  portId: string({
    ...detachable,
    changesWith: "any",
    wire: "port_id",
    references: ["networking.Port", { type: "loadbalancer.LoadBalancer", output: "vipPortId" }],
  }),
  /** The address that it leads to, when the port has several. */
  fixedIp: string({ ...anAddress, ...chosen, changesWith: "any", wire: "fixed_ip_address" }),
  /** The name to publish it under in the DNS service. */
  dnsName: string({ ...chosen, ...STABLE, ignoreCase: true, replaceOnChange: true, wire: "dns_name" }),
  /** The DNS zone of that name, with a dot at the end. */
  dnsDomain: string({ ...aDnsDomain, ...chosen, ...STABLE, replaceOnChange: true, wire: "dns_domain" }),
};

type Inputs = ValuesOf<typeof inputs>;

function missingPartner(given: Inputs): Objection {
  const needs = (path: keyof Inputs, other: keyof Inputs): Objection =>
    !!given[path] && !given[other] && { path, reason: `needs ${other}` };
  return needs("fixedIp", "portId") || needs("dnsName", "dnsDomain") || needs("dnsDomain", "dnsName");
}

async function poolsNamed(client: Region, name: string): Promise<Document[]> {
  const listed = await at(client, NETWORKS).list({ name, "router:external": true });
  return listed.filter((network) => network.name === name);
}

async function poolId(client: Region, name: string): Promise<string> {
  const [pool, twin] = await poolsNamed(client, name);
  if (pool && !twin) return pool.id as string;
  throw new Error(`pool names ${pool ? "more than one" : "no"} external network: ${JSON.stringify(name)}.`);
}

const collides = (olds: Partial<Inputs>, news: Partial<Inputs>): boolean =>
  (!!news.address && olds.address === news.address) ||
  (!!news.portId && olds.portId === news.portId && olds.pool === news.pool) ||
  (!!news.dnsName && olds.dnsName === news.dnsName && olds.dnsDomain === news.dnsDomain);

/** Neutron shows neither, and neither can change. State's pool stands, or a renamed network would replace the address. */
async function origin(
  client: Region,
  live: Document,
  { pool, subnetId, subnetIds }: Partial<Inputs>,
): Promise<Document> {
  const candidates = !subnetId && subnetIds?.length ? await at(client, SUBNETS).list({ id: subnetIds }) : [];
  return {
    pool: pool || (await at(client, NETWORKS).find(live.floating_network_id as string))?.name,
    subnet_id: subnetId || candidates.find(({ cidr }) => contains(String(cidr), String(live.floating_ip_address)))?.id,
  };
}

/** A public address, which can be pointed at a port. */
export const floatingIp = neutronObject({
  type: "networking.FloatingIp",
  route,
  inputs,
  outputs: allTags,
  atMostOne: [["subnetId", "subnetIds"]],
  validate: missingPartner,
  status: UP_OR_DOWN,
  lookalikes: ["pool"],
  // An administrator's program can ask for the same address again.
  holds: async ({ state: { address, pool }, inputs }) =>
    !(inputs?.address && inputs.pool === pool && sameAddress(inputs.address, address)) && publicAddresses([address]),
  contents: async ({ client, id }) =>
    listAt((await at(client, route).find(id)) ?? {}, "port_forwardings").map(
      ({ protocol, external_port: port }) => `the forwarding of ${protocol} port ${port}`,
    ),
  collides,
  // The network that it is in may have a new name.
  async judge({ client, id, inputs: { pool }, changed }) {
    if (!changed.includes("pool") || changed.includes("region") || hasUnknown(pool)) return {};
    const isItsPool = await precaution(async () => {
      const live = await at(client, route).find(id);
      return (await poolsNamed(client, pool)).some((network) => network.id === live?.floating_network_id);
    });
    return isItsPool ? { inPlace: ["pool"] } : {};
  },
  async vetReplacement({ client, state, inputs, replaces }) {
    const floating_network_id = await poolId(client, inputs.pool);
    if (inputs.address && collides(state, inputs)) {
      expectRightToPickAddress(client, replaces);
      const query = { floating_network_id, floating_ip_address: inputs.address };
      const [holder] = replaces.includes("address") ? await at(client, route).list(query) : [];
      if (holder) throw new Error(`address belongs to the floating IP ${holder.id}.`);
    }
  },
  afterRead: async (live, { client, state }) => ({ ...live, ...(await origin(client, live, state)) }),
  listing: ofProject(async (context) =>
    (await unlessAbsent(ownObjects(context, route))).map((one) => ({
      ...asListed(context.client, one),
      name: `ip ${one.floating_ip_address}`,
    })),
  ),
  // A program that named its address could be run only by an administrator or, in recent releases, a project manager.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/conf/policies/floatingip.py#L62
  deriveInputs: (derived) => omit(derived, "address"),
  override: (family) => ({
    update(context) {
      const { portId: port_id, fixedIp: fixed_ip_address } = context.inputs;
      // Neutron takes an address only together with its port.
      // https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/l3_db.py#L1423
      const target = port_id && context.changed("portId", "fixedIp") ? { port_id, fixed_ip_address } : {};
      return family.update(withBody(context, target));
    },
    async find({ client, inputs: given }) {
      const listed = await at(client, route).list({
        floating_network_id: await poolId(client, given.pool),
        project_id: given.tenantId ?? client.projectId,
      });
      return matching(listed, pick(inputs, "address", "description", "portId"), given).map(({ id }) => id as string);
    },
    async create(context) {
      const { pool, address, subnetId, subnetIds } = context.inputs;
      const floating_network_id = await poolId(context.client, pool);
      const [taken] = address
        ? await at(context.client, route).list({ floating_network_id, floating_ip_address: address })
        : [];
      if (taken) {
        throw new AlreadyThere(
          `it already exists, with id ${taken.id}, and was left as it is. ` +
            "If this resource was renamed, give its old name in the aliases option. " +
            `If no one else uses the address, adopt it with the option { import: "${taken.id}" }.`,
          String(taken.id),
        );
      }
      return fromFirstWithRoom(subnetIds, (candidate = subnetId) =>
        family.create(withBody(context, { floating_network_id, subnet_id: candidate || undefined })),
      );
    },
  }),
});

/** Finds one floating IP. */
export const getFloatingIp = neutronSearch({
  name: "networking.getFloatingIp",
  route,
  filters: {
    ...pick(inputs, "description", "tenantId", "address", "portId", "fixedIp"),
    ...withStatus,
  },
  arguments: {
    ...byTags,
    /** The name or id of the external network that it comes from. */
    pool: string(unsetWhenEmpty),
  },
  outputs: {
    ...pick(inputs, "dnsName", "dnsDomain"),
    ...allTags,
    /** The id of the external network that it comes from. */
    pool: string({ wire: "floating_network_id" }),
  },
  async narrow(matches, { client, inputs: { pool } }) {
    if (!pool) return matches;
    const ids = [pool, ...(await at(client, NETWORKS).list({ name: pool })).map(({ id }) => id)];
    return matches.filter((match) => ids.includes(match.floating_network_id));
  },
});
