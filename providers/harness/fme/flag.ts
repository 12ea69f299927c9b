import { FlagDefinitions, Flags, definitionsOf, workspaceOf } from "../../../clients/harness/fme";
import { STABLE, isEmpty, set, string } from "../../core";
import { container } from "../shared/contents";
import { projectScope } from "../shared/fields";
import { targetingFields } from "./fields";
import { inItsWorkspace, workspaceObject } from "./workspaceObject";

export const FLAG = "fmeFeatureFlag.FmeFeatureFlag";

/** A feature flag. What it serves in each environment is a `Definition`. */
export const fmeFeatureFlag = workspaceObject({
  type: FLAG,
  objects: (workspace) => new Flags(workspace),
  isKnownByName: true,
  inputs: {
    ...projectScope,
    ...targetingFields,
    /** What it is for. */
    description: string(),
    /** Its labels. */
    tags: set(string(), { inBody: false, decode: (tags) => (tags as { name: string }[]).map(({ name }) => name) }),
  },
  outputs: {
    /** FME's own id for it. */
    flagId: string({ readFrom: "id", ...STABLE }),
  },
  ...container(
    inItsWorkspace((workspace, name) => definitionsOf(workspace, name, (id) => new FlagDefinitions(workspace, id))),
  ),

  override: () => ({
    async complete({ client, id, inputs }) {
      if (!isEmpty(inputs.tags)) await new Flags(await workspaceOf(client, inputs)).tag(id, inputs.tags ?? []);
    },
    async update({ client, id, inputs, changed }) {
      const flags = new Flags(await workspaceOf(client, inputs));
      if (changed("description")) await flags.describe(id, inputs.description ?? "");
      if (changed("tags")) await flags.tag(id, inputs.tags ?? []);
    },
  }),
});
