import type { Document } from "../../../clients/openstack";
import { list, listOfOne, object, omit, pick, string, type Values } from "../../core";
import { collectionOf, theOnly } from "../shared/route";
import { idOutput, search } from "../shared/search";
import { tagged } from "./fields";
import { listenerFields } from "./listener";
import { loadBalancerFields } from "./loadBalancer";
import { listedMember } from "./members";
import { persistenceFields, poolFields } from "./pool";
import { routes } from "./routes";

const standing = {
  /** The project that owns it. */
  projectId: string({ wire: "project_id" }),
  /** Where its last change stands: `ACTIVE`, `ERROR` or one of the `PENDING_` states. */
  provisioningStatus: string({ wire: "provisioning_status" }),
  /** Whether it carries traffic, such as `ONLINE` or `DEGRADED`. */
  operatingStatus: string({ wire: "operating_status" }),
};

const related = {
  /** Its load balancer, as the only item. */
  loadbalancers: list(object(idOutput)),
  /** Its listeners. */
  listeners: list(object(idOutput)),
  /** Its pools. */
  pools: list(object(idOutput)),
};

const withTags = {
  /** Tags that it must all have. The result has all of its tags. */
  tags: list(string()),
};

/**
 * Keeps the objects whose tags fit. Octavia's own filters would split a tag at a comma.
 * https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/api/common/pagination.py#L221
 */
function byTags(matches: Document[], { inputs }: { inputs: Values }): Document[] {
  const { tags = [], tagsAnies = [], tagsNots = [], tagsNotAnies = [] } = inputs as Record<string, string[]>;
  return matches.filter((match) => {
    const has = (tag: string): boolean => ((match.tags ?? []) as string[]).includes(tag);
    const hasAny = tagsAnies.length === 0 || tagsAnies.some(has);
    const lacksOne = tagsNots.length === 0 || !tagsNots.every(has);
    return tags.every(has) && hasAny && lacksOne && !tagsNotAnies.some(has);
  });
}

/** Finds one load balancer. */
export const getLoadBalancer = search({
  name: "loadbalancer.getLoadbalancerV2",
  route: routes.loadBalancers,
  filters: {
    ...pick(loadBalancerFields, "name", "description", "vipAddress"),
    /** Its id. */
    loadbalancerId: string({ wire: "id" }),
  },
  arguments: {
    ...withTags,
    /** Tags of which it must have one. */
    tagsAnies: list(string()),
    /** Tags that it must not all have. */
    tagsNots: list(string()),
    /** Tags of which it must have none. */
    tagsNotAnies: list(string()),
  },
  outputs: {
    ...omit(loadBalancerFields, "name", "description", "vipAddress", "tenantId"),
    ...standing,
    ...pick(related, "listeners", "pools"),
    /** Its further addresses. */
    additionalVips: list(string({ decode: (vip) => (vip as Document).ip_address }), { wire: "additional_vips" }),
  },
  query: () => ({ vip_address: undefined }),
  narrow: byTags,
});

const LISTENER_FILTERS = ["name", "loadbalancerId", "protocol", "protocolPort"] as const;

/** Finds one listener. */
export const getListener = search({
  name: "loadbalancer.getListenerV2",
  route: routes.listeners,
  filters: {
    ...pick(listenerFields, ...LISTENER_FILTERS),
    /** Its id. */
    listenerId: string({ wire: "id" }),
  },
  arguments: withTags,
  outputs: {
    ...omit(listenerFields, ...LISTENER_FILTERS, "tenantId"),
    ...standing,
    ...pick(related, "loadbalancers"),
    /** The pools that it sends traffic to, by default or through a policy. */
    pools: list(object(idOutput)),
    /** The same as `defaultPoolId`. */
    defaultPool: string({ wire: "default_pool_id" }),
    /** Its L7 policies. */
    l7policies: list(object(idOutput, { typeName: "L7policy" })),
  },
  async narrow(matches, context) {
    const match = theOnly(byTags(matches, context));
    if (!match) return [];
    // Only a pool shows this link.
    const query = { loadbalancer_id: idsIn(match.loadbalancers)[0] };
    const pools = await collectionOf(context.client, routes.pools, {}).list(query);
    return [{ ...match, pools: pools.filter(({ listeners }) => idsIn(listeners).includes(match.id as string)) }];
  },
});

const POOL_FILTERS = ["name", "loadbalancerId", "protocol", "lbMethod"] as const;

/** Finds one pool. */
export const getPool = search({
  name: "loadbalancer.getPoolV2",
  route: routes.pools,
  filters: {
    ...pick(poolFields, ...POOL_FILTERS),
    /** Its id. */
    poolId: string({ wire: "id" }),
  },
  arguments: withTags,
  outputs: {
    ...omit(poolFields, ...POOL_FILTERS, "tenantId", "listenerId", "persistence"),
    ...standing,
    ...pick(related, "loadbalancers", "listeners"),
    /** Its health monitor. */
    healthmonitorId: string({ wire: "healthmonitor_id" }),
    /** How it keeps a client with one member, as the only item. */
    sessionPersistences: list(object(persistenceFields), { ...listOfOne, wire: "session_persistence" }),
    /** Its members. */
    members: list(
      object({
        ...listedMember,
        ...standing,
        ...tagged,
        /** The pool. */
        poolId: string({ wire: "pool_id" }),
      }),
    ),
  },
  async narrow(matches, context) {
    const match = theOnly(byTags(matches, context));
    if (!match) return [];
    // A pool shows only its members' ids.
    const members = await collectionOf(context.client, routes.members, { poolId: match.id as string }).list();
    return [{ ...match, members: members.map((member) => ({ ...member, pool_id: match.id })) }];
  },
});

const idsIn = (references: unknown): string[] => ((references ?? []) as { id: string }[]).map(({ id }) => id);
