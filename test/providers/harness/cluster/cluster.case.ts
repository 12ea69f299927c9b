import type { LifecycleCase } from "../../../../testing";
import { CONFIG, ORCHESTRATOR, cluster, settings } from "./support";

export const orchestrator: LifecycleCase = {
  resource: ORCHESTRATOR,
  data: {
    examples: [{ ...cluster("shop"), region: "us-east-1" }],
    replaces: ["name", "clusterEndpoint", "k8sConnectorId", "region"],
    skip: { "lose a create": "only the reply names it, as Harness publishes no call that lists orchestrators" },
  },
};

export const config: LifecycleCase = {
  resource: CONFIG,
  async data(need) {
    const [first, second] = [await need(ORCHESTRATOR, cluster("first")), await need(ORCHESTRATOR, cluster("second"))];
    return {
      examples: [{ orchestratorId: first.id, disabled: true, ...settings }],
      replaces: ["orchestratorId"],
      changes: {
        orchestratorId: second.id,
        "replacementSchedule.windowDetails.startTime": "9:05",
        "replacementSchedule.windowDetails.endTime": "12:00",
      },
      skip: {
        "remove disabled": "its default is sent under the same name",
        vanish: "a delete leaves the settings as they are",
      },
    };
  },
};
