import { Hono } from "hono";
import { goStatusOf } from "../core/errorReplies";
import { HarnessError } from "../core/errors";
import type { Env } from "../core/request";
import { flagRoutes } from "./flags";
import { sdkKeyRoutes } from "./sdkKeys";
import { segmentRoutes } from "./segments";
import { targetRoutes } from "./targets";

/** An error's code is its status, as text. */
export const featureFlagRoutes = new Hono<Env>()
  .route("/features", flagRoutes)
  .route("/targets", targetRoutes)
  .route("/segments", segmentRoutes)
  .route("/apikey", sdkKeyRoutes)
  .onError((error) => {
    if (!(error instanceof HarnessError)) throw error;
    const status = goStatusOf(error);
    return Response.json({ code: String(status), message: error.message }, { status });
  });
