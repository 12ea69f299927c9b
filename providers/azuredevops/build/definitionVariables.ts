import { boolean, mapValues, object, set, type ValueOf, type Values } from "../../core";
import {
  plainVariables,
  unseenVariables,
  variableFields,
  variableRules,
  type WireVariables,
} from "../distributedTask/variables";

const variable = object(
  {
    ...variableFields,
    /** Whether it can be given another value when a run is queued. */
    allowOverride: boolean({ default: true }),
  },
  { validate: variableRules },
);

type Variable = ValueOf<typeof variable>;

export const variables = set(variable, {
  key: "name",
  inBody: false,
  // Unconfirmed: the server leaves out flags that are false.
  decode: (byName) =>
    Object.entries(byName as Record<string, Values>).map(([name, stored]) => ({
      allowOverride: false,
      ...stored,
      name,
    })),
});

/** The variables to send. Unchanged secrets, and variables that no preview has shown, stay as the server has them. */
export function writeVariables(declared: Variable[] = [], prior: Variable[] = [], live: WireVariables = {}): Values {
  const written = mapValues(plainVariables(declared, prior, live), (stored, name) => ({
    ...stored,
    allowOverride: declared.find((one) => one.name === name)?.allowOverride,
  }));
  return { ...written, ...unseenVariables([...declared, ...prior], live) };
}
