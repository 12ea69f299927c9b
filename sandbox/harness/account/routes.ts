import { Hono } from "hono";
import type { Env } from "../core/request";
import { ipAllowlistRoutes } from "./ipAllowlist";
import { providerRoutes } from "./providers";
import { settingRoutes } from "./settings";

export const accountSetupRoutes = new Hono<Env>()
  .route("/", ipAllowlistRoutes)
  .route("/ng/api/provider", providerRoutes)
  .route("/ng/api/settings", settingRoutes);
