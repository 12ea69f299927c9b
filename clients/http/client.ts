import type { TlsOptions } from "./agents";
import { Upload, bodyAsData, encodeBody } from "./body";
import { ApiError, ignoreErrors, isFailure } from "./errors";
import { CancelledError, TimeoutError } from "../../operation/errors";
import { announcing, log } from "../../operation/log";
import { currentOperation, redact, timeLeft, whyReadOnly, withOperation } from "../../operation/context";
import type {} from "./interceptor";
import { Pacer, retryAfterMs } from "./pacer";
import { queryString, type Path, type Query } from "./path";
import {
  bodyAsExpected,
  judgeReply,
  judgeSilence,
  parseReply,
  type Dialect,
  type Expected,
  type Reply,
  type Verdict,
} from "./reply";
import { retrying } from "./retry";
import { debugMode, sandboxUrl } from "../../operation/switches";
import { transmit } from "./transport";

const REQUEST_TIMEOUT_MS = 90_000;
const MAX_QUOTED_CHARACTERS = 1_000;

type Headers = Record<string, string>;

export interface HttpClientOptions extends Dialect {
  baseUrl: string;
  /** Who the calls are made for. Clients of one account share its pacing. Default: `baseUrl`. */
  account?: string;
  /** Headers that carry credentials. Their values are kept out of errors, logs and fixtures. */
  credentials?: Headers | (() => Headers | Promise<Headers>);
  /** Called once when a request is refused as unauthorized. The request is then sent again. */
  renewCredentials?: (refused: Headers) => void | Promise<void>;
  /** Gives the headers that sign a request, for each try. It must hand any secret among them to the operation. */
  sign?: (request: { method: string; url: URL; headers: Headers; body: string | undefined }) => Promise<Headers>;
  tls?: TlsOptions;
  /** Sent with every request. */
  headers?: Headers;
  /** Sent with every request. */
  query?: Query;
  requestsPerMinute?: number;
  /** The most times to send a failed request again. Default: as many as fit in about two minutes. */
  maxRetries?: number;
  /** Reports each request, as `PULUMI_DIRECT_DEBUG` does. */
  debug?: boolean;
  /** The time one try may take. Default: 90 seconds. An upload has all the time that is left. */
  requestTimeoutMs?: number;
}

export interface RequestOptions {
  query?: Query;
  headers?: Headers;
  /** Sending it twice does no harm, so it is retried when its outcome is unknown. Default: all but POST and PATCH. */
  idempotent?: boolean;
  /** Whether it changes nothing, where its method says otherwise. */
  readsOnly?: boolean;
  /** Default: `json` for a read, `jsonOrNothing` for a write. */
  expect?: Expected;
}

export interface Request extends RequestOptions {
  method: "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE" | "OPTIONS";
  /** A path under the base URL, or a link that the server gave, which must stay on the same host. */
  path: Path | { link: string };
  /** Sent as JSON. A `FormData` is sent as a form, and a string as it is when `headers` names a content type. */
  body?: unknown;
}

/** A JSON API on one host, with retries, pacing and errors that are safe to show. */
export class HttpClient {
  private readonly base: URL;
  private readonly pacer: Pacer;

