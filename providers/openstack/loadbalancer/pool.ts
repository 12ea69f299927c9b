import { STABLE, boolean, object, string } from "../../core";
import { named } from "../shared/fields";
import { child, childrenIn } from "./child";
import { CLEARABLE, common, tagged, tls, IN_BARBICAN } from "./fields";
import { routes } from "./routes";
import { fetchOne } from "./locking";

const PROXY = ["PROXY", "PROXYV2"];

/**
 * By a listener's protocol, those that its pool may have.
 * https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/common/constants.py#L210
 */
const PROTOCOLS_BEHIND: Record<string, string[] | undefined> = {
  TCP: ["TCP", "HTTP", "HTTPS", ...PROXY],
  HTTP: ["HTTP", ...PROXY],
  HTTPS: ["HTTPS", "TCP", ...PROXY],
  TERMINATED_HTTPS: ["HTTP", ...PROXY],
  UDP: ["UDP"],
  SCTP: ["SCTP"],
};

export const persistenceFields = {
  /** What a client is recognised by. */
  type: string({ required: true, oneOf: ["SOURCE_IP", "HTTP_COOKIE", "APP_COOKIE"] }),
  /** The application's cookie, for `APP_COOKIE`. */
  cookieName: string({ ...CLEARABLE, wire: "cookie_name" }),
};

export const poolFields = {
  ...named,
  ...common,
  ...tagged,
  ...tls,
  /** The load balancer that it belongs to, for a pool that no listener has as its default yet. */
  loadbalancerId: string({
    ...STABLE,
    serverDefault: true,
    replaceOnChange: true,
    wire: "loadbalancer_id",
    readFrom: "loadbalancers.0.id",
    references: "loadbalancer.LoadBalancer",
  }),
  /** The listener whose default pool it becomes. */
  listenerId: string({
    replaceOnChange: true,
    wire: "listener_id",
    readFrom: "listeners.0.id",
    references: "loadbalancer.Listener",
  }),
  /** What the load balancer speaks to the members. */
  protocol: string({
    required: true,
    replaceOnChange: true,
    oneOf: ["TCP", "UDP", "HTTP", "HTTPS", "PROXY", "SCTP", "PROXYV2"],
  }),
  /** How a member is chosen. */
  lbMethod: string({
    required: true,
    oneOf: ["ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT"],
    wire: "lb_algorithm",
  }),
  /** Keeps each client with one member. */
  persistence: object(persistenceFields, {
    cleared: null,
    wire: "session_persistence",
    validate: ({ type, cookieName }) =>
      (type === "APP_COOKIE") !== !!cookieName && {
        path: "cookieName",
        reason: cookieName ? "is only for the type APP_COOKIE" : "is required for the type APP_COOKIE",
      },
  }),
  /** Whether connections to the members use TLS. */
  tlsEnabled: boolean({ cleared: false, wire: "tls_enabled" }),
  /** The Barbican secret or container with the certificate to show to the members. */
  tlsContainerRef: string({ ...CLEARABLE, ...IN_BARBICAN, wire: "tls_container_ref" }),
  /** The Barbican secret with the authority that signs the members' certificates. */
  caTlsContainerRef: string({ ...CLEARABLE, ...IN_BARBICAN, wire: "ca_tls_container_ref" }),
  /** The Barbican secret with that authority's revocation list. */
  crlContainerRef: string({ ...CLEARABLE, ...IN_BARBICAN, wire: "crl_container_ref" }),
};

/** A group of servers that share traffic. */
export const pool = child({
  type: "loadbalancer.Pool",
  route: routes.pools,
  inputs: poolFields,
  exactlyOne: [["loadbalancerId", "listenerId"]],
  validate: ({ crlContainerRef, caTlsContainerRef }) =>
    !!crlContainerRef && !caTlsContainerRef && { path: "crlContainerRef", reason: "needs caTlsContainerRef" },
  lookalikes: ["name", "loadbalancerId", "listenerId"],
  // Octavia refuses a filter by listener.
  findQuery: () => ({ listener_id: undefined }),
  async contents({ client, id }) {
    const live = await fetchOne(client, routes.pools, id);
    return [
      ...childrenIn(live, "members", "member"),
      ...(live.healthmonitor_id ? [`monitor ${live.healthmonitor_id}`] : []),
    ];
  },
  collides: (olds, news) => !!news.listenerId && news.listenerId === olds.listenerId,
  async vetReplacement({ client, inputs: { listenerId, protocol } }) {
    const front = listenerId && ((await fetchOne(client, routes.listeners, listenerId)).protocol as string);
    const fitting = front ? PROTOCOLS_BEHIND[front] : undefined;
    if (!fitting || fitting.includes(protocol)) return;
    throw new Error(
      `protocol must be one of ${fitting.join(", ")} behind a listener for ${front}, so nothing was replaced.`,
    );
  },
  // A listener that has moved on to another pool is no reason to replace this one.
  afterRead: (found, { state: { listenerId } }) => (listenerId ? { ...found, listeners: [{ id: listenerId }] } : found),
});
