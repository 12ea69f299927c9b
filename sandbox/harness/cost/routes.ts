import { Hono } from "hono";
import { expectSame } from "../core/errors";
import { requiredQuery, type Env } from "../core/request";
import { alertRoutes } from "./alerts";
import { assetGovernanceRoutes } from "./assetGovernance";
import { refusal } from "./envelope";
import { loadBalancerRoutes } from "./loadBalancers";
import { orchestratorRoutes } from "./orchestrators";
import { ruleRoutes } from "./rules";
import { scheduleRoutes } from "./schedules";

const lightwingRoutes = new Hono<Env>()
  .use((c, next) => {
    expectSame("the account in the path", requiredQuery(c, "accountIdentifier"), c.req.param("account"));
    return next();
  })
  .route("/alerts", alertRoutes)
  .route("/autostopping/loadbalancers", loadBalancerRoutes)
  .route("/autostopping", ruleRoutes)
  .route("/clusters/orchestrator", orchestratorRoutes)
  .route("/schedules", scheduleRoutes)
  .onError(refusal);

/** Cloud Cost Management. */
export const costRoutes = new Hono<Env>()
  .route("/ccm/api/governance", assetGovernanceRoutes)
  .route("/lw/api/accounts/:account", lightwingRoutes);