  constructor(private readonly options: HttpClientOptions) {
    const base = URL.parse(options.baseUrl.trim());
    if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password || base.search || base.hash) {
      throw new Error("the endpoint must be an http or https URL with no credentials, query or fragment");
    }
    this.base = base;
    this.pacer = Pacer.for(options.account ?? base.href);
  }

  async get<T>(path: Request["path"], options?: RequestOptions): Promise<T> {
    return (await this.send<T>({ method: "GET", path, ...options })).body;
  }

  /** As `get`, but gives `undefined` when the API says that there is no such object. */
  find<T>(path: Request["path"], options?: RequestOptions): Promise<T | undefined> {
    return ignoreErrors("notFound", this.get<T>(path, options));
  }

  async post<T>(path: Path, body?: unknown, options?: RequestOptions): Promise<T> {
    return (await this.send<T>({ method: "POST", path, body, ...options })).body;
  }

  async put<T>(path: Path, body?: unknown, options?: RequestOptions): Promise<T> {
    return (await this.send<T>({ method: "PUT", path, body, ...options })).body;
  }

  async patch<T>(path: Path, body?: unknown, options?: RequestOptions): Promise<T> {
    return (await this.send<T>({ method: "PATCH", path, body, ...options })).body;
  }

  async delete<T>(path: Path, options?: RequestOptions): Promise<T> {
    return (await this.send<T>({ method: "DELETE", path, ...options })).body;
  }

  /** Sends a request, again if that is safe, and gives the whole reply. Any failure is thrown as an `ApiError`. */
  send<T>(request: Request): Promise<Reply<T>> {
    return withOperation({}, async () => {
      const call = this.prepare(request);
      const idempotent = request.idempotent ?? (!call.writes || !["POST", "PATCH"].includes(request.method));
      let waitingFor = `a reply to ${call.description}`;
      let mayHaveApplied = false;
      let renewed = false;
      const attempt = async (): Promise<Reply> => {
        try {
          return await this.attempt(call);
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          error.mayHaveApplied = mayHaveApplied ||= error.mayHaveApplied;
          waitingFor = `another try, as ${error.message}`;
          if (error.kind !== "unauthorized" || !this.options.renewCredentials || renewed) throw error;
          renewed = true;
          await this.options.renewCredentials(call.credentials ?? {});
          return attempt();
        }
      };
      const worthRetrying = (error: ApiError): boolean =>
        isFailure(error, "throttled", "busy") || (idempotent && error.kind === "unavailable");
      return (await announcing(
        () => waitingFor,
        () => retrying(attempt, worthRetrying, this.options.maxRetries),
      )) as Reply<T>;
    });
  }

  private prepare(request: Request): Call {
    const url = this.urlOf(request);
    const description = `${request.method} ${url.pathname}`;
    const writes = !(request.readsOnly ?? ["GET", "HEAD", "OPTIONS"].includes(request.method));
    const refusal = whyReadOnly();
    if (writes && refusal) throw new Error(`${description} was not sent: it is a write, and ${refusal}`);
    const sandbox = sandboxUrl();
    if (sandbox && url.origin !== sandbox) {
      throw new Error(
        `${description} was not sent: PULUMI_DIRECT_SANDBOX is set, and ${url.origin} is not the sandbox`,
      );
    }
    return { ...request, url, description, writes };
  }

  private urlOf({ path, query }: Request): URL {
    const url = new URL("link" in path ? path.link : this.base.href.replace(/\/+$/, "") + path.toString(), this.base);
    if (url.origin !== this.base.origin || url.username || url.password) {
      throw new Error(`a link to ${url.origin} was not followed: credentials go to ${this.base.origin} only`);
    }
    const added = Object.entries({ ...this.options.query, ...query }).filter(([key]) => !url.searchParams.has(key));
    url.search = [url.search.slice(1), queryString(Object.fromEntries(added))].filter(Boolean).join("&");
    return url;
  }

  private async attempt(call: Call): Promise<Reply> {
    if (currentOperation().signal?.aborted) throw new CancelledError();
    if (!(await this.pacer.turn(this.options.requestsPerMinute))) {
      throw new TimeoutError(`the account's rate limit to allow ${call.description}`);
    }
    if (timeLeft() <= 0) throw new TimeoutError(`the chance to send ${call.description}`);
    const { method, url, body, writes } = call;
    const { sign, tls, requestTimeoutMs = REQUEST_TIMEOUT_MS } = this.options;
    const given = await this.headersOf(call);
    const encoded = encodeBody(body, given["content-type"] !== undefined);
    const usualType = body instanceof Upload ? "application/octet-stream" : "application/json";
    const headers = body === undefined ? given : { "content-type": usualType, ...given };
    const signature = await sign?.({ method, url, headers, body: typeof encoded === "string" ? encoded : undefined });
    const started = Date.now();
    const outgoing = {
      method,
      url,
      headers: { ...headers, ...signature },
      body: encoded,
      tls,
      timeoutMs: Math.ceil(Math.max(Math.min(body instanceof Upload ? Infinity : requestTimeoutMs, timeLeft()), 1)),
    };
    const incoming = await (currentOperation().intercept?.({ ...outgoing, writes }, transmit) ?? transmit(outgoing));
    if (debugMode() || this.options.debug) {
      const outcome = "status" in incoming ? incoming.status : incoming.code;
      log.debug(`${method} ${url.href} -> ${outcome} (${Date.now() - started} ms)`);
    }
    if ("reason" in incoming) throw failureOf(call, judgeSilence(incoming));

    const expected = call.expect ?? (writes || method === "HEAD" ? "jsonOrNothing" : "json");
    const reply = parseReply(incoming, expected);
    const verdict = judgeReply(reply, expected, this.options, currentOperation().advice);
    for (const observe of currentOperation().observers) {
      call.bodyAsData ??= await bodyAsData(body);
      observe({ method, url: url.href, headers: call.headers, body: call.bodyAsData, writes, reply });
    }
    // Azure DevOps sends `Retry-After` with a 200 too. That call succeeded, so only the later ones wait.
    // https://learn.microsoft.com/en-us/azure/devops/integrate/concepts/rate-limits#best-practices
    const pause = retryAfterMs(reply.headers["retry-after"]);
    if (verdict?.kind === "throttled") this.pacer.throttled(pause);
    else this.pacer.answered(pause);
    if (verdict) throw failureOf(call, verdict, reply.status);
    return { ...reply, body: bodyAsExpected(reply, incoming, expected) };
  }

  private async headersOf(call: Call): Promise<Headers> {
    const { credentials = {} } = this.options;
    const secret = (call.credentials = typeof credentials === "function" ? await credentials() : credentials);
    // A server may quote the token without its scheme.
    redact(Object.values(secret).map((value) => value.replace(/^\w+ +/, "")));
    const all = { accept: "application/json", "user-agent": "pulumi-direct", ...this.options.headers, ...call.headers };
    const entries = Object.entries({ ...all, ...secret }).map(([name, value]) => {
      if (/[^\t\x20-\x7e]/.test(value.trim())) {
        throw new Error(`the value for the ${name} header holds a line break or another character it cannot carry`);
      }
      return [name.toLowerCase(), value.trim()];
    });
    return Object.fromEntries(entries) as Headers;
  }
}

