import { LARGE, RULE_BASED, STANDARD, SegmentDefinitions, Segments, definitionsOf } from "../../../clients/harness/fme";
import type { SegmentKind, Workspace } from "../../../clients/harness/fme";
import { STABLE, string } from "../../core";
import { container } from "../shared/contents";
import { projectScope } from "../shared/fields";
import { targetingFields } from "./fields";
import { inItsWorkspace, workspaceObject } from "./workspaceObject";

export const SEGMENT = "fmeSegment.FmeSegment";
export const LARGE_SEGMENT = "fmeLargeSegment.FmeLargeSegment";
export const RULE_BASED_SEGMENT = "fmeRuleBasedSegment.FmeRuleBasedSegment";

const segmentsOf =
  (kind: SegmentKind) =>
  (workspace: Workspace): Segments =>
    new Segments(workspace, kind);

const definitions = (kind: SegmentKind): ReturnType<typeof inItsWorkspace> =>
  inItsWorkspace((workspace, name) =>
    definitionsOf(workspace, name, (id) => new SegmentDefinitions(workspace, kind, id)),
  );

const described = {
  ...projectScope,
  ...targetingFields,
  /** What it is for. The API cannot change it. */
  description: string(),
};

/** A list of up to 100,000 keys that flags can target. Each environment has its own members. */
export const fmeSegment = workspaceObject({
  type: SEGMENT,
  objects: segmentsOf(STANDARD),
  isKnownByName: true,
  inputs: described,
  ...container(definitions(STANDARD)),
});

/** A longer list of keys that flags can target. Its members are uploaded apart from the program. */
export const fmeLargeSegment = workspaceObject({
  type: LARGE_SEGMENT,
  objects: segmentsOf(LARGE),
  isKnownByName: true,
  inputs: described,
  outputs: {
    /** FME's own id for it. */
    largeSegmentId: string({ readFrom: "id", ...STABLE }),
  },
  ...container(definitions(LARGE)),
});

/** The keys that match some rules, for flags to target. Each environment has its own rules. */
export const fmeRuleBasedSegment = workspaceObject({
  type: RULE_BASED_SEGMENT,
  objects: segmentsOf(RULE_BASED),
  isKnownByName: true,
  inputs: { ...projectScope, ...targetingFields },
  ...container(definitions(RULE_BASED)),
});
