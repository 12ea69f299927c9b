import { Hono } from "hono";
import { HarnessError, type ErrorCode } from "../core/errors";
import type { Env } from "../core/request";
import { agentRoutes } from "./agents";
import { applicationRoutes } from "./applications";
import { applicationSetRoutes } from "./applicationSets";
import { appProjectRoutes } from "./appProjects";
import { certificateRoutes } from "./certificates";
import { clusterRoutes } from "./clusters";
import { filterRoutes } from "./filters";
import { gnupgKeyRoutes } from "./gnupgKeys";
import { listRoutes } from "./lists";
import { mappingRoutes } from "./mappings";
import { repoCredRoutes, repositoryRoutes } from "./repositories";

/** The gRPC code of a failure, and the status that goes with it. Anything else is an invalid argument. */
const CODES: Partial<Record<ErrorCode, [code: number, status: 400 | 404 | 409]>> = {
  ENTITY_NOT_FOUND: [5, 404],
  RESOURCE_NOT_FOUND_EXCEPTION: [5, 404],
  DUPLICATE_FIELD: [6, 409],
  ENTITY_REFERENCE_EXCEPTION: [9, 400],
  OPTIMISTIC_LOCKING_EXCEPTION: [10, 409],
};

export const gitOpsRoutes = new Hono<Env>()
  .route("/v1", listRoutes)
  .route("/v1/agents", agentRoutes)
  .route("/v1/agents/:agent/clusters", clusterRoutes)
  .route("/v1/agents/:agent/repositories", repositoryRoutes)
  .route("/v1/agents/:agent/repocreds", repoCredRoutes)
  .route("/v1/agents/:agent/applications", applicationRoutes)
  .route("/v1/agents/:agent/projects", appProjectRoutes)
  .route("/v1/agents/:agent/gpgkeys", gnupgKeyRoutes)
  .route("/v1/agents/:agent/certificates", certificateRoutes)
  .route("/v1/applicationset", applicationSetRoutes)
  .route("/filters", filterRoutes)
  .route("/v2/agents/:agent", mappingRoutes)
  .onError((error, c) => {
    if (!(error instanceof HarnessError)) throw error;
    const [code, status] = CODES[error.code] ?? [3, 400];
    return c.json({ error: error.message, code, message: error.message, details: [] }, status);
  });
