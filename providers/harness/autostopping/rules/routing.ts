// How traffic reaches a rule's resources. Each port here is open on the proxy, so unset means closed.
import { integer, list, object, set, string, type Values } from "../../../core";
import { block } from "../../shared/block";
import { COST_CONNECTORS } from "../../shared/cost";
import { LOAD_BALANCER } from "../targets";

const PORT = { min: 0, max: 65_535 };

export const HTTP = { wire: "routing.http", grantsAccess: true };
export const TCP = { wire: "routing.tcp", grantsAccess: true };

export const proxy = {
  /** The id of the load balancer or proxy. */
  proxyId: string({ required: true, minLength: 1, wire: "proxy.id", references: LOAD_BALANCER }),
};

export const proxyConnector = {
  /** The cost connector to the proxy's cloud account, if that is not the rule's. */
  proxyCloudConnectorId: string({
    emptyIsUnset: true,
    wire: "proxy.cloud_account_id",
    references: Object.values(COST_CONNECTORS),
  }),
};

const route = object({
  /** The protocol on the proxy: `http` or `https`. */
  sourceProtocol: string({ required: true, wire: "protocol" }),
  /** The protocol on the machine: `http` or `https`. */
  targetProtocol: string({ required: true, wire: "target_protocol" }),
  /** The port on the proxy. */
  sourcePort: integer({ ...PORT, wire: "port" }),
  /** The port on the machine. */
  targetPort: integer({ ...PORT, wire: "target_port" }),
  /** What to do with a request, such as `forward`. */
  action: string(),
  /** The path that a request must match. */
  path: string({
    wire: "routing_rules",
    encode: (path, live) => [{ path_match: path }, ...((live ?? []) as Values[]).slice(1)],
    decode: (rules) => (rules as Values[])[0]?.path_match,
  }),
});

const healthCheck = {
  /** `http` or `https`. */
  protocol: string({ required: true }),
  /** The port on the machine. */
  port: integer({ ...PORT, required: true }),
  /** The path to ask for. */
  path: string(),
  /** The seconds to wait for an answer. */
  timeout: integer({ min: 0 }),
  /** The lowest status that counts as healthy. */
  statusCodeFrom: integer({ wire: "status_code_from" }),
  /** The highest status that counts as healthy. */
  statusCodeTo: integer({ wire: "status_code_to" }),
};

export const httpRoutes = {
  /** Which requests go to which port. */
  routings: list(route, { wire: "ports", grantsAccess: true }),
  /** How Harness tells that a machine has started. At most one. */
  healths: block(healthCheck, { wire: "health_check" }),
};

const listener = {
  /** The port on the proxy. Unset, Harness chooses one. */
  connectOn: integer({ ...PORT, wire: "source", serverDefault: true }),
};

export const forwardRules = {
  /** The TCP ports that are forwarded. */
  forwardRules: set(
    object({
      ...listener,
      /** The port on the resource. */
      port: integer({ ...PORT, required: true, wire: "target" }),
    }),
    { wire: "custom_ports", grantsAccess: true },
  ),
};

export const remoteAccess = {
  /** Forwards SSH. At most one. */
  sshes: block(
    {
      ...listener,
      /** The port on the machine. */
      port: integer({ ...PORT, default: 22, wire: "target" }),
    },
    { wire: "ssh_conf", grantsAccess: true },
  ),
  /** Forwards RDP. At most one. */
  rdps: block(
    {
      ...listener,
      /** The port on the machine. */
      port: integer({ ...PORT, default: 3389, wire: "target" }),
    },
    { wire: "rdp_conf", grantsAccess: true },
  ),
};
