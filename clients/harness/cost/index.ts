export { Alerts } from "./alerts";
export { AssetGovernance, type GovernanceKind } from "./assetGovernance";
export { LoadBalancers } from "./loadBalancers";
export { Orchestrators } from "./orchestrators";
export { StoppingRules, type RuleSummary } from "./rules";
export { RULE_RESOURCE, Schedules } from "./schedules";
