import { amend, type CplnObject } from "../../../clients/cpln";
import { asObject, string, toWire } from "../../core";
import { changesTo, keepingTags } from "../changes";
import { NAME_RULES } from "../fields/names";
import { tags } from "../fields/tags";
import { cpln } from "../vendor";
import { LOCATIONS, OWN_CLUSTER, builtInOutputs, enabledInput } from "./fields";

const fields = {
  /** The name of the location, such as `aws-eu-central-1`. It must be given. */
  name: string({ ...NAME_RULES, alwaysShown: true, replaceOnChange: true }),
  ...enabledInput,
  /** Labels for queries to select it by. Those that Control Plane keeps for itself are not shown. */
  tags,
};

function builtIn(location: CplnObject): CplnObject {
  if (location.provider !== OWN_CLUSTER) return location;
  throw new Error(`${location.name} is not a built-in location: declare it as a CustomLocation.`);
}

/** The org's settings for one of Control Plane's own locations. A delete enables it again, and leaves its tags. */
export const location = cpln.resource({
  type: "Location",
  inputs: fields,
  outputs: builtInOutputs,
  validate: ({ name }) => name === undefined && { path: "name", reason: "is required" },
  identity: ["name"],
  importId: "{id}",

  async read({ client, id }) {
    const found = await client.find(LOCATIONS, id);
    return found && builtIn(found);
  },

  async create({ client, inputs }) {
    const { name = "" } = inputs;
    const found = await amend(client, LOCATIONS, name, (live) =>
      changesTo(fields, builtIn(live), toWire(asObject(fields), inputs, { live })),
    );
    if (!found) throw new Error(`there is no location ${name}. To add one of your own, declare a CustomLocation.`);
    return name;
  },

  update: ({ client, live, merged, changed }) =>
    client.patch(LOCATIONS, live, changesTo(fields, live, keepingTags({ live, merged, changed }))),
  delete: ({ client, id }) => amend(client, LOCATIONS, id, () => ({ spec: { enabled: true } })),
});
