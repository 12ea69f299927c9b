import { poll, pollUpTo } from "../../../operation";
import { ignoreErrors, path, type HttpClient, type Path } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity, Scope } from "../collection";
import { expectIdentified } from "../identified";
import { Catalog, type CatalogEntity } from "./catalog";

export const ENVIRONMENT_KIND = "environment";

const BASE = path`/v1/idp-environments`;

// Harness's own provider lets ten seconds pass before its first look, and counts only these states as an end.
// https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/platform/idp/resource_environment.go
const LOOKS_FOR_A_START = 12;
const ENDS = ["done", "failed", "aborted", "deleted", "replaced"];

interface Execution {
  id: string;
  progress?: { progress?: string };
  message?: string;
}

interface Plan {
  change?: { instances?: unknown[] | null } | null;
}

class ExecutionFailed extends Error {}

const progressOf = ({ progress }: Execution): string => progress?.progress ?? "";
const isRunning = (execution: Execution): boolean => !ENDS.includes(progressOf(execution));
const hasFailed = (execution: Execution): boolean => ["failed", "aborted"].includes(progressOf(execution));
const isAmong = (executions: readonly Execution[], { id }: Execution): boolean =>
  executions.some((one) => one.id === id);

/** One environment: a catalog entity, and the infrastructure that Harness's orchestrator runs pipelines for. */
export class PortalEnvironment {
  private readonly catalog: Catalog;
  private readonly orchestrator: HttpClient;
  private readonly path: Path;

  constructor(
    client: HarnessClient,
    scope: Scope,
    private readonly identifier: string,
  ) {
    this.catalog = new Catalog(client, scope);
    this.orchestrator = client.connect({
      // Its own errors name their class, and a gateway's do not.
      isNotFound: ({ status, body }) => status === 404 && typeof (Object(body) as Entity).name === "string",
      headers: { "Harness-Account": client.accountId },
    });
    this.path = path`${BASE}/${identifier}`;
  }

  find(): Promise<CatalogEntity | undefined> {
    return this.catalog.find(ENVIRONMENT_KIND, this.identifier);
  }

  /** Starts its first execution, and does not wait. */
  create(environment: Entity): Promise<unknown> {
    return this.catalog.http.post(BASE, environment, { query: this.catalog.query });
  }

  /** Waits for its first execution. One that is found failed, as by a later run, is started once more. */
  async provisioned(target_state: string): Promise<void> {
    const executions = await this.executions();
    if (executions.some(isRunning)) await this.finished(executions.filter(hasFailed));
    else if (executions.some(hasFailed)) await this.apply({ target_state });
  }

  /** Changes what is given, and waits for the execution that follows. An empty text changes nothing. */
  async apply(changes: Entity): Promise<void> {
    const before = await this.executions();
    const plan = await this.catalog.http.put<Plan | undefined>(this.path, changes, { query: this.catalog.query });
    const shown = plan?.change?.instances?.length ? await this.started(before) : undefined;
    // After a lost reply the second try has nothing left to change, though the first one's execution is under way.
    await this.finished(before.filter(hasFailed), shown);
  }

  /** Harness saves a change before it runs it. If the run fails, `yaml` is put back, or the change would count as done. */
  async applyOrRestore(changes: Entity, yaml: string): Promise<void> {
    try {
      await this.apply(changes);
    } catch (error) {
      if (error instanceof ExecutionFailed) await ignoreErrors(["rejected", "forbidden"], this.rewrite(yaml));
      throw error;
    }
  }

  /** Saves its entity's YAML, which runs nothing. */
  rewrite(yaml: string): Promise<unknown> {
    return this.catalog.update(ENVIRONMENT_KIND, this.identifier, yaml);
  }

  /** Tears down what it provisioned first, as Harness would otherwise lose track of that. */
  async delete(): Promise<void> {
    if (!(await this.find())) return;
    await this.apply({ target_state: "inactive" });
    await this.catalog.http.delete(this.path, { query: this.catalog.query });
  }

  /** The executions, once they have a new one. One that is over at once may never show. */
  private started(before: readonly Execution[]): Promise<Execution[] | undefined> {
    return pollUpTo(LOOKS_FOR_A_START, "the environment's pipelines to start", async () => {
      const now = await this.executions();
      return now.some((one) => !isAmong(before, one)) && now;
    });
  }

  private ended(): Promise<Execution[]> {
    return poll("the environment's pipelines to finish", async () => {
      const now = await this.executions();
      return !now.some(isRunning) && now;
    });
  }

  private async finished(failedBefore: readonly Execution[], shown?: Execution[]): Promise<void> {
    const executions = shown && !shown.some(isRunning) ? shown : await this.ended();
    const failed = executions.find((one) => hasFailed(one) && !isAmong(failedBefore, one));
    if (!failed) return;
    const reason = failed.message ? `: ${failed.message}` : "";
    throw new ExecutionFailed(
      `its execution ${failed.id} ended as ${progressOf(failed)}${reason}. Mend that, and run again.`,
    );
  }

  private async executions(): Promise<Execution[]> {
    const route = path`/po/api/infrastructures/${this.identifier}`;
    const found = await this.orchestrator.find<{ activeExecutions?: Execution[] | null }>(route, {
      query: this.catalog.query,
    });
    return expectIdentified(found)?.activeExecutions ?? [];
  }
}
