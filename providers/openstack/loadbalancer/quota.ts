import { path } from "../../../clients/http";
import { STABLE, integer } from "../../core";
import { projectQuota } from "../shared/projectQuota";

const LIMIT = { ...STABLE, min: -1, serverDefault: true };

/** A project's limits in Octavia, where -1 is no limit. Deleting it puts back the limits that it overwrote. */
export const quota = projectQuota({
  type: "loadbalancer.Quota",
  service: "loadBalancer",
  limits: {
    /** The most load balancers. */
    loadbalancer: integer(LIMIT),
    /** The most listeners. */
    listener: integer(LIMIT),
    /** The most pools. */
    pool: integer(LIMIT),
    /** The most members. */
    member: integer(LIMIT),
    /** The most health monitors. */
    healthMonitor: integer({ ...LIMIT, wire: "healthmonitor" }),
    /** The most L7 policies. */
    l7Policy: integer({ ...LIMIT, wire: "l7policy" }),
    /** The most L7 rules. */
    l7Rule: integer({ ...LIMIT, wire: "l7rule" }),
  },
  sendsAllLimits: true,
  async read(client, projectId) {
    const quota = await client.service("loadBalancer").getUnder(path`/lbaas/quotas/${projectId}`, "quota");
    // Two of the limits have an older name, and some releases show only that.
    // https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/api/v2/types/quotas.py#L31
    return { loadbalancer: quota.load_balancer, healthmonitor: quota.health_monitor, ...quota };
  },
  defaults: (client, projectId) =>
    client.service("loadBalancer").getUnder(path`/lbaas/quotas/${projectId}/default`, "quota"),
  write: (client, projectId, body) =>
    client.service("loadBalancer").put(path`/lbaas/quotas/${projectId}`, { quota: body }),
});
