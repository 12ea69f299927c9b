import { boolean, integer, map, set, string, type Objection, type ValuesOf } from "../../core";
import { anAddressOrCidr, networkOf } from "../networking/family/addresses";
import { named } from "../shared/fields";
import { withoutUsual } from "../shared/derived";
import { child, childrenIn } from "./child";
import { CLEARABLE, PORT_RANGE, common, tagged, tls, IN_BARBICAN } from "./fields";
import { routes } from "./routes";
import { fetchOne } from "./locking";

const TIMEOUT = { min: 0, cleared: null };

export const listenerFields = {
  ...named,
  ...common,
  ...tagged,
  ...tls,
  /** The load balancer that it belongs to. */
  loadbalancerId: string({
    required: true,
    replaceOnChange: true,
    wire: "loadbalancer_id",
    readFrom: "loadbalancers.0.id",
    references: "loadbalancer.LoadBalancer",
  }),
  /** What clients speak to it. */
  protocol: string({
    required: true,
    replaceOnChange: true,
    oneOf: ["TCP", "UDP", "SCTP", "HTTP", "HTTPS", "TERMINATED_HTTPS", "PROMETHEUS"],
  }),
  /** The port that it listens on. */
  protocolPort: integer({ ...PORT_RANGE, required: true, replaceOnChange: true, wire: "protocol_port" }),
  /** The pool that gets what no policy sends elsewhere. A pool with this `listenerId` sets it too. */
  defaultPoolId: string({
    changesWith: "any",
    serverDefault: true,
    emptyIsUnset: true,
    wire: "default_pool_id",
    references: "loadbalancer.Pool",
  }),
  /** The most connections at once, or -1 for no limit. */
  connectionLimit: integer({ min: -1, cleared: -1, wire: "connection_limit" }),
  /** Milliseconds that a client may be silent. */
  timeoutClientData: integer({ ...TIMEOUT, wire: "timeout_client_data" }),
  /** Milliseconds to wait for a connection to a member. */
  timeoutMemberConnect: integer({ ...TIMEOUT, wire: "timeout_member_connect" }),
  /** Milliseconds that a member may be silent. */
  timeoutMemberData: integer({ ...TIMEOUT, wire: "timeout_member_data" }),
  /** Milliseconds to wait for more TCP packets to inspect. */
  timeoutTcpInspect: integer({ ...TIMEOUT, wire: "timeout_tcp_inspect" }),
  /** Headers to add to requests, such as `X-Forwarded-For`, each with `"true"` or `"false"`. */
  insertHeaders: map(string(), { cleared: {}, wire: "insert_headers" }),
  /** The only networks that may connect. */
  allowedCidrs: set(string({ ...anAddressOrCidr, normalize: networkOf }), { cleared: [], wire: "allowed_cidrs" }),
  /** The Barbican secret or container with its certificate, for `TERMINATED_HTTPS`. */
  defaultTlsContainerRef: string({ ...CLEARABLE, ...IN_BARBICAN, wire: "default_tls_container_ref" }),
  /** More certificates, of which a client's server name picks one. */
  sniContainerRefs: set(string(IN_BARBICAN), { cleared: [], wire: "sni_container_refs" }),
  /** Whether clients must show a certificate. */
  clientAuthentication: string({
    oneOf: ["NONE", "OPTIONAL", "MANDATORY"],
    cleared: "NONE",
    wire: "client_authentication",
  }),
  /** The Barbican secret with the authority that signs clients' certificates. */
  clientCaTlsContainerRef: string({ ...CLEARABLE, ...IN_BARBICAN, wire: "client_ca_tls_container_ref" }),
  /** The Barbican secret with that authority's revocation list. */
  clientCrlContainerRef: string({ ...CLEARABLE, ...IN_BARBICAN, wire: "client_crl_container_ref" }),
  /** Seconds for which browsers should use HTTPS only. It turns HSTS on. */
  hstsMaxAge: integer({ min: 0, cleared: null, wire: "hsts_max_age" }),
  /** Whether HSTS covers subdomains. */
  hstsIncludeSubdomains: boolean({ cleared: false, wire: "hsts_include_subdomains" }),
  /** Whether HSTS allows browsers' preload lists. */
  hstsPreload: boolean({ cleared: false, wire: "hsts_preload" }),
};

type Inputs = ValuesOf<typeof listenerFields>;

/**
 * All but UDP and SCTP run over TCP, and so share its ports.
 * https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/common/constants.py#L866
 */
const transportOf = (protocol: string | undefined): string | undefined =>
  protocol === "UDP" || protocol === "SCTP" ? protocol : "TCP";

/** A port of a load balancer. */
export const listener = child({
  type: "loadbalancer.Listener",
  route: routes.listeners,
  inputs: listenerFields,
  validate: [
    certificateProblem,
    ({ clientCrlContainerRef, clientCaTlsContainerRef }) =>
      !!clientCrlContainerRef &&
      !clientCaTlsContainerRef && { path: "clientCrlContainerRef", reason: "needs clientCaTlsContainerRef" },
  ],
  clearedFirst: "clientCrlContainerRef",
  identity: ["loadbalancerId", "protocol", "protocolPort"],
  contents: async ({ client, id }) =>
    childrenIn(await fetchOne(client, routes.listeners, id), "l7policies", "L7 policy"),
  collides: (olds, news) =>
    olds.loadbalancerId === news.loadbalancerId &&
    olds.protocolPort === news.protocolPort &&
    transportOf(olds.protocol) === transportOf(news.protocol),
  deriveInputs: (derived) =>
    withoutUsual(derived, { timeoutClientData: 50_000, timeoutMemberConnect: 5000, timeoutMemberData: 50_000 }),
});

/** A change of protocol deletes first, so what Octavia would refuse afterwards is refused here. */
function certificateProblem(inputs: Inputs): Objection {
  const { protocol, defaultTlsContainerRef, sniContainerRefs = [], insertHeaders = {} } = inputs;
  const hasCertificate = !!defaultTlsContainerRef || sniContainerRefs.length > 0;
  const because = (reason: string): Objection => ({ path: "protocol", reason: `${protocol} ${reason}` });
  if (protocol === "TERMINATED_HTTPS") {
    if (!hasCertificate) return because("needs defaultTlsContainerRef or sniContainerRefs");
  } else if (hasCertificate && protocol !== "PROMETHEUS") return because("takes no certificate; use TERMINATED_HTTPS");
  else if (inputs.hstsMaxAge) return because("cannot have hstsMaxAge; use TERMINATED_HTTPS");
  else if (protocol !== "HTTP" && Object.keys(insertHeaders).length > 0) return because("cannot have insertHeaders");
  const needsMaxAge = (inputs.hstsIncludeSubdomains || inputs.hstsPreload) && inputs.hstsMaxAge === undefined;
  return needsMaxAge && { path: "hstsMaxAge", reason: "is required with hstsIncludeSubdomains or hstsPreload" };
}
