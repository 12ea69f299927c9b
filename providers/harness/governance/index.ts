export { getGovernanceEnforcement, governanceEnforcement } from "./enforcement";
export { getGovernanceRule, governanceRule } from "./rule";
export { getGovernanceRuleSet, governanceRuleSet } from "./ruleSet";
