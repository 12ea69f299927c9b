import type { Need } from "../../../../testing";
import { SHOP } from "../support";

export const API_KEY = "harness/fme:ApiKey";
export const FLAG_SET = "harness/fme:FlagSet";
export const ENVIRONMENT = "harness/fmeEnvironment:FmeEnvironment";
export const SEGMENT_KEYS = "harness/fmeEnvironment:SegmentKeys";
export const FLAG = "harness/fmeFeatureFlag:FmeFeatureFlag";
export const DEFINITION = "harness/fmeFeatureFlag:Definition";
export const LARGE_SEGMENT = "harness/fmeLargeSegment:FmeLargeSegment";
export const LARGE_ASSOCIATION = "harness/fmeLargeSegment:EnvironmentAssociation";
export const RULE_BASED_SEGMENT = "harness/fmeRuleBasedSegment:FmeRuleBasedSegment";
export const RULE_BASED_ASSOCIATION = "harness/fmeRuleBasedSegment:EnvironmentAssociation";
export const SEGMENT = "harness/fmeSegment:FmeSegment";
export const ASSOCIATION = "harness/fmeSegment:EnvironmentAssociation";
export const TRAFFIC_TYPE = "harness/fmeTrafficType:FmeTrafficType";
export const ATTRIBUTE = "harness/fmeTrafficType:Attribute";

export const needId = async (need: Need, type: string, name: string, scope: object = SHOP) =>
  (await need(type, { ...scope, name })).id as string;

/** The body of "Create Feature Flag Definition in Environment" in Split's Postman collection, without its rule. */
export const serving = (more: object = {}) =>
  JSON.stringify({
    treatments: [
      { name: "on", configurations: '{"color":"blue"}' },
      { name: "off", configurations: '{"color":"red"}' },
    ],
    defaultTreatment: "off",
    baselineTreatment: "off",
    defaultRule: [{ treatment: "off", size: 100 }],
    ...more,
  });

export const ruleFor = (...strings: string[]) => ({
  condition: { matchers: [{ type: "IN_LIST_STRING", attribute: "plan", strings }] },
});
