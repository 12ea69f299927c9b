import { Hono } from "hono";
import { namedErrorResponse } from "../core/errorReplies";
import { HarnessError } from "../core/errors";
import type { Env } from "../core/request";
import { policyRoutes } from "./policies";
import { policySetRoutes } from "./policySets";

/** The policy service has an envelope of its own, and no status for a duplicate. */
export const policyManagementRoutes = new Hono<Env>()
  .route("/policies", policyRoutes)
  .route("/policysets", policySetRoutes)
  .onError((error) => {
    if (!(error instanceof HarnessError)) throw error;
    const isMissing = error.code === "ENTITY_NOT_FOUND";
    return namedErrorResponse(isMissing ? 404 : 400, isMissing ? "NotFound" : "BadRequest", error);
  });
