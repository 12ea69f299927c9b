import { ignoreErrors, path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { STABLE, pick, set, string, omit, type ValuesOf } from "../../core";
import { anAddress, sameAddress } from "../networking/family/addresses";
import { ifPublic } from "../networking/family/publicAddress";
import { named } from "../shared/fields";
import { restObject } from "../shared/restObject";
import { CLEARABLE, common, tagged } from "./fields";
import { routes } from "./routes";
import { withLoadBalancerLock, provisioning, untilActive, untilIdle } from "./locking";
import { ownListing } from "./listings";

const FIXED = { ...STABLE, serverDefault: true, emptyIsUnset: true, replaceOnChange: true };

export const loadBalancerFields = {
  ...named,
  ...pick(common, "adminStateUp"),
  ...tagged,
  /** The project that owns it. Only an administrator can name another than the login's. */
  tenantId: string({ ...FIXED, wire: "project_id", references: "identity.Project" }),
  /** The network to take its address from. */
  vipNetworkId: string({ ...FIXED, wire: "vip_network_id", references: "networking.Network" }),
  /** The subnet to take its address from. */
  vipSubnetId: string({ ...FIXED, wire: "vip_subnet_id", references: "networking.Subnet" }),
  /** An existing port to use for its address. */
  vipPortId: string({ ...FIXED, wire: "vip_port_id", references: "networking.Port" }),
  /** The address that it listens on. */
  vipAddress: string({ ...FIXED, ...anAddress, wire: "vip_address" }),
  /** The QoS policy of its port. */
  vipQosPolicyId: string({ ...CLEARABLE, wire: "vip_qos_policy_id", references: "networking.QosPolicy" }),
  /** Its flavor. */
  flavorId: string({ ...FIXED, wire: "flavor_id", references: "loadbalancer.FlavorV2" }),
  /** The driver that runs it, such as `amphora` or `ovn`. */
  loadbalancerProvider: string({ ...FIXED, wire: "provider" }),
  /** Octavia's availability zone to run it in. */
  availabilityZone: string({ replaceOnChange: true, emptyIsUnset: true, wire: "availability_zone" }),
};

const inputs = {
  ...loadBalancerFields,
  /** The security groups of its port, in place of those that it has. */
  securityGroupIds: set(string({ references: "networking.SecGroup" }), {
    ...STABLE,
    serverDefault: true,
    emptyIsUnset: true,
    inBody: false,
    wire: "security_groups",
  }),
};

type Inputs = ValuesOf<typeof inputs>;

/** A virtual address, with listeners that spread its traffic over pools of servers. */
export const loadBalancer = restObject({
  type: "loadbalancer.LoadBalancer",
  route: routes.loadBalancers,
  inputs,
  validate: ({ vipNetworkId, vipSubnetId, vipPortId }) =>
    !vipNetworkId && !vipSubnetId && !vipPortId && "needs one of vipNetworkId, vipSubnetId, vipPortId",
  status: provisioning,
  lookalikes: ["name"],
  findQuery: ({ client, inputs }) => ({ project_id: inputs.tenantId ?? client.projectId }),
  holds: ({ client, state }) => ifPublic(client, state.vipNetworkId, state.vipAddress ? [state.vipAddress] : []),
  collides: takesSameAddress,
  vetReplacement: ({ client, inputs }) => expectOffered(client, inputs),
  async afterRead(live, { client, state }) {
    const port = live.vip_port_id ? await portOf(client, live, state) : undefined;
    return { ...live, security_groups: port?.security_groups };
  },
  listing: ownListing(routes.loadBalancers),
  // Octavia makes the port, with an address and a security group.
  deriveInputs: (derived) => ({
    ...omit(derived, "vipPortId", "vipAddress", "securityGroupIds"),
    vipNetworkId: derived.vipSubnetId ? undefined : derived.vipNetworkId,
  }),
  override: (family) => ({
    async complete(context) {
      await family.complete(context);
      await setSecurityGroups(context.client, context.live, context.inputs);
    },
    async update(context) {
      const { client, id, inputs, live, changed } = context;
      await withLoadBalancerLock(id, async () => family.update({ ...context, live: await untilActive(client, id) }));
      if (changed("securityGroupIds")) await setSecurityGroups(client, live, inputs);
    },
    delete: (context) =>
      withLoadBalancerLock(context.id, async () => {
        await untilIdle(context.client, context.id);
        await family.delete(context);
      }),
  }),
});

function takesSameAddress(olds: Inputs, news: Inputs): boolean {
  if (news.vipPortId) return news.vipPortId === olds.vipPortId;
  const sameNetwork = news.vipNetworkId
    ? news.vipNetworkId === olds.vipNetworkId
    : news.vipSubnetId === olds.vipSubnetId;
  return sameNetwork && !!news.vipAddress && sameAddress(news.vipAddress, olds.vipAddress);
}

/** A port that the login may not see matters only to a program that sets its groups. */
function portOf(client: Region, { vip_port_id: id }: Document, state: Inputs): Promise<Document | undefined> {
  const reading = client.service("network").getUnder(path`/ports/${id as string}`, "port");
  return ignoreErrors(state.securityGroupIds ? "notFound" : ["notFound", "forbidden"], reading);
}

async function setSecurityGroups(client: Region, live: Document, { securityGroupIds }: Inputs): Promise<void> {
  if (!securityGroupIds) return;
  // Unconfirmed: some drivers make the port only after the create has been answered.
  const portId = live.vip_port_id ?? (await untilActive(client, live.id as string)).vip_port_id;
  await client
    .service("network")
    .put(path`/ports/${portId as string}`, { port: { security_groups: securityGroupIds } });
}

/** A replacement that keeps its address deletes first, so what the new one needs is checked before that. */
async function expectOffered(client: Region, inputs: Inputs): Promise<void> {
  const offers = [
    ["flavorId", "flavors", "flavors", "id"],
    ["availabilityZone", "availabilityzones", "availability_zones", "name"],
    ["loadbalancerProvider", "providers", "providers", "name"],
  ] as const;
  for (const [field, segment, plural, key] of offers.filter(([field]) => inputs[field])) {
    const offered = await client.service("loadBalancer").list(path`/lbaas/${segment}`, plural);
    const names = offered.filter(({ enabled }) => enabled !== false).map((offer) => offer[key]);
    if (names.includes(inputs[field])) continue;
    throw new Error(`${field} is none of those that the cloud offers (${names.join(", ")}), so nothing was replaced.`);
  }
}
