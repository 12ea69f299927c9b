import type { LifecycleCase } from "../../../../testing";
import { needScopes, PIPELINE, SHOP } from "../support";
import { pipeline } from "./support";

export const timeSleep: LifecycleCase = {
  resource: "harness:TimeSleep",
  data: {
    examples: [{ createDuration: "1ms", destroyDuration: "0.002s", triggers: { release: "1" } }],
    replaces: ["triggers"],
    changes: { createDuration: "2ms", destroyDuration: "1ms" },
    skip: { vanish: "it is only in state" },
  },
};

export const triggerPipeline: LifecycleCase = {
  resource: "harness/platform:TriggerPipeline",
  async data(need) {
    await needScopes(need);
    for (const other of [{}, { identifier: "deploy2" }, { orgId: "acme2" }, { projectId: "shop2" }]) {
      await need(PIPELINE, pipeline(other));
    }
    return {
      examples: [
        {
          ...SHOP,
          pipelineId: "deploy",
          branch: "main",
          moduleType: "cd",
          inputSetYaml: "pipeline:\n  identifier: deploy\n",
          waitForCompletion: false,
          pollIntervalSeconds: 1,
        },
      ],
      replaces: ["orgId", "projectId", "pipelineId", "branch", "moduleType", "inputSetYaml"],
      changes: { inputSetYaml: "pipeline:\n  identifier: deploy\n  variables: []\n" },
      skip: {
        vanish: "a run cannot be deleted, and one that Harness forgets must not be started again",
        "lose a create": "only its reply tells which run a start made, and a second start would run the pipeline twice",
      },
    };
  },
};
