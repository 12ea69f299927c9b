// Any change under a load balancer locks all of it until the change has been carried out.
// https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/db/repositories.py#L814
import { poll, withLock } from "../../../operation";
import type { Document, Region } from "../../../clients/openstack";
import { getOwn } from "../../core";
import { collectionOf, type Route } from "../shared/route";
import { hasFailed, type Status } from "../shared/status";
import { routes } from "./routes";

export const provisioning: Status = { field: "provisioning_status", ready: ["ACTIVE"] };

/** The inputs of which one leads up to the load balancer. */
export interface Parent {
  loadbalancerId?: string;
  listenerId?: string;
  poolId?: string;
  l7policyId?: string;
}

/** Nothing moves to another load balancer, so each login asks once for each parent. */
const owners = new WeakMap<Region["session"], Map<string, string>>();

/** Throws the server's not-found for a parent that it does not know. */
export async function loadBalancerIdOf(client: Region, parent: Parent): Promise<string> {
  if (parent.loadbalancerId) return parent.loadbalancerId;
  const known = owners.get(client.session) ?? new Map<string, string>();
  owners.set(client.session, known);
  const parentId = (parent.l7policyId ?? parent.poolId ?? parent.listenerId) as string;
  if (!known.has(parentId)) known.set(parentId, await askForOwner(client, parent));
  return known.get(parentId) as string;
}

async function askForOwner(client: Region, { listenerId, poolId, l7policyId }: Parent): Promise<string> {
  if (l7policyId) {
    const policy = await fetchOne(client, routes.policies, l7policyId);
    return loadBalancerIdOf(client, { listenerId: policy.listener_id as string });
  }
  const object = await fetchOne(client, poolId ? routes.pools : routes.listeners, (poolId ?? listenerId) as string);
  return ["loadbalancers", 0, "id"].reduce<unknown>(getOwn, object) as string;
}

export function fetchOne(client: Region, route: Route<object>, id: string): Promise<Document> {
  const collection = collectionOf(client, route, {});
  return collection.service.getUnder(collection.pathOf(id), route.key as string);
}

/** Waits until no change is under way, whatever came of it. */
export function untilIdle(client: Region, id: string): Promise<Document> {
  return poll(`the load balancer ${id} to finish a change`, async () => {
    const loadBalancer = await fetchOne(client, routes.loadBalancers, id);
    return !String(loadBalancer.provisioning_status).startsWith("PENDING_") && loadBalancer;
  });
}

export const untilActive = async (client: Region, id: string): Promise<Document> =>
  unlessFailed(await untilIdle(client, id));

export function unlessFailed(loadBalancer: Document): Document {
  if (!hasFailed(provisioning, loadBalancer)) return loadBalancer;
  throw new Error(
    `the load balancer ${loadBalancer.id} is in the state ${loadBalancer.provisioning_status}, in which Octavia takes ` +
      "no change to it. Have an administrator fail it over.",
  );
}

/** The id is a UUID, so the key needs no account. */
export const withLoadBalancerLock = <T>(id: string, work: () => Promise<T>): Promise<T> =>
  withLock(`load balancer ${id}`, work);

/** Makes one write while the load balancer is free, and waits until it is free again. */
export function writeUnder<T>(client: Region, id: string, write: (loadBalancer: Document) => Promise<T>): Promise<T> {
  return withLoadBalancerLock(id, async () => {
    const result = await write(await untilActive(client, id));
    await untilActive(client, id);
    return result;
  });
}
