import { path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { STABLE, boolean, integer, list, object, pick, set, string, omit } from "../../core";
import { named } from "../shared/fields";
import { anAddress } from "./family/addresses";
import { fourOrSix, inTenant, unsetWhenEmpty } from "./family/fields";
import { except, itemsOf, listAt } from "../shared/items";
import { neutronObject } from "./family/object";
import { BGP_PEERS, BGP_SPEAKERS, act, at } from "./family/routes";

const AS_NUMBER = { required: true, min: 1, max: 2 ** 32 - 1, replaceOnChange: true } as const;

/** A router outside the cloud, which BGP speakers announce routes to. */
export const bgpPeerV2 = neutronObject({
  type: "networking.BgpPeerV2",
  route: BGP_PEERS,
  inputs: {
    ...pick(named, "name"),
    ...inTenant,
    /** Its address. */
    peerIp: string({ ...anAddress, required: true, replaceOnChange: true, wire: "peer_ip" }),
    /** The number of its autonomous system. */
    remoteAs: integer({ ...AS_NUMBER, wire: "remote_as" }),
    /** How the session is authenticated. */
    authType: string({ default: "none", oneOf: ["none", "md5"], replaceOnChange: true, wire: "auth_type" }),
    /** The password, for `md5`. */
    password: string({ ...unsetWhenEmpty, secret: true, writeOnly: true }),
  },
  validate: ({ authType, password }) =>
    (authType === "md5") !== !!password && { path: "password", reason: 'must be set exactly when authType is "md5"' },
  lookalikes: ["name"],
  deriveInputs: (derived) => (derived.authType === "md5" ? derived : omit(derived, "password")),
});

/** A speaker's lists, each with what its actions are called after and the key that they take. */
const LINKS = { networks: ["gateway_network", "network_id"], peers: ["bgp_peer", "bgp_peer_id"] } as const;

async function link(client: Region, live: Document, name: keyof typeof LINKS, wanted: string[] = []): Promise<void> {
  const [noun, key] = LINKS[name];
  const present = listAt<string>(live, name);
  const call = (verb: string, id: string): Promise<unknown> =>
    act(at(client, BGP_SPEAKERS), live.id as string, `${verb}_${noun}`, { [key]: id });
  // Removing comes first. Unconfirmed: two peers of one speaker cannot have the same address.
  for (const id of except(present, wanted)) await call("remove", id);
  for (const id of new Set(except(wanted, present))) await call("add", id);
}

/** Announces the routes to a cloud's networks and floating IPs by BGP. */
export const bgpSpeakerV2 = neutronObject({
  type: "networking.BgpSpeakerV2",
  route: BGP_SPEAKERS,
  inputs: {
    ...pick(named, "name"),
    ...inTenant,
    /** The number of its autonomous system. */
    localAs: integer({ ...AS_NUMBER, wire: "local_as" }),
    /** 4 or 6. */
    ipVersion: integer({ default: 4, validate: fourOrSix, replaceOnChange: true, wire: "ip_version" }),
    /** Whether it announces a route to each floating IP, as it does unless this is false. */
    advertiseFloatingIpHostRoutes: boolean({
      ...STABLE,
      cleared: true,
      alwaysShown: true,
      wire: "advertise_floating_ip_host_routes",
    }),
    /** Whether it announces the projects' networks, as it does unless this is false. */
    advertiseTenantNetworks: boolean({
      ...STABLE,
      cleared: true,
      alwaysShown: true,
      wire: "advertise_tenant_networks",
    }),
    /** The ids of the external networks that it speaks for. */
    networks: set(string({ references: "networking.Network" }), { inBody: false }),
    /** The ids of its peers. */
    peers: set(string({ references: "networking.BgpPeerV2" }), { inBody: false, grantsAccess: true }),
  },
  outputs: {
    /** The routes that it announces. */
    advertisedRoutes: list(
      object({
        /** The network that the route leads to. */
        destination: string(),
        /** The address that its packets are sent to. */
        nextHop: string({ wire: "next_hop" }),
      }),
      { changesWith: "any", wire: "advertised_routes" },
    ),
  },
  lookalikes: ["name"],
  // Unconfirmed: a network has one speaker for each IP version.
  collides: (olds, news) =>
    olds.ipVersion === news.ipVersion && !!olds.networks?.some((id) => itemsOf(news.networks).includes(id)),
  async afterRead(live, { client, id }) {
    const routes = path`${at(client, BGP_SPEAKERS).pathOf(id)}/get_advertised_routes`;
    return { ...live, advertised_routes: await client.service("network").findUnder(routes, "advertised_routes") };
  },
  override: (family) => ({
    async complete({ client, inputs, live }) {
      if (inputs.tenantId && inputs.tenantId !== live.tenant_id) {
        throw new Error("this cloud makes a speaker in the login's project, whatever tenantId says. Remove tenantId.");
      }
      if (inputs.networks) await link(client, live, "networks", inputs.networks);
      if (inputs.peers) await link(client, live, "peers", inputs.peers);
    },
    async update(context) {
      const { client, inputs, live, changed } = context;
      await family.update(context);
      if (changed("networks")) await link(client, live, "networks", inputs.networks);
      if (changed("peers")) await link(client, live, "peers", inputs.peers);
    },
  }),
});
