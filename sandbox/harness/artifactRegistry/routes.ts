import { Hono } from "hono";
import { goStatusOf } from "../core/errorReplies";
import type { Env } from "../core/request";
import { lifecycleRuleRoutes } from "./lifecycleRules";
import { registryRoutes } from "./registries";

/** Harness Artifact Registry, under `/har/api`. Unconfirmed: that `/v3` has the same errors as `/v1`. */
export const artifactRegistryRoutes = new Hono<Env>()
  .route("/", registryRoutes)
  .route("/v3/lifecycle/rules", lifecycleRuleRoutes)
  .onError((error) => {
    const status = goStatusOf(error);
    return Response.json({ code: String(status), message: error.message }, { status });
  });
