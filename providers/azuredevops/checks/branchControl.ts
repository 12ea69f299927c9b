import { boolean, string } from "../../core";
import { asText } from "../fields";
import { TASK_CHECK, check, evaluation } from "./check";

/** Lets only runs from some branches use a resource. */
export const branchControl = check({
  type: "CheckBranchControl",
  checkType: TASK_CHECK,
  // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/approvalsandchecks/resource_check_branch_control.go#L16
  task: { id: "86b05a0c-73e6-4f7d-b3cf-e38f3b39a75b", name: "evaluatebranchProtection", version: "0.0.1" },
  inputs: {
    ...evaluation,
    /** Full refs with commas between, such as `refs/heads/main,refs/heads/release/*`. */
    allowedBranches: string({ wire: "settings.inputs.allowedBranches", default: "*" }),
    /** Whether the branch must also be protected by a policy. */
    verifyBranchProtection: boolean({ ...asText, wire: "settings.inputs.ensureProtectionOfBranch", default: false }),
    /** With `verifyBranchProtection`, whether a branch passes when its protection cannot be found out. */
    ignoreUnknownProtectionStatus: boolean({
      ...asText,
      wire: "settings.inputs.allowUnknownStatusBranch",
      default: false,
    }),
  },
});
