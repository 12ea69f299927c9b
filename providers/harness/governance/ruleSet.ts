import { AssetGovernance } from "../../../clients/harness/cost";
import { objectLookup, set, STABLE, string } from "../../core";
import { harness } from "../vendor";
import { governanceFields, governed, RULE, RULE_SET, uuidOutput } from "./family";

const inputs = {
  ...governanceFields,
  /** The ids of its rules. */
  ruleIds: set(string({ references: RULE }), { required: true, minItems: 1, wire: "rulesIdentifier" }),
};

/** Governance rules that are enforced together. */
export const governanceRuleSet = governed({
  type: RULE_SET,
  kind: "ruleSet",
  inputs,
  outputs: {
    /** Its id. */
    ruleSetId: string({ readFrom: "uuid", ...STABLE }),
  },
});

/** Reads a set of governance rules. */
export const getGovernanceRuleSet = objectLookup(harness, {
  name: "governance.getRuleSet",
  address: {
    /** The set's id. */
    ruleSetId: string({ required: true }),
  },
  outputs: { ...inputs, ...uuidOutput },
  expectable: [],
  find: (client, { ruleSetId }) => new AssetGovernance(client, "ruleSet").find(ruleSetId),
});
