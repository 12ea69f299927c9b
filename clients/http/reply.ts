import type { ApiErrorFacts, Failure, FailureKind } from "./errors";
import { MAX_NESTING, nestsTooDeep } from "./limits";
import type { Incoming, NoReply } from "./transport";

export interface Reply<Body = unknown> {
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  /** The parsed JSON; the text when it is not JSON; `undefined` when there is none. */
  body: Body;
  format: "json" | "html" | "text" | "empty" | "bytes";
}

/** How one API reports failures. */
export interface Dialect {
  /** Whether this is the API's own "no such object". Default: a 404. An HTML page never is. */
  isNotFound?(reply: Reply): boolean;
  /** Whether an HTML page is the API's own, for one that answers so. It is then judged as any other reply. */
  isOwnPage?(reply: Reply): boolean;
  /**
   * Reads the API's error envelope. It sees every reply: giving a `kind` overrides what the status would mean, and
   * turns a 2xx into a failure.
   */
  explain?(reply: Reply): Partial<Failure> | undefined;
}

/** What a successful reply must hold. `bytes` may be anything, and are given in base64. */
export type Expected = "json" | "jsonOrNothing" | "text" | "bytes";

export type Verdict = Failure & Pick<ApiErrorFacts, "suspectSettings">;

const KIND_OF_STATUS: Record<number, FailureKind> = {
  401: "unauthorized",
  403: "forbidden",
  408: "unavailable",
  409: "duplicate",
  412: "stale",
  429: "throttled",
  501: "rejected",
};

const ADVICE: Partial<Record<FailureKind, string>> = {
  notFound: "Check the ids it refers to.",
  duplicate: "Choose another name.",
  stale: "Something else is changing this object; run again.",
  unauthorized: "The credential was refused: check that it is valid and has not expired.",
  forbidden: "Check that the credential has permission to do this.",
  rejected: "Correct what the server objects to and run again.",
  throttled: "The account is being throttled: run again later.",
  busy: "Run again in a little while.",
  unavailable: "Check the service's status and run again.",
};

const CHECK_ENDPOINT = "Check the endpoint's URL and any proxy on the way.";
const CHECK_PROXY = "Check the proxy's credentials and rules, or name the host in NO_PROXY.";

// Azure DevOps can begin its JSON with a byte-order mark, which `TextDecoder` drops.
// https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/vendor/github.com/microsoft/azure-devops-go-api/azuredevops/v7/client.go#L375
const textOf = (bytes: Buffer): string => new TextDecoder().decode(bytes);

export function parseReply({ status, headers, bytes }: Incoming, expected: Expected): Reply {
  // A file is not looked into, as it may read like an error. Only a proxy's page must still be told from it.
  if (expected === "bytes" && status < 300 && !/html/i.test(headers["content-type"] ?? "")) {
    return { status, headers, body: bytes.toString("base64"), format: "bytes" };
  }
  const text = textOf(bytes);
  if (text.trim() === "") return { status, headers, body: undefined, format: "empty" };
  try {
    return { status, headers, body: JSON.parse(text), format: "json" };
  } catch {
    const html = /html/i.test(headers["content-type"] ?? "") || /^\s*<(!doctype html|html)/i.test(text);
    return { status, headers, body: text, format: html ? "html" : "text" };
  }
}

/** The body of a reply that was judged good, in the form that was asked for, whatever it looked like. */
export function bodyAsExpected({ format, body }: Reply, { bytes }: Incoming, expected: Expected): unknown {
  if (expected === "bytes") return format === "bytes" ? body : bytes.toString("base64");
  return expected === "text" && (format === "json" || format === "empty") ? textOf(bytes) : body;
}

/** What is wrong with a reply, if anything is. */
export function judgeReply(
  reply: Reply,
  expected: Expected,
  dialect: Dialect,
  advice: typeof ADVICE = {},
): Verdict | undefined {
  if (reply.format === "bytes") return undefined;
  if (reply.format === "html" && dialect.isOwnPage?.(reply)) {
    const words = String(reply.body).replace(/(\s*<[^<>]*>)+\s*/g, " ");
    return judgeReply(
      { ...reply, format: "text", body: words },
      expected === "json" ? expected : "text",
      dialect,
      advice,
    );
  }
  if (nestsTooDeep(reply.body)) {
    return { kind: "rejected", message: `the reply nests deeper than ${MAX_NESTING} levels`, advice: CHECK_ENDPOINT };
  }
  const explained = Object.entries(dialect.explain?.(reply) ?? {}).filter(([, value]) => value !== undefined);
  const own: Partial<Failure> = Object.fromEntries(explained);
  const notFound = reply.format !== "html" && (dialect.isNotFound?.(reply) ?? reply.status === 404);
  const kind = notFound ? "notFound" : own.kind;
  const general = kind ? { kind } : byStatus(reply, expected);
  if (!general) return undefined;
  return {
    message: reply.status >= 400 ? serverText(reply) : undefined,
    requestId: reply.headers["x-request-id"],
    advice: advice[general.kind] ?? ADVICE[general.kind],
    ...general,
    ...own,
    kind: general.kind,
  };
}

function byStatus({ status, format, body, headers }: Reply, expected: Expected): Verdict | undefined {
  if (status >= 300 && status < 400) {
    const target = URL.parse(headers.location ?? "")?.origin ?? "another path";
    return { kind: "rejected", message: `a redirect to ${target}, which is not followed`, advice: CHECK_ENDPOINT };
  }
  if (status === 407) return { kind: "rejected", message: "the proxy in HTTP_PROXY refused it", advice: CHECK_PROXY };
  // Someone other than the API is answering. The body is not quoted: a reply that was cut short may hold secrets.
  const garbled = (message: string): Verdict => ({
    kind: "unavailable",
    message,
    advice: CHECK_ENDPOINT,
    suspectSettings: true,
  });
  if (status >= 500) return { kind: KIND_OF_STATUS[status] ?? "unavailable" };
  if (format === "html" && ![401, 403, 429].includes(status)) return garbled("an HTML page, not the API's reply");
  if (status >= 400) return { kind: KIND_OF_STATUS[status] ?? "rejected" };
  if (format === "text" && expected !== "text") return garbled("a reply that is not JSON");
  if ((body === undefined || body === null) && expected === "json") return garbled("an empty reply");
  return undefined;
}

function serverText({ body, format }: Reply): string | undefined {
  if (format === "html") return "an HTML page";
  if (format !== "json") return body as string | undefined;
  const { message, error } = Object(body) as Record<string, unknown>;
  return [message, error].find((text) => typeof text === "string") ?? JSON.stringify(body);
}

/** What it means that no reply came. */
export function judgeSilence({ code, reason }: NoReply): Verdict {
  const verdict = { message: reason, code, advice: "Check the network and run again." };
  if (["ECONNREFUSED", "ENOTFOUND"].includes(code)) {
    return { ...verdict, kind: "busy", advice: CHECK_ENDPOINT, suspectSettings: true };
  }
  if (code === "EPROXY") return { ...verdict, kind: "rejected", advice: CHECK_PROXY };
  if (code === "EAI_AGAIN") return { ...verdict, kind: "busy" };
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    return {
      ...verdict,
      kind: "rejected",
      advice: "For a private CA, set SSL_CERT_FILE, SSL_CERT_DIR or NODE_EXTRA_CA_CERTS.",
    };
  }
  if (["TOO_LARGE", "EPROTO", "EPERM", "EACCES"].includes(code)) {
    return { ...verdict, kind: "rejected", advice: CHECK_ENDPOINT };
  }
  return { ...verdict, kind: "unavailable" };
}
