import { AssetGovernance } from "../../../clients/harness/cost";
import { boolean, isEmpty, map, objectLookup, set, STABLE, string } from "../../core";
import { harness } from "../vendor";
import { governanceFields, governed, RULE, RULE_SET, uuidOutput } from "./family";

const fields = {
  ...governanceFields,
  /** Its name, which is unique in the account. */
  name: { ...governanceFields.name, readFrom: "enforcementName" },
  /** When it runs, as a cron expression that starts with the seconds: `0 0 * * * *`. */
  executionSchedule: string({ required: true, minLength: 1, readFrom: "schedule" }),
  /** The time zone of the schedule, such as `UTC`. */
  executionTimezone: string({ required: true, minLength: 1 }),
  /** The AWS accounts, Azure subscriptions or GCP projects that it runs in. */
  targetAccounts: set(string(), { required: true, readFrom: "accounts" }),
  /** The regions that it runs in. AWS and Azure need them. */
  targetRegions: set(string(), { readFrom: "regions", cleared: [] }),
  /** Whether it runs. */
  isEnabled: boolean({ default: true }),
  /** Whether its rules only report, and take no action. */
  isDryRun: boolean({ default: false }),
};

/** A write has ids, and a read has names by their ids. */
const IDS = { cleared: [], decode: (names: unknown): string[] => Object.keys(names as object) };

/** Runs governance rules in cloud accounts, on a schedule. */
export const governanceEnforcement = governed({
  type: "governance.RuleEnforcement",
  kind: "enforcement",
  inputs: {
    ...fields,
    /** The ids of the rules that it runs. */
    ruleIds: set(string({ references: RULE }), IDS),
    /** The ids of the rule sets that it runs. */
    ruleSetIds: set(string({ references: RULE_SET }), { ...IDS, wire: "ruleSetIDs", readFrom: "ruleSetIds" }),
  },
  outputs: {
    /** Its id. */
    enforcementId: string({ readFrom: "uuid", ...STABLE }),
  },
  validate: [
    ({ ruleIds, ruleSetIds }) =>
      isEmpty(ruleIds) && isEmpty(ruleSetIds) && { path: "ruleIds", reason: "is required unless ruleSetIds is set" },
    ({ cloudProvider, targetRegions }) =>
      cloudProvider !== "GCP" &&
      isEmpty(targetRegions) && { path: "targetRegions", reason: "is required for AWS and AZURE" },
  ],
  override: (family) => ({
    // Someone may have stopped it in Harness since the last refresh. Only a change that the preview showed arms it again.
    update(context) {
      const { inputs, body, live } = context;
      const isDryRun = inputs.isDryRun || (live.isDryRun === true && !context.changed("isDryRun"));
      const isEnabled = inputs.isEnabled && (live.isEnabled !== false || context.changed("isEnabled"));
      return family.update({ ...context, body: { ...body, isDryRun, isEnabled } });
    },
  }),
});

/** Reads an enforcement of governance rules. */
export const getGovernanceEnforcement = objectLookup(harness, {
  name: "governance.getRuleEnforcement",
  address: {
    /** The enforcement's id. */
    enforcementId: string({ required: true }),
  },
  outputs: {
    ...fields,
    ...uuidOutput,
    /** The names of its rules, by their ids. */
    ruleIds: map(string()),
    /** The names of its rule sets, by their ids. */
    ruleSetIds: map(string()),
  },
  expectable: [],
  find: (client, { enforcementId }) => new AssetGovernance(client, "enforcement").find(enforcementId),
});
