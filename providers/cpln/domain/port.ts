import { boolean, integer, list, object, set, string } from "../../core";
import { linkTo } from "../fields/links";
import { actionFields, caseRule, matchFields } from "./route";
import { DEFAULT_PORT } from "./wire";

/**
 * The server takes these older names, and stores the newer.
 * https://github.com/controlplane-com/libs-go/blob/5ac72bb/pkg/schema/domain/validate.go (domainSpecRefine)
 */
const RENAMED_CIPHERS = new Map([
  ["TLS_RSA_WITH_AES_256_GCM_SHA384", "ECDHE-RSA-AES256-GCM-SHA384"],
  ["TLS_RSA_WITH_AES_128_GCM_SHA256", "ECDHE-RSA-AES128-GCM-SHA256"],
  ["TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256", "ECDHE-RSA-CHACHA20-POLY1305"],
  ["TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384", "ECDHE-RSA-AES256-GCM-SHA384"],
  ["TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", "ECDHE-RSA-AES128-GCM-SHA256"],
  ["TLS_CHACHA20_POLY1305_SHA256", "ECDHE-RSA-CHACHA20-POLY1305"],
  ["TLS_AES_256_GCM_SHA384", "AES256-GCM-SHA384"],
  ["TLS_AES_128_GCM_SHA256", "AES128-GCM-SHA256"],
]);

const certificate = object({
  /** A link to the secret that holds it in PEM form. */
  secretLink: string(linkTo("secret")),
});

const tls = object({
  /** The oldest version that a client may use. Unset, `TLSV1_2`. */
  minProtocolVersion: string({ oneOf: ["TLSV1_0", "TLSV1_1", "TLSV1_2", "TLSV1_3"] }),
  /** The ciphers that a client may use. Unset, eight current ones. */
  cipherSuites: set(string({ normalize: (suite) => RENAMED_CIPHERS.get(suite) ?? suite })),
  /** The authority against which clients' certificates are checked. */
  clientCertificate: certificate,
  /** The certificate to serve, in place of one that Control Plane obtains. */
  serverCertificate: certificate,
});

const origin = object(
  {
    /** An origin, or `*` for all. */
    exact: string(),
    /** An RE2 pattern that an origin must match. */
    regex: string(),
  },
  { exactlyOne: [["exact", "regex"]] },
);

// The server stores these in lower case.
// https://github.com/controlplane-com/libs-go/blob/5ac72bb/pkg/schema/domain/validate.go (LowerHeader)
const headerNames = set(string({ ignoreCase: true }));

const cors = object({
  /** The origins that may call. */
  allowOrigins: set(origin),
  /** The methods that they may use. */
  allowMethods: set(string()),
  /** The headers that they may send. */
  allowHeaders: headerNames,
  /** The headers that they may read. */
  exposeHeaders: headerNames,
  /** How long a browser may keep the answer to a preflight request. */
  maxAge: string({ pattern: [/^[\d.]+[hms]+$/, "be a duration such as 24h"], default: "24h" }),
  /** Whether they may send credentials. */
  allowCredentials: boolean({ default: false }),
});

const route = object(
  { ...matchFields, ...actionFields },
  {
    atMostOne: [
      ["prefix", "regex"],
      ["hostPrefix", "hostRegex"],
    ],
    validate: caseRule,
  },
);

export const port = object({
  /** The port's number. */
  number: integer({ min: 1, max: 65_535, default: DEFAULT_PORT }),
  /** What it speaks. Unset, `http2`. */
  protocol: string({ oneOf: ["http", "http2", "tcp"] }),
  /** Which other origins' pages may call it. */
  cors,
  /** Its TLS settings. Port 443 gets the usual ones, unless it speaks `tcp`. */
  tls,
  /**
   * Where requests go. The longest prefix wins, unless one has a `regex`: then they are tried in order. One with neither
   * has the prefix `/`. Routes that are not listed here, such as a `DomainRoute`'s, are left alone.
   */
  routes: list(route),
});
