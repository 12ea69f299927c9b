import { lazyApp, TOKEN, type Service } from "../core/service";
import { errorResponse } from "./core/errorReplies";
import { HarnessError } from "./core/errors";
import { DEFAULT_ACCOUNT } from "./core/scope";

// The statuses are documented; the texts, and the code of a 429, are unconfirmed.
const REFUSALS = {
  unauthorized: new HarnessError("INVALID_TOKEN", "Token is not valid."),
  expired: new HarnessError("EXPIRED_TOKEN", "Token has expired."),
  throttled: new HarnessError("TOO_MANY_REQUESTS", "Too many requests. Try again later."),
  serverError: new HarnessError("UNKNOWN_ERROR", "Something went wrong on our end."),
};

/** Harness, in both generations. Every account id names an account of its own. */
export const harness: Service = {
  owns: (pathname) => pathname.startsWith("/gateway/"),
  environment: (url) => ({
    HARNESS_ENDPOINT: `${url}/gateway`,
    HARNESS_ACCOUNT_ID: DEFAULT_ACCOUNT,
    HARNESS_PLATFORM_API_KEY: TOKEN,
    HARNESS_API_KEY: TOKEN,
  }),
  credential: (request) => request.headers.get("x-api-key") ?? undefined,
  refuse: (reason, request) => errorResponse(REFUSALS[reason], request),
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  app: lazyApp(() => (require("./app") as typeof import("./app")).app),
};
