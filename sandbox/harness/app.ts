import { Hono } from "hono";
import { accessRoutes } from "./access/routes";
import { artifactRegistryRoutes } from "./artifactRegistry/routes";
import { chaosRoutes } from "./chaos/routes";
import { accountSetupRoutes } from "./account/routes";
import { repoRoutes } from "./code/repos";
import { connectorRoutes } from "./connectors/routes";
import { errorResponse } from "./core/errorReplies";
import { HarnessError } from "./core/errors";
import type { Env } from "./core/request";
import { defaultImageRoutes } from "./defaultImages";
import { dashboardRoutes } from "./dashboards";
import { databaseRoutes } from "./databases";
import { costRoutes } from "./cost/routes";
import { deploymentRoutes } from "./definitions/routes";
import { discoveryRoutes } from "./discovery/routes";
import { featureFlagRoutes } from "./featureFlags/routes";
import { fileStoreRoutes } from "./fileStore";
import { filterRoutes } from "./filters";
import { firstGenRoutes } from "./firstgen/routes";
import { freezeRoutes } from "./freezes/routes";
import { environmentLinkRoutes } from "./gitops/environmentLinks";
import { gitOpsRoutes } from "./gitops/routes";
import { gitxWebhookRoutes } from "./gitxWebhooks";
import { iacmRoutes, providerProtocolRoutes } from "./iacm/routes";
import { idpRoutes } from "./idp/routes";
import { moduleListRoutes } from "./moduleLists";
import { centralNotificationRoutes } from "./notifications/routes";
import { organizationRoutes } from "./organizations";
import { pipelineRoutes } from "./pipelines/routes";
import { policyManagementRoutes } from "./policies/routes";
import { projectRoutes } from "./projects";
import { reliabilityRoutes } from "./reliability/routes";
import { secretRoutes } from "./secrets/routes";
import { templateRoutes } from "./templates/routes";
import { variableRoutes } from "./variables";

export const app = new Hono<Env>()
  .basePath("/gateway")
  .route("/api", firstGenRoutes)
  .route("/cf/admin", featureFlagRoutes)
  .route("/chaos/manager/api", chaosRoutes)
  .route("/code/api/v1/repos", repoRoutes)
  .route("/dashboard", dashboardRoutes)
  .route("/cv/api", reliabilityRoutes)
  .route("/gitops/api", gitOpsRoutes)
  .route("/har/api", artifactRegistryRoutes)
  .route("/iacm/api", iacmRoutes)
  .route("/iacm/provider", providerProtocolRoutes)
  .route("/ng/api", deploymentRoutes)
  .route("/ng/api/connectors", connectorRoutes)
  .route("/ng/api/file-store", fileStoreRoutes)
  .route("/ng/api/freeze", freezeRoutes)
  .route("/ng/api/gitops/clusters", environmentLinkRoutes)
  .route("/ng/api/organizations", organizationRoutes)
  .route("/ng/api/projects", projectRoutes)
  .route("/ng/api/v2/secrets", secretRoutes)
  .route("/ng/api/variables", variableRoutes)
  .route("/pm/api/v1", policyManagementRoutes)
  .route("/servicediscovery/api/v1", discoveryRoutes)
  // Each of these serves paths under several prefixes.
  .route("/", accessRoutes)
  .route("/", accountSetupRoutes)
  .route("/", centralNotificationRoutes)
  .route("/", defaultImageRoutes)
  .route("/", databaseRoutes)
  .route("/", costRoutes)
  .route("/", filterRoutes)
  .route("/", gitxWebhookRoutes)
  .route("/", idpRoutes)
  .route("/", moduleListRoutes)
  .route("/", pipelineRoutes)
  .route("/", templateRoutes);

// Plain text, so that no client takes a route the sandbox lacks for a deleted object.
app.notFound((c) => c.text(`The sandbox's Harness has no route ${c.req.method} ${c.req.path}\n`, 404));
app.onError((error, c) =>
  errorResponse(error instanceof HarnessError ? error : new HarnessError("UNKNOWN_ERROR", error.message), c.req.raw),
);
