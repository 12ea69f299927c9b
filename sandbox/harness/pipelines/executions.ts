import { Hono } from "hono";
import type { Account } from "../core/account";
import type { Entity, Kind, Row } from "../core/kind";
import { success } from "../core/replies";
import { classicAccount, queryAddress, type Env } from "../core/request";
import type { Address } from "../core/scope";
import { pipelines } from "./kind";

/** The sandbox runs no step. A run of a pipeline with this tag ends in the tag's value: `sandbox-status:Failed`. */
const STATUS_TAG = "sandbox-status";

interface Execution extends Entity {
  pipelineIdentifier: string;
  endsAs: string;
  /** How many more reads show it as running. */
  runningFor: number;
}

const executions: Kind<Execution> = { name: "PlanExecution", missing: "ENTITY_NOT_FOUND" };

const summary = ({ identifier, entity: { pipelineIdentifier, endsAs, runningFor } }: Row<Execution>): object => ({
  planExecutionId: identifier,
  pipelineIdentifier,
  status: runningFor > 0 ? "Running" : endsAs,
});

export const executionsOf = (account: Account, pipeline: Address): object[] =>
  account
    .list(executions, pipeline)
    .filter(({ entity }) => !pipeline.identifier || entity.pipelineIdentifier === pipeline.identifier)
    .map(summary);

/** Under `/pipeline/api`. A run's inputs and branch are not checked. */
export const executionRoutes = new Hono<Env>()
  .post("/pipeline/execute/:identifier", (c) => {
    const account = classicAccount(c);
    const pipeline = account.get(pipelines, queryAddress(c));
    const uuid = `execution${account.tick()}`;
    const endsAs = pipeline.entity.tags[STATUS_TAG] || "Success";
    const entity = { identifier: uuid, name: uuid, tags: {}, pipelineIdentifier: pipeline.identifier };
    const address = { org: pipeline.org, project: pipeline.project, identifier: uuid };
    account.createAt(executions, address, { ...entity, endsAs, runningFor: 2 }, [], [pipeline]);
    return success(c, { planExecution: { uuid, status: "RUNNING" } });
  })
  .get("/pipelines/execution/v2/:identifier", (c) => {
    const row = classicAccount(c).get(executions, queryAddress(c));
    const reply = success(c, { pipelineExecutionSummary: summary(row), executionGraph: { nodeMap: {} } });
    if (row.entity.runningFor > 0) row.entity.runningFor--;
    return reply;
  });
