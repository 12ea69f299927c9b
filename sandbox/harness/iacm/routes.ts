import { Hono } from "hono";
import { goStatusOf, namedErrorResponse } from "../core/errorReplies";
import type { Env } from "../core/request";
import { defaultPipelineRoutes } from "./defaultPipelines";
import { variableSetRoutes } from "./variableSets";
import { workspaceRoutes } from "./workspaces";

const PROJECT = "/orgs/:org/projects/:project";

// Unconfirmed, as are the messages.
const ERROR_NAMES: Record<number, string> = { 400: "BadRequestError", 404: "NotFoundError", 409: "ConflictError" };

/** Infrastructure as Code Management, under `/iacm/api`. */
export const iacmRoutes = new Hono<Env>()
  .route("/variable-set", variableSetRoutes)
  .route("/orgs/:org/variable-set", variableSetRoutes)
  .route(`${PROJECT}/variable-set`, variableSetRoutes)
  .route(`${PROJECT}/settings/default-pipelines`, defaultPipelineRoutes)
  .route(PROJECT, workspaceRoutes)
  .onError((error) => {
    const status = goStatusOf(error);
    return namedErrorResponse(status, ERROR_NAMES[status] ?? "InternalServerError", error);
  });
