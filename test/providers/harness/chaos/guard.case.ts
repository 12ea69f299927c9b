import type { LifecycleCase } from "../../../../testing";
import { SHOP, needScopes } from "../support";
import { PROJECTS, chaos, described, faultSpec, window } from "./support";

const conditionCase = (type: string, more: object): LifecycleCase => ({
  resource: chaos(type),
  async data(need) {
    await needScopes(need);
    const infraSpec = { operator: "NOT_EQUAL_TO", infraIds: ["live/cluster"] };
    const workload = {
      namespace: "shop",
      kind: "deployment",
      label: "app=web",
      services: ["web"],
      applicationMapId: "map",
    };
    const k8sSpec = {
      infraSpec,
      applicationSpec: { operator: "EQUAL_TO", workloads: [{ ...workload, ...more }] },
      chaosServiceAccountSpec: { operator: "EQUAL_TO", serviceAccounts: ["runner"] },
    };
    return {
      examples: [
        { ...SHOP, ...described("Pods"), infraType: "KubernetesV2", faultSpec, k8sSpec },
        { ...SHOP, name: "Machines", infraType: "Linux", faultSpec, machineSpec: { infraSpec } },
      ],
      replaces: ["orgId", "projectId", "infraType"],
    };
  },
});

export const condition = conditionCase("SecurityGovernanceCondition", {});
export const conditionV3 = conditionCase("SecurityGovernanceConditionV3", { namespaceLabels: { tier: "live" } });

const ruleCase = (type: string): LifecycleCase => ({
  resource: chaos(type),
  async data(need) {
    await needScopes(need);
    const needCondition = async (scope: object) =>
      (await need(chaos("SecurityGovernanceConditionV3"), { ...scope, infraType: "Linux", faultSpec })).id;
    const ids = [];
    for (const scope of [...PROJECTS, SHOP]) ids.push(await needCondition(scope));
    const movedTo = (at: number) => (example) => ({ ...example, ...PROJECTS[at], conditionIds: [ids[at]] });
    const timeWindows = [
      { ...window, duration: "30m", recurrence: { type: "Monthly", until: -1, value: 15 } },
      { ...window, endTime: window.startTime + 3_600_000 },
    ];
    return {
      examples: [
        {
          ...SHOP,
          ...described("Freeze"),
          isEnabled: false,
          conditionIds: [ids[0]],
          userGroupIds: ["web"],
          timeWindows,
        },
      ],
      replaces: ["orgId", "projectId"],
      changes: { projectId: movedTo(1), orgId: movedTo(2), conditionIds: [ids[3]], "timeWindows.duration": "2h" },
    };
  },
});

export const rule = ruleCase("SecurityGovernanceRule");
export const ruleV3 = ruleCase("SecurityGovernanceRuleV3");
