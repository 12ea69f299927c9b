import type { Store } from "./store";

/** The dummy credential. Any token that begins with it is accepted, so that a test can rotate one. */
export const TOKEN = "sandbox-token";

/** What a route sees as `c.env`. */
export interface Bindings {
  store: Store;
  /** Asked once as a slow operation starts: true when fault injection wants it to end in failure. */
  operationFails: () => boolean;
}

/** What a request is, for an API whose method and path do not say. */
export interface Call {
  operation: string;
  /** `lagging` is a read that may see things as they were before a write. */
  effect: "write" | "read" | "lagging";
}

/** One vendor's stand-in. The server checks the credential and injects faults before the routes see a request. */
export interface Service {
  /** Whether a request with this URL path and these headers is for this vendor. */
  owns(pathname: string, headers: Headers): boolean;
  identify?(request: Request): Promise<Call>;
  /** The vendor's own variables that point a client at the sandbox at `url`. */
  environment(url: string): Record<string, string>;
  /** The token that a request presents, if any. */
  credential(request: Request): string | undefined;
  /** The vendor's way of turning a request down. */
  refuse(reason: "unauthorized" | "expired" | "throttled" | "serverError", request: Request): Response;
  /** Reads that never lag a write, such as the status of the operation that the write started. */
  neverLags?(pathname: string): boolean;
  app: App;
}

/** A vendor's routes, such as a Hono app. They are given the whole path. */
export interface App {
  fetch(request: Request, bindings: Bindings): Response | Promise<Response>;
}

/** Routes that load at their first request: building them is most of the start-up, and most runs use one vendor. */
export function lazyApp(load: () => App): App {
  let app: App | undefined;
  return { fetch: (request, bindings) => (app ??= load()).fetch(request, bindings) };
}
