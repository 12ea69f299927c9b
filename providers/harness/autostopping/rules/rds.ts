import { object, string } from "../../../core";
import { block } from "../../shared/block";
import { stoppingRule } from "./family";
import { ruleFields, ruleOutputs } from "./fields";
import { forwardRules, proxy, TCP } from "./routing";

const database = {
  /** The database's id. */
  id: string({ required: true, minLength: 1 }),
  /** Its region. */
  region: string({ required: true, minLength: 1 }),
};

/** Stops an RDS database while it is idle, and starts it when traffic comes. */
export const ruleRds = stoppingRule({
  type: "autostopping.RuleRds",
  kind: "database",
  inputs: {
    ...ruleFields,
    /** The database. */
    database: object(database, { required: true, wire: "routing.database" }),
    /** How TCP traffic reaches it. At most one. */
    tcps: block({ ...proxy, ...forwardRules }, { ...TCP, changesWith: "any" }),
  },
  outputs: ruleOutputs,
});
