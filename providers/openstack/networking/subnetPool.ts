import { STABLE, boolean, integer, list, pick, string, type Objection, type ValuesOf } from "../../core";
import { named } from "../shared/fields";
import { withBody } from "../shared/restObject";
import { aCidr, coverage, ipVersionOf, overlap } from "./family/addresses";
import { allTags, detachable, extensible, fourOrSix, history, inProject, tagged } from "./family/fields";
import { itemsOf } from "../shared/items";
import { neutronObject } from "./family/object";
import { SUBNET_POOLS as route, at } from "./family/routes";
import { byTags, neutronSearch } from "./family/search";
import { grantsOn } from "./family/sharing";

const PREFIX_LENGTH = { ...STABLE, min: 0, max: 128, serverDefault: true, alwaysShown: true };

const inputs = {
  ...named,
  ...inProject,
  ...tagged,
  ...extensible,
  /** The CIDRs that subnets are cut from. Neutron merges those that adjoin, and lets them grow but never shrink. */
  prefixes: list(string(aCidr), { required: true, minItems: 1, normalize: coverage }),
  /** 4 or 6. It must agree with `prefixes`. */
  ipVersion: integer({
    ...STABLE,
    validate: fourOrSix,
    serverDefault: true,
    alwaysShown: true,
    replaceOnChange: true,
    inBody: false,
    indirect: "Neutron takes it from the prefixes",
    wire: "ip_version",
  }),
  /** The prefix length of a subnet that asks for none. */
  defaultPrefixlen: integer({ ...PREFIX_LENGTH, wire: "default_prefixlen" }),
  /** The shortest prefix, and so the largest subnet, that can be asked for. */
  minPrefixlen: integer({ ...PREFIX_LENGTH, wire: "min_prefixlen" }),
  /** The longest prefix that can be asked for. */
  maxPrefixlen: integer({ ...PREFIX_LENGTH, wire: "max_prefixlen" }),
  /** How much one project may take: addresses for IPv4, and /64 networks for IPv6. 0 is no limit. */
  defaultQuota: integer({ min: 0, cleared: 0, wire: "default_quota" }),
  /** The address scope that it belongs to. */
  addressScopeId: string({ ...detachable, ...STABLE, wire: "address_scope_id", references: "networking.AddressScope" }),
  /** Whether all projects may use it. */
  shared: boolean({ replaceOnChange: true }),
  /** Whether it is the cloud's default pool for its IP version. */
  isDefault: boolean({ cleared: false, wire: "is_default" }),
};

const outputs = { ...allTags, ...history };

function oneVersion({ prefixes, ipVersion = ipVersionOf(prefixes[0] ?? "") }: ValuesOf<typeof inputs>): Objection {
  const stray = prefixes.findIndex((prefix) => ipVersionOf(prefix) !== ipVersion);
  return stray >= 0 && { path: `prefixes[${stray}]`, reason: `must be IPv${ipVersion}` };
}

/** A range of addresses that subnets are allocated from. */
export const subnetPool = neutronObject({
  type: "networking.SubnetPool",
  route,
  inputs,
  outputs,
  validate: oneVersion,
  lookalikes: ["name"],
  contents: ({ client, id }) => grantsOn(client, id),
  collides: (olds, news) =>
    (!!olds.isDefault && !!news.isDefault) ||
    (!!news.addressScopeId &&
      olds.addressScopeId === news.addressScopeId &&
      !!olds.prefixes?.some((old) => itemsOf(news.prefixes).some((prefix) => overlap(old, prefix)))),
  // An RBAC policy changes the `shared` that Neutron shows. Taken for drift, that would replace the pool.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/objects/subnetpool.py#L44
  afterRead: (live, { state }) => ({ ...live, shared: state.shared ?? live.shared }),
  async judge({ client, id, inputs, changed }) {
    const live = changed.includes("shared") ? await at(client, route).find(id) : undefined;
    return live?.shared === !!inputs.shared ? { same: ["shared"] } : {};
  },
  override: (family) => ({ update: (context) => family.update(withBody(context, { shared: undefined })) }),
});

/** Finds one subnet pool. */
export const getSubnetPool = neutronSearch({
  name: "networking.getSubnetPool",
  route,
  filters: {
    ...pick(inputs, "name", "description", "projectId", "addressScopeId", "shared", "isDefault", "ipVersion"),
    ...pick(inputs, "defaultPrefixlen", "minPrefixlen", "maxPrefixlen", "defaultQuota"),
  },
  arguments: byTags,
  outputs: { ...outputs, ...pick(inputs, "prefixes") },
});
