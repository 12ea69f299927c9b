export { fmeApiKey } from "./apiKey";
export { fmeAttribute } from "./attribute";
export { fmeEnvironment } from "./environment";
export { fmeFeatureFlag } from "./flag";
export { fmeFlagDefinition } from "./flagDefinition";
export { fmeFlagSet } from "./flagSet";
export * from "./lookups";
export {
  fmeLargeSegmentAssociation,
  fmeRuleBasedSegmentAssociation,
  fmeSegmentAssociation,
} from "./segmentAssociations";
export { fmeSegmentKeys } from "./segmentKeys";
export { fmeLargeSegment, fmeRuleBasedSegment, fmeSegment } from "./segments";
export { fmeTrafficType } from "./trafficType";
