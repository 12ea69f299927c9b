import { Hono } from "hono";
import { HarnessError } from "../core/errors";
import type { Env } from "../core/request";
import { environmentRoutes } from "./environments";
import { FmeError, fmeReply } from "./errors";
import { flagRoutes } from "./flags";
import { flagSetRoutes } from "./flagSets";
import { segmentRoutes } from "./segments";
import { trafficTypeRoutes } from "./trafficTypes";
import { workspaceRoutes } from "./workspaces";

const api = new Hono<Env>()
  .route("/v2", environmentRoutes)
  .route("/v2", flagRoutes)
  .route("/v2", segmentRoutes)
  .route("/v2", trafficTypeRoutes)
  .route("/v2", workspaceRoutes)
  .route("/v3", flagSetRoutes);

/**
 * FME's admin API. The real one tells the account by the key. Here all accounts have one key, so any but the default
 * account is named in the base URL.
 */
export const app = new Hono<Env>().route("/fme/internal/api", api).route("/fme/accounts/:account/internal/api", api);

// Plain text, so that no client takes a route the sandbox lacks for a deleted object.
app.notFound((c) => c.text(`The sandbox's FME has no route ${c.req.method} ${c.req.path}\n`, 404));
app.onError((error) =>
  fmeReply(error instanceof FmeError ? error.status : error instanceof HarnessError ? 400 : 500, error.message),
);
