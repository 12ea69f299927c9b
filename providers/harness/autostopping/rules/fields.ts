import { boolean, integer, object, set, STABLE, string } from "../../../core";
import { COST_CONNECTORS } from "../../shared/cost";
import { RULE } from "../targets";

const dependency = object({
  /** The id of the rule. */
  ruleId: integer({ required: true, wire: "dep_id", references: RULE }),
  /** The seconds to wait once that rule's resources have started. */
  delayInSec: integer({ default: 5, min: 0, wire: "delay_secs" }),
});

export const ruleFields = {
  /** The name that Harness displays. */
  name: string({ minLength: 1, autoName: true }),
  /** The identifier of the cost connector to the cloud account. */
  cloudConnectorId: string({
    required: true,
    minLength: 1,
    wire: "cloud_account_id",
    references: Object.values(COST_CONNECTORS),
  }),
  /** The minutes without traffic after which its resources are stopped. */
  idleTimeMins: integer({ default: 15, min: 1, wire: "idle_time_mins" }),
  /** Whether it only reports what it would save, and stops nothing. */
  dryRun: boolean({ default: false, wire: "opts.dry_run" }),
  /** The rules whose resources are started before its own. */
  depends: set(dependency, { key: "ruleId", wire: "deps", cleared: [] }),
};

export const customDomains = {
  /** Further host names that lead to its resources. */
  customDomains: set(string(), { wire: "custom_domains" }),
};

export const ruleOutputs = {
  /** Its id. */
  identifier: string({ readFrom: "id", ...STABLE }),
};
