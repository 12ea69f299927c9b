import { integer, object, string } from "../../../core";
import { block } from "../../shared/block";
import { stoppingRule } from "./family";
import { customDomains, ruleFields, ruleOutputs } from "./fields";
import { HTTP, httpRoutes, proxy } from "./routing";

const scaleGroup = {
  /** The group's id, such as its ARN. */
  id: string({ required: true, minLength: 1 }),
  /** Its name. */
  name: string({ required: true, minLength: 1 }),
  /** Its region. */
  region: string(),
  /** Its zone, on GCP. */
  zone: string({
    emptyIsUnset: true,
    wire: "availability_zones",
    // A read may show more zones than the one that a program can give.
    encode: (zone, live) => (Array.isArray(live) && live[0] === zone ? live : [zone]),
    decode: (zones) => (zones as string[])[0],
  }),
  /** The number of machines to start. */
  desired: integer({ required: true, min: 0 }),
  /** The fewest machines. */
  min: integer({ required: true, min: 0 }),
  /** The most machines. */
  max: integer({ required: true, min: 0 }),
  /** How many of them are on demand. */
  onDemand: integer({ required: true, min: 0, wire: "on_demand" }),
};

/** Scales a group of machines to zero while it is idle, and back when traffic comes. */
export const ruleScaleGroup = stoppingRule({
  type: "autostopping.RuleScaleGroup",
  kind: "clusters",
  inputs: {
    ...ruleFields,
    ...customDomains,
    /** The group. */
    scaleGroup: object(scaleGroup, { required: true, wire: "routing.instance.scale_group" }),
    /** How HTTP traffic reaches it. At most one. */
    https: block({ ...proxy, ...httpRoutes }, HTTP),
  },
  outputs: ruleOutputs,
});
