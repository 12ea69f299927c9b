import { Executions, hasEnded, hasFailed, type Execution } from "../../../clients/harness/executions";
import { poll, sleep, timeLeft } from "../../../operation";
import { boolean, integer, plainText, string, yaml } from "../../core";
import { projectScope } from "../shared/fields";
import { expectAddress } from "../shared/references";
import { PIPELINE } from "../shared/targets";
import { harness } from "../vendor";

/** These start the run, and a change starts another. */
const atStart = { writeOnly: true, replaceOnChange: true };
const local = "it only says how to wait for the run";

const inputs = {
  ...projectScope,
  /** The identifier of the pipeline to run. */
  pipelineId: string({ required: true, minLength: 1, replaceOnChange: true, references: PIPELINE }),
  /** For a pipeline in Git: the branch to take it from. */
  branch: string(atStart),
  /** The module that the run belongs to, such as `cd` or `ci`. */
  moduleType: string(atStart),
  /** The values of the pipeline's runtime inputs. */
  inputSetYaml: yaml(atStart),
  /** Whether the creation waits for the run to end, and fails if the run does. */
  waitForCompletion: boolean({ local }),
  /** The least time between two looks at the run. Unset, it grows to five seconds. */
  pollIntervalSeconds: integer({ local, min: 1 }),
};

const outputs = {
  /** The execution's id, which is the resource's too. */
  planExecutionId: string({ changesWith: [] }),
  /** The execution's status when it was last read, such as `Running` or `Success`. */
  status: string({ changesWith: "any" }),
  /** Once the run has ended: JSON with a list of outcomes for each step or stage, by its identifier. */
  outputs: string({ secret: true, changesWith: "any" }),
};

interface Run {
  status?: string;
  outputs?: string;
  pipelineId?: string;
}

const runOf = ({ status, outcomes, pipelineIdentifier }: Execution): Run => ({
  status,
  pipelineId: pipelineIdentifier,
  outputs: hasEnded(status) ? JSON.stringify(outcomes) : undefined,
});

/** One run of a pipeline, which starts when the resource is created. A delete leaves the run as it is. */
export const triggerPipeline = harness.resource({
  type: "platform.TriggerPipeline",
  inputs,
  outputs,
  holds: false,
  isSetting: true,
  idFrom: [],
  importId: "{orgId}/{projectId}/{id}",
  listing: { impossible: "a run is an event, and not a part of the account's set-up" },
  isBeyondRepair: (run: Run) => hasFailed(run.status),

  async read({ client, id, state }): Promise<Run | undefined> {
    expectAddress(state, "orgId", "projectId");
    const execution = await new Executions(client, state).find(id);
    // Harness forgets old runs. If this one left state for that, the next `up` would run the pipeline again.
    const remembered = state.status ? { status: state.status, outputs: state.outputs } : undefined;
    const run = execution ? runOf(execution) : remembered;
    return run && Object.assign(run, { planExecutionId: id, org: state.orgId, project: state.projectId });
  },
  create: ({ client, inputs: wanted }) =>
    new Executions(client, wanted).start({
      ...wanted,
      inputSetYaml: wanted.inputSetYaml && plainText(wanted.inputSetYaml),
    }),
  async complete({ client, id, inputs: wanted }) {
    if (!wanted.waitForCompletion) return;
    const { status, failure } = await poll("the pipeline's run to end", async () => {
      const execution = await new Executions(client, wanted).find(id);
      if (execution && hasEnded(execution.status)) return execution;
      await sleep(Math.min((wanted.pollIntervalSeconds ?? 0) * 1000, timeLeft() / 2));
      return undefined;
    });
    if (!hasFailed(status)) return;
    throw new Error(
      `the run ${id} ended as ${status}${failure ? `: ${failure}` : ""}. The next \`up\` starts another.`,
    );
  },
  delete: async () => undefined,
});
