import { FlagSets, flagSetContents } from "../../../clients/harness/fme";
import { STABLE, string } from "../../core";
import { container } from "../shared/contents";
import { projectScope } from "../shared/fields";
import { inItsWorkspace, workspaceObject } from "./workspaceObject";

const MAX_NAME_LENGTH = 50;

/** A group of feature flags that an SDK can download by itself. */
export const fmeFlagSet = workspaceObject({
  type: "fme.FlagSet",
  objects: (workspace) => new FlagSets(workspace),
  inputs: {
    ...projectScope,
    /** What SDKs call it. */
    name: string({
      maxLength: MAX_NAME_LENGTH,
      pattern: [/^[a-z\d][a-z\d_]*$/, "hold only lower-case letters, digits and _, and not start with _"],
      autoName: {
        maxLength: MAX_NAME_LENGTH,
        separator: "_",
        fit: (name: string) => name.toLowerCase().replace(/\W/g, "_").replace(/^_/, "x_"),
      },
    }),
    /** What it is for. */
    description: string(),
  },
  outputs: {
    /** The resource's id. */
    flagSetId: string({ readFrom: "id", ...STABLE }),
  },
  ...container(inItsWorkspace(flagSetContents)),
});
