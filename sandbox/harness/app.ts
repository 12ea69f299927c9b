import { Hono } from "hono";
import { repoRoutes } from "./code/repos";
import { accessRoutes } from "./access/routes";
import { connectorRoutes } from "./connectors/routes";
import { errorResponse, HarnessError } from "./core/errors";
import type { Env } from "./core/request";
import { firstGenRoutes } from "./firstgen/routes";
import { iacmRoutes } from "./iacm/routes";
import { featureFlagRoutes } from "./featureFlags/routes";
import { environmentLinkRoutes } from "./gitops/environmentLinks";
import { gitOpsRoutes } from "./gitops/routes";
import { deliveryRoutes } from "./delivery";
import { organizationRoutes } from "./organizations";
import { pipelineRoutes } from "./pipelines/routes";
import { policyManagementRoutes } from "./policies/routes";
import { projectRoutes } from "./projects";
import { secretRoutes } from "./secrets/routes";

export const app = new Hono<Env>()
  .basePath("/gateway")
  .route("/api", firstGenRoutes)
  .route("/iacm/api", iacmRoutes)
  .route("/code/api/v1/repos", repoRoutes)
  .route("/ng/api/organizations", organizationRoutes)
  .route("/ng/api/projects", projectRoutes)
  .route("/ng/api/v2/secrets", secretRoutes)
  .route("/ng/api/connectors", connectorRoutes)
  .route("/", accessRoutes)
  .route("/pm/api/v1", policyManagementRoutes)
  .route("/gitops/api", gitOpsRoutes)
  .route("/", deliveryRoutes)
  .route("/ng/api/gitops/clusters", environmentLinkRoutes)
  .route("/cf/admin", featureFlagRoutes)
  .route("/", pipelineRoutes);

// Plain text, so that no client takes a route the sandbox lacks for a deleted object.
app.notFound((c) => c.text(`The sandbox's Harness has no route ${c.req.method} ${c.req.path}\n`, 404));
app.onError((error, c) =>
  errorResponse(error instanceof HarnessError ? error : new HarnessError("UNKNOWN_ERROR", error.message), c.req.raw),
);
