import { Hono } from "hono";
import type { Env } from "../core/request";
import { budgetResetRoutes } from "./budgetResets";
import { monitoredServiceRoutes } from "./monitoredServices";
import { notificationRuleRoutes } from "./notificationRules";
import { sloRoutes } from "./slos";

/** Service Reliability Management, under `/cv/api`. */
export const reliabilityRoutes = new Hono<Env>()
  .route("/monitored-service", monitoredServiceRoutes)
  .route("/notification-rule", notificationRuleRoutes)
  .route("/slo", budgetResetRoutes)
  .route("/account/:account/org/:org/project/:project/slo/v2", sloRoutes);
