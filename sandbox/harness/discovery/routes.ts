// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/svcdiscovery/api/swagger.yaml
import { Hono } from "hono";
import { goStatusOf } from "../core/errorReplies";
import type { Env } from "../core/request";
import { agentRoutes } from "./agents";
import { settingRoutes } from "./settings";

/** Unconfirmed: the statuses. The spec names only 500, and Harness's own provider looks for a 404. */
export const discoveryRoutes = new Hono<Env>()
  .route("/agents", agentRoutes)
  .route("/", settingRoutes)
  .onError((error) => Response.json({ message: error.message }, { status: goStatusOf(error) }));
