import type { HarnessClient } from "../../../clients/harness";
import {
  LARGE,
  RULE_BASED,
  STANDARD,
  SegmentDefinitions,
  SegmentKeys,
  workspaceOf,
} from "../../../clients/harness/fme";
import type { SegmentKind, Workspace } from "../../../clients/harness/fme";
import { string, type ValuesOf } from "../../core";
import { container } from "../shared/contents";
import { environmentObject, inEnvironment } from "./environmentObject";
import { inPath } from "./fields";
import { LARGE_SEGMENT, RULE_BASED_SEGMENT, SEGMENT } from "./segments";
import { bodyOf, targeting, textOf, unsentKeys, type Grammar } from "./targeting";

export const SEGMENT_ASSOCIATION = "fmeSegment.EnvironmentAssociation";

const definitionsOf =
  (kind: SegmentKind) =>
  (workspace: Workspace, environmentId: string): SegmentDefinitions =>
    new SegmentDefinitions(workspace, kind, environmentId);

const segmentInputs = {
  ...inEnvironment,
  /** The name of the segment. */
  segmentName: string({ ...inPath, references: SEGMENT }),
};

type Place = ValuesOf<typeof segmentInputs>;

async function keysIn({ client, state }: { client: HarnessClient; state: Partial<Place> }): Promise<string[]> {
  return (await new SegmentKeys(client.fme, state as Place).isEmpty()) ? [] : ["the segment's keys in the environment"];
}

/** Makes a segment usable in one environment. `fmeEnvironment.SegmentKeys` gives it its members there. */
export const fmeSegmentAssociation = environmentObject({
  type: SEGMENT_ASSOCIATION,
  nameInput: "segmentName",
  objects: definitionsOf(STANDARD),
  inputs: segmentInputs,
  ...container(keysIn),

  override: (family) => ({
    // FME deactivates only an empty segment. One that still has keys here is one whose loss was accepted.
    async delete(context) {
      const keys = new SegmentKeys(context.client.fme, context.state);
      if (!(await keys.isEmpty())) await keys.replace([]);
      await family.delete(context);
    },
  }),
});

/** Makes a large segment usable in one environment. */
export const fmeLargeSegmentAssociation = environmentObject({
  type: "fmeLargeSegment.EnvironmentAssociation",
  nameInput: "segmentName",
  objects: definitionsOf(LARGE),
  inputs: {
    ...inEnvironment,
    /** The name of the large segment. */
    segmentName: string({ ...inPath, references: LARGE_SEGMENT }),
  },
  // No read shows whether it has any.
  holds: "the keys that were uploaded to it",
});

const GRAMMAR: Grammar = { keys: ["rules", "excludedKeys", "excludedSegments"], leftAlone: [], required: [] };

async function define(context: { client: HarnessClient; inputs: Place & { definitionJson: string } }): Promise<void> {
  const { client, inputs } = context;
  const definitions = definitionsOf(RULE_BASED)(await workspaceOf(client, inputs), inputs.environmentId);
  // Each list is sent, as no source says what becomes of one that is left out.
  const empty = { rules: [], excludedKeys: [], excludedSegments: [] };
  await definitions.replace(inputs.segmentName, { ...empty, ...bodyOf(inputs.definitionJson, GRAMMAR) });
}

/** The rules of a rule-based segment in one environment. */
export const fmeRuleBasedSegmentAssociation = environmentObject({
  type: "fmeRuleBasedSegment.EnvironmentAssociation",
  nameInput: "segmentName",
  objects: definitionsOf(RULE_BASED),
  inputs: {
    ...inEnvironment,
    /** The name of the rule-based segment. */
    segmentName: string({ ...inPath, references: RULE_BASED_SEGMENT }),
    /** JSON with `rules`, `excludedKeys` and `excludedSegments`. `title` and `comment` go with each change. */
    definitionJson: targeting("definitionJson", GRAMMAR),
  },
  validate: unsentKeys("definitionJson", GRAMMAR),
  holds: false,
  afterRead: (live) => ({ ...live, definitionJson: textOf(live, GRAMMAR) }),
  override: () => ({ complete: define, update: define }),
});
