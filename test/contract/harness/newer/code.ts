import type { Newer } from "../contract";

export const newer: Newer = {
  "rules_rule_uid_body.definition.pullreq.reviewers": "harness/harness, app/services/protection/verify_pullreq.go",
};
