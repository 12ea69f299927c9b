import { AssetGovernance } from "../../../clients/harness/cost";
import { objectLookup, STABLE, string, withoutByteOrderMark, yaml } from "../../core";
import { harness } from "../vendor";
import { governanceFields, governed, RULE, uuidOutput } from "./family";

const inputs = {
  ...governanceFields,
  /** Its Cloud Custodian policies. */
  rulesYaml: yaml({ required: true, minLength: 1, encode: (text) => withoutByteOrderMark(text as string) }),
};

/** A rule that finds cloud resources, and may act on them. A `RuleEnforcement` runs it. */
export const governanceRule = governed({
  type: RULE,
  kind: "rule",
  inputs,
  outputs: {
    /** Its id. */
    ruleId: string({ readFrom: "uuid", ...STABLE }),
  },
});

/** Reads a governance rule, which may be one that Harness supplies. */
export const getGovernanceRule = objectLookup(harness, {
  name: "governance.getRule",
  address: {
    /** The rule's id. */
    ruleId: string({ required: true }),
  },
  outputs: { ...inputs, ...uuidOutput },
  expectable: [],
  find: (client, { ruleId }) => new AssetGovernance(client, "rule").find(ruleId),
});
