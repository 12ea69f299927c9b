import { boolean } from "../../../core";
import { valueAt, type SpecEdit } from "../../shared/spec";

export const executeOnDelegateField = {
  /** Whether a delegate makes the connection. Unset, Harness itself does, unless the identity is a delegate's. */
  executeOnDelegate: boolean({ changesWith: "any", hidden: "whenUnset" }),
};

/** Only a delegate can use its own identity. For any other, the bridged package sends false. */
export const onDelegateForItsIdentity: SpecEdit = (spec, inputs) => {
  const isDelegates = ["InheritFromDelegate", "Irsa"].includes(valueAt(spec, "credential.type") as string);
  return { ...spec, executeOnDelegate: inputs.executeOnDelegate ?? (isDelegates || spec.executeOnDelegate === true) };
};
