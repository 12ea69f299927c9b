import { path } from "../http";
import type { HarnessClient } from "./client";
import { scopeQuery, type Scope } from "./collection";

export interface ExecutionRequest {
  pipelineId: string;
  branch?: string;
  moduleType?: string;
  inputSetYaml?: string;
}

export interface Execution {
  pipelineIdentifier?: string;
  status: string;
  failure?: string;
  /** The outcomes of each step or stage that has any, by its identifier. A loop runs one several times. */
  outcomes: Record<string, unknown[]>;
}

interface ExecutionDetail {
  pipelineExecutionSummary?: {
    pipelineIdentifier?: string;
    status?: string;
    executionErrorInfo?: { message?: string };
  };
  executionGraph?: { nodeMap?: Record<string, { identifier?: string; outcomes?: object | null }> } | null;
}

// https://github.com/harness/mcp-server/blob/59bfd120f9619cf1b232825a2286bfacc6d7ee0c/src/utils/poll-execution.ts
// `IgnoreFailed` is among the failures there, but it is how a pipeline ends that was told to go on after one.
const FAILED = ["Failed", "Errored", "Aborted", "AbortedByFreeze", "Expired", "ApprovalRejected"];
const ENDED = [...FAILED, "Success", "IgnoreFailed", "Skipped", "Suspended"];

export const hasFailed = (status = ""): boolean => FAILED.includes(status);
export const hasEnded = (status = ""): boolean => ENDED.includes(status);

/** The pipeline executions of one project. */
export class Executions {
  constructor(
    private readonly client: HarnessClient,
    private readonly scope: Scope,
  ) {}

  /** Gives the execution's id. */
  async start({ pipelineId, branch, moduleType, inputSetYaml }: ExecutionRequest): Promise<string> {
    const query = { ...scopeQuery(this.scope), branch: branch || undefined, moduleType: moduleType || undefined };
    const { data } = await this.client.classic.post<{ data?: { planExecution?: { uuid?: string } } }>(
      path`/pipeline/api/pipeline/execute/${pipelineId}`,
      inputSetYaml ?? "",
      { query, headers: { "content-type": "application/yaml" }, expect: "json" },
    );
    if (data?.planExecution?.uuid) return data.planExecution.uuid;
    throw new Error("Harness's reply names no execution. Look at the pipeline's executions before you run again.");
  }

  async find(id: string): Promise<Execution | undefined> {
    const reply = await this.client.classic.find<{ data?: ExecutionDetail }>(
      path`/pipeline/api/pipelines/execution/v2/${id}`,
      { query: { ...scopeQuery(this.scope), renderFullBottomGraph: true } },
    );
    if (reply === undefined) return undefined;
    const { pipelineIdentifier, status, executionErrorInfo } = reply.data?.pipelineExecutionSummary ?? {};
    if (!status) throw new Error("Harness's reply holds no execution. Check the endpoint.");
    return { pipelineIdentifier, status, failure: executionErrorInfo?.message, outcomes: outcomesIn(reply.data) };
  }
}

function outcomesIn(detail: ExecutionDetail | undefined): Execution["outcomes"] {
  const byIdentifier = new Map<string, unknown[]>();
  for (const { identifier, outcomes } of Object.values(detail?.executionGraph?.nodeMap ?? {})) {
    if (!identifier || Object.keys(outcomes ?? {}).length === 0) continue;
    byIdentifier.set(identifier, [...(byIdentifier.get(identifier) ?? []), outcomes]);
  }
  return Object.fromEntries(byIdentifier);
}
