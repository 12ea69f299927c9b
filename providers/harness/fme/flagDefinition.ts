import type { HarnessClient, Scope } from "../../../clients/harness";
import { FlagDefinitions, workspaceOf } from "../../../clients/harness/fme";
import { STABLE, omit, string, type Values } from "../../core";
import { environmentObject, inEnvironment } from "./environmentObject";
import { inPath } from "./fields";
import { FLAG } from "./flag";
import { bodyOf, noteIn, targeting, textOf, unsentKeys, type Grammar } from "./targeting";

// https://github.com/splitio/python-api/blob/8465799cadfac02117b8ba790429de4c40a6d399/splitapiclient/resources/split_definition.py
const GRAMMAR: Grammar = {
  keys: ["treatments", "defaultTreatment", "rules", "defaultRule"],
  leftAlone: ["baselineTreatment", "trafficAllocation", "flagSets", "impressionsDisabled"],
  required: ["treatments", "defaultTreatment", "defaultRule"],
};

const UNLESS_SHOWN = { flagSets: [], impressionsDisabled: false };

const definitionsAt = async (client: HarnessClient, at: Scope & { environmentId: string }): Promise<FlagDefinitions> =>
  new FlagDefinitions(await workspaceOf(client, at), at.environmentId);

/** A baseline that the program leaves alone cannot outlast its treatment. */
function updateOf(text: string, live: Values): Values {
  const treatments = [bodyOf(text, GRAMMAR).treatments].flat();
  const isKept = treatments.some((one) => (Object(one) as Values).name === live.baselineTreatment);
  return bodyOf(text, GRAMMAR, isKept ? live : { ...live, baselineTreatment: undefined });
}

/** What a feature flag serves in one environment. Without it, SDKs there get `control`. */
export const fmeFlagDefinition = environmentObject({
  type: "fmeFeatureFlag.Definition",
  nameInput: "flagName",
  objects: (workspace, environmentId) => new FlagDefinitions(workspace, environmentId),
  inputs: {
    ...inEnvironment,
    /** The name of the flag. */
    flagName: string({ ...inPath, references: FLAG }),
    /**
     * JSON with `treatments`, `defaultTreatment`, `defaultRule` and perhaps `rules`. `trafficAllocation`,
     * `baselineTreatment`, `flagSets` and `impressionsDisabled` are left alone when unset. `title` and `comment` go with each change.
     */
    definition: targeting("definition", GRAMMAR),
  },
  outputs: {
    /** FME's own id for it. */
    definitionId: string({ readFrom: "id", ...STABLE }),
  },
  validate: unsentKeys("definition", GRAMMAR),
  holds: false,
  afterRead: (live) => ({ ...live, definition: textOf({ ...UNLESS_SHOWN, ...omit(live) }, GRAMMAR) }),

  override: (family) => ({
    create: (context) => family.create({ ...context, body: bodyOf(context.inputs.definition, GRAMMAR) }),
    update: async ({ client, inputs, live }) =>
      (await definitionsAt(client, inputs)).replace(inputs.flagName, updateOf(inputs.definition, live)),
    delete: async ({ client, state, declared }) =>
      (await definitionsAt(client, state)).delete(state.flagName, noteIn(declared.definition)),
  }),
});
