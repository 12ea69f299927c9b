import { TrafficTypes, trafficTypeContents } from "../../../clients/harness/fme";
import { STABLE, string } from "../../core";
import { projectScope } from "../shared/fields";
import { TRAFFIC_TYPE, fittingName } from "./fields";
import { inItsWorkspace, workspaceObject } from "./workspaceObject";

/** A kind of key that flags are evaluated for, such as users or accounts. */
export const fmeTrafficType = workspaceObject({
  type: TRAFFIC_TYPE,
  objects: (workspace) => new TrafficTypes(workspace),
  isBuiltIn: ({ name }) => name === "user",
  inputs: {
    ...projectScope,
    /** What SDKs call it. */
    name: string({ minLength: 1, ignoreCase: true, autoName: fittingName(100) }),
    /** The attribute that FME displays for a key. Unset, it is `name`. */
    displayAttributeId: string({ serverDefault: true, emptyIsUnset: true, ...STABLE }),
  },
  outputs: {
    /** The resource's id. */
    trafficTypeId: string({ readFrom: "id", ...STABLE }),
  },
  holds: "the identities and events of its keys",
  contents: inItsWorkspace(trafficTypeContents),
  deriveInputs: (inputs) =>
    inputs.displayAttributeId === "name" ? { ...inputs, displayAttributeId: undefined } : inputs,
});
