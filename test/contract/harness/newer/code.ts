import type { Newer } from "../contract";

export const newer: Newer = {
  "repo_identifier_rules_body.definition.bypass.user_group_ids": "harness/harness, app/services/protection/bypass.go",
  "rules_rule_uid_body.definition.bypass.user_group_ids": "harness/harness, app/services/protection/bypass.go",
  "rules_rule_uid_body.definition.pullreq.reviewers": "harness/harness, app/services/protection/verify_pullreq.go",
};
