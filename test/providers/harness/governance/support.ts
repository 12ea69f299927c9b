export const RULE = "harness/governance:Rule";
export const RULE_SET = "harness/governance:RuleSet";
export const ENFORCEMENT = "harness/governance:RuleEnforcement";

export const rule = (name: string) => ({
  name,
  cloudProvider: "AWS",
  rulesYaml: "policies:\n  - name: aws-list-ec2\n    resource: aws.ec2",
});

export const nightly = {
  name: "nightly",
  cloudProvider: "AWS",
  executionSchedule: "0 0 1 * * *",
  executionTimezone: "Asia/Calcutta",
  targetAccounts: ["123456789012"],
  targetRegions: ["us-east-1", "eu-west-1"],
};
