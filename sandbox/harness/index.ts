import { lazyApp, TOKEN, type Service } from "../core/service";
import { errorResponse } from "./core/errorReplies";
import { HarnessError, STATUS_BY_CODE } from "./core/errors";
import { DEFAULT_ACCOUNT } from "./core/scope";
import { fmeReply } from "./fme/errors";

// The statuses are documented; the texts, and the code of a 429, are unconfirmed.
const REFUSALS = {
  unauthorized: new HarnessError("INVALID_TOKEN", "Token is not valid."),
  expired: new HarnessError("EXPIRED_TOKEN", "Token has expired."),
  throttled: new HarnessError("TOO_MANY_REQUESTS", "Too many requests. Try again later."),
  serverError: new HarnessError("UNKNOWN_ERROR", "Something went wrong on our end."),
};

/* eslint-disable @typescript-eslint/no-require-imports */
const gateway = lazyApp(() => (require("./app") as typeof import("./app")).app);
const fme = lazyApp(() => (require("./fme/app") as typeof import("./fme/app")).app);
/* eslint-enable @typescript-eslint/no-require-imports */

const isFme = (pathname: string): boolean => pathname.startsWith("/fme/");
const isForFme = (request: Request): boolean => isFme(new URL(request.url).pathname);

/** Harness, in both generations. Every account id names an account of its own. */
export const harness: Service = {
  owns: (pathname) => pathname.startsWith("/gateway/") || isFme(pathname),
  environment: (url) => ({
    HARNESS_ENDPOINT: `${url}/gateway`,
    FME_ADMIN_API_ENDPOINT: `${url}/fme`,
    HARNESS_ACCOUNT_ID: DEFAULT_ACCOUNT,
    HARNESS_PLATFORM_API_KEY: TOKEN,
    HARNESS_API_KEY: TOKEN,
  }),
  credential: (request) => request.headers.get("x-api-key") ?? undefined,
  refuse(reason, request) {
    const error = REFUSALS[reason];
    return isForFme(request) ? fmeReply(STATUS_BY_CODE[error.code], error.message) : errorResponse(error, request);
  },
  app: { fetch: (request, bindings) => (isForFme(request) ? fme : gateway).fetch(request, bindings) },
};
