import { STABLE, integer, pick, string, type Objection } from "../../core";
import { named } from "../shared/fields";
import { withoutUsual } from "../shared/derived";
import { child } from "./child";
import { CLEARABLE, RESETTABLE, common } from "./fields";
import { routes } from "./routes";
import { fetchOne } from "./locking";

const HTTP_FIELDS = ["urlPath", "httpMethod", "expectedCodes"] as const;

/**
 * The types of monitor that a pool with this protocol cannot have.
 * https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/api/v2/controllers/health_monitor.py#L178
 */
const typesUnfitFor = (protocol: unknown): string[] =>
  protocol === "UDP" || protocol === "SCTP" ? ["HTTPS", "PING", "TLS-HELLO"] : ["SCTP", "UDP-CONNECT"];

/** The health check of a pool's members. A pool has one at most. */
export const monitor = child({
  type: "loadbalancer.Monitor",
  route: routes.monitors,
  inputs: {
    ...pick(named, "name"),
    ...common,
    /** The pool to check. */
    poolId: string({
      required: true,
      replaceOnChange: true,
      wire: "pool_id",
      readFrom: "pools.0.id",
      references: "loadbalancer.Pool",
    }),
    /** How to check. */
    type: string({
      required: true,
      replaceOnChange: true,
      oneOf: ["HTTP", "HTTPS", "PING", "SCTP", "TCP", "TLS-HELLO", "UDP-CONNECT"],
    }),
    /** Seconds between checks. */
    delay: integer({ required: true, min: 0 }),
    /** Seconds to wait for an answer. */
    timeout: integer({ required: true, min: 0 }),
    /** The checks in a row that a member must pass to count as up. */
    maxRetries: integer({ required: true, min: 1, max: 10, wire: "max_retries" }),
    /** The checks in a row that a member must fail to count as down. */
    maxRetriesDown: integer({ min: 1, max: 10, cleared: null, wire: "max_retries_down" }),
    /** The path to ask for. Unset, `/`. */
    urlPath: string({ ...RESETTABLE, ...STABLE, wire: "url_path" }),
    /** The method to ask with. Unset, `GET`. */
    httpMethod: string({
      ...RESETTABLE,
      ...STABLE,
      oneOf: ["CONNECT", "DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT", "TRACE"],
      wire: "http_method",
    }),
    /** The statuses of a healthy member: `200`, `200,202` or `200-204`. Unset, `200`. */
    expectedCodes: string({ ...RESETTABLE, ...STABLE, wire: "expected_codes" }),
    /** The version of HTTP to ask in. */
    httpVersion: string({
      ...CLEARABLE,
      oneOf: ["1.0", "1.1"],
      wire: "http_version",
      encode: Number,
      decode: (version) => Number(version).toFixed(1),
    }),
    /** The `Host` header to send. */
    domainName: string({ ...CLEARABLE, wire: "domain_name" }),
  },
  validate: [
    (inputs): Objection => {
      const stray = !inputs.type.startsWith("HTTP") && HTTP_FIELDS.find((name) => inputs[name]);
      return stray && { path: stray, reason: "is only for the types HTTP and HTTPS" };
    },
    ({ domainName, httpVersion }) =>
      !!domainName && httpVersion !== "1.1" && { path: "domainName", reason: 'needs httpVersion "1.1"' },
  ],
  clearedFirst: "domainName",
  identity: ["poolId"],
  async vetReplacement({ client, inputs: { poolId, type } }) {
    const { protocol } = await fetchOne(client, routes.pools, poolId);
    if (typesUnfitFor(protocol).includes(type))
      throw new Error(`type cannot be ${type} for a pool with the protocol ${protocol}, so nothing was replaced.`);
  },
  importId: ["{id}", "{id}/{poolId}"],
  deriveInputs: (derived) =>
    withoutUsual(derived, { maxRetriesDown: 3, urlPath: "/", httpMethod: "GET", expectedCodes: "200" }),
});