interface Call extends Request {
  url: URL;
  description: string;
  writes: boolean;
  /** What the latest try was sent with. */
  credentials?: Headers;
  /** What observers are shown. A form is read for it once, however many there are. */
  bodyAsData?: unknown;
}

function failureOf(call: Call, verdict: Verdict, status?: number): ApiError {
  const { secrets } = currentOperation();
  const outcome = status === undefined ? `got no reply from ${call.url.origin}` : `returned ${status}`;
  // Masked before it is cut, or half a secret could get through.
  const quoted = secrets.mask(String(verdict.message ?? "")).slice(0, MAX_QUOTED_CHARACTERS);
  const message = [
    `${call.description} ${outcome}`,
    quoted && `: ${quoted.trim().replace(/\.$/, "")}`,
    verdict.requestId && ` (request ${verdict.requestId})`,
    verdict.advice ? `. ${verdict.advice}` : ".",
  ];
  const mayHaveApplied = call.writes && (verdict.kind === "unavailable" || verdict.code === "TOO_LARGE");
  const error = new ApiError(secrets.mask(message.filter(Boolean).join("")), { ...verdict, status, mayHaveApplied });
  if (mayHaveApplied && (status === 504 || status === 408 || verdict.code === "ETIMEDOUT"))
    error.timedOutAt = Date.now();
  return error;
}
