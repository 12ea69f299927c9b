import { integer, object, string } from "../../../core";
import { block } from "../../shared/block";
import { stoppingRule } from "./family";
import { customDomains, ruleFields, ruleOutputs } from "./fields";
import { HTTP, proxy } from "./routing";

const container = {
  /** The name of its cluster. */
  cluster: string({ required: true }),
  /** The service's name. */
  service: string({ required: true }),
  /** The cluster's region. */
  region: string({ required: true }),
  /** The number of tasks to start. */
  taskCount: integer({ default: 1, min: 0, wire: "task_count" }),
};

/** Stops the tasks of an ECS service while it is idle, and starts them when traffic comes. */
export const ruleEcs = stoppingRule({
  type: "autostopping.RuleEcs",
  kind: "containers",
  inputs: {
    ...ruleFields,
    ...customDomains,
    /** The service. */
    container: object(container, { wire: "routing.container_svc" }),
    /** How HTTP traffic reaches it. At most one. */
    https: block(proxy, HTTP),
  },
  outputs: ruleOutputs,
});
