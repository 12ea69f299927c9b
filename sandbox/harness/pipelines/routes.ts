import { Hono } from "hono";
import { success } from "../core/replies";
import { classicAccount, pathAddress, queryAddress, queryScope, readBody, v1Account, type Env } from "../core/request";
import { gitMetadata, gitQuery } from "../git/requests";
import { executionRoutes, executionsOf } from "./executions";
import { inputSetRoutes } from "./inputSets";
import { pipelines } from "./kind";
import { getPipeline, listPipelines } from "./reads";
import { triggerRoutes } from "./triggers";
import { createPipeline, importPipeline, movePipeline, pipelineStorage, updateBody, updatePipeline } from "./writes";

const BASE = "/v1/orgs/:org/projects/:project/pipelines";

// The Terraform provider sends a whole update to this route, and Harness reads past those keys.
const metadataBody = gitMetadata.extend(updateBody.partial().shape);

export const pipelineRoutes = new Hono<Env>()
  .get(BASE, listPipelines)
  .post(BASE, createPipeline)
  .get(`${BASE}/:pipeline`, getPipeline)
  .put(`${BASE}/:pipeline`, updatePipeline)
  .post(`${BASE}/:pipeline/import`, importPipeline)
  .post(`${BASE}/:pipeline/move-config`, movePipeline)
  .delete(`${BASE}/:pipeline`, (c) => {
    const account = v1Account(c);
    // A remote pipeline's file stays in Git. Unconfirmed: that a missing pipeline is answered as on a read.
    account.delete(pipelines, account.get(pipelines, pathAddress(c, "pipeline")));
    return c.body(null, 204);
  })
  .put(`${BASE}/:pipeline/git-metadata`, async (c) => {
    const git = await readBody(c, metadataBody);
    const account = v1Account(c);
    pipelineStorage(account).repoint(account.get(pipelines, pathAddress(c, "pipeline")), git);
    return c.json({ entity_identifier: c.req.param("pipeline") });
  })
  .put("/pipeline/api/pipelines/:pipeline/update-git-metadata", (c) => {
    const [account, address] = [classicAccount(c), queryAddress(c, "pipeline")];
    pipelineStorage(account).repoint(account.get(pipelines, address), gitQuery(c).metadata());
    return success(c, { identifier: address.identifier });
  })
  .post("/pipeline/api/pipelines/execution/summary", (c) => {
    const pipeline = { ...queryScope(c), identifier: c.req.query("pipelineIdentifier") ?? "" };
    const content = executionsOf(classicAccount(c), pipeline);
    return success(c, { content, totalElements: content.length, totalPages: Math.min(content.length, 1) });
  })
  .route("/pipeline/api", executionRoutes)
  .route("/v1/orgs/:org/projects/:project/input-sets", inputSetRoutes)
  .route("/pipeline/api/triggers", triggerRoutes);
