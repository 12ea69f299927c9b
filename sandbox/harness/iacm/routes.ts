import { Hono } from "hono";
import { goStatusOf, namedErrorResponse } from "../core/errorReplies";
import type { Env } from "../core/request";
import { defaultPipelineRoutes } from "./defaultPipelines";
import { inventoryRoutes } from "./inventories";
import { moduleRoutes } from "./modules";
import { playbookRoutes } from "./playbooks";
import { listAvailableVersions, providerRoutes } from "./providers";
import { signingKeyRoutes } from "./signingKeys";
import { variableSetRoutes } from "./variableSets";
import { workspaceRoutes } from "./workspaces";

const PROJECT = "/orgs/:org/projects/:project";

// Unconfirmed, as are the messages.
const ERROR_NAMES: Record<number, string> = { 400: "BadRequestError", 404: "NotFoundError", 409: "ConflictError" };

function errorReply(error: Error): Response {
  const status = goStatusOf(error);
  return namedErrorResponse(status, ERROR_NAMES[status] ?? "InternalServerError", error);
}

/** Infrastructure as Code Management, under `/iacm/api`. */
export const iacmRoutes = new Hono<Env>()
  .route("/variable-set", variableSetRoutes)
  .route("/orgs/:org/variable-set", variableSetRoutes)
  .route(`${PROJECT}/variable-set`, variableSetRoutes)
  .route(`${PROJECT}/settings/default-pipelines`, defaultPipelineRoutes)
  .route(PROJECT, workspaceRoutes)
  .route(`${PROJECT}/ansible/inventory`, inventoryRoutes)
  .route(`${PROJECT}/ansible/playbook`, playbookRoutes)
  .route("/modules", moduleRoutes)
  .route("/providers/keys", signingKeyRoutes)
  .route("/providers", providerRoutes)
  .onError(errorReply);

/** What Terraform itself asks of the provider registry, under `/iacm/provider`. */
export const providerProtocolRoutes = new Hono<Env>()
  .get("/account/:account/:type/versions", listAvailableVersions)
  .onError(errorReply);
