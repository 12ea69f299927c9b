import { routes } from "../../../clients/harness";
import { list, listOfOne, object, objectLookup, pick, string } from "../../core";
import { entity } from "../shared/entity";
import { anyScope, entityFields } from "../shared/fields";
import { entitiesOf, inEveryScope } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { harness } from "../vendor";

// Harness refuses to change `valueType` or `type`, so both replace.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/modules/ng-variables/src/main/java/io/harness/ng/core/variable/services/impl/VariableServiceImpl.java#L267
const spec = {
  /** How the value is given. */
  valueType: string({ required: true, replaceOnChange: true, oneOf: ["FIXED"] }),
  /** The value. */
  fixedValue: string({ required: true, pattern: [/\S/, "not be blank"] }),
};

const fields = {
  ...pick(entityFields, "identifier", "name", "description"),
  ...anyScope,
  /** The type of its value. */
  type: string({ required: true, replaceOnChange: true, oneOf: ["String"] }),
};

/** A value that any pipeline in its scope can use, as `<+variable.name>`. */
export const variable = entity({
  type: "platform.Variables",
  route: routes.variables,
  holds: false,
  listing: inEveryScope(entitiesOf(routes.variables)),
  inputs: {
    ...fields,
    /** Its value. */
    spec: object(spec, { required: true }),
  },
});

/** Reads a variable. */
export const getVariables = objectLookup(harness, {
  name: "platform.getVariables",
  address: {
    /** The variable's identifier. */
    identifier: string({ required: true }),
    /** The identifier of its organization. Unset, it belongs to the account. */
    orgId: string(),
    /** The identifier of its project. */
    projectId: string(),
  },
  outputs: {
    ...fields,
    ...idOutput,
    /** Its value, as a list of one. */
    specs: list(object(spec), { ...listOfOne, wire: "spec" }),
  },
  expectable: [],
  find: (client, address) => client.collection(routes.variables).find(address),
});
