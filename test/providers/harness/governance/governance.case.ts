import type { LifecycleCase } from "../../../../testing";
import { ENFORCEMENT, RULE, RULE_SET, nightly, rule } from "./support";

const description = "Made by a test";

export const governanceRule: LifecycleCase = {
  resource: RULE,
  data: { examples: [{ ...rule("idle machines"), description }], replaces: ["cloudProvider"] },
};

export const ruleSet: LifecycleCase = {
  resource: RULE_SET,
  async data(need) {
    const [first, second] = [await need(RULE, rule("first")), await need(RULE, rule("second"))];
    return {
      examples: [{ name: "waste", description, cloudProvider: "AWS", ruleIds: [second.id, first.id] }],
      replaces: ["cloudProvider"],
      changes: { ruleIds: [first.id] },
    };
  },
};

export const enforcement: LifecycleCase = {
  resource: ENFORCEMENT,
  async data(need) {
    const [first, second] = [await need(RULE, rule("first")), await need(RULE, rule("second"))];
    const needSet = (name: string) => need(RULE_SET, { name, cloudProvider: "AWS", ruleIds: [first.id] });
    const [disks, images] = [await needSet("disks"), await needSet("images")];
    const runs = { ruleIds: [second.id, first.id], ruleSetIds: [disks.id] };
    return {
      examples: [{ ...nightly, description, ...runs, isEnabled: false, isDryRun: true }],
      replaces: ["cloudProvider"],
      changes: { ruleIds: [first.id], ruleSetIds: [images.id], executionSchedule: "0 0 2 * * *" },
    };
  },
};
