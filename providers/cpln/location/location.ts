import { amend, type CplnObject } from "../../../clients/cpln";
import { confirmWrite } from "../../../operation";
import {
  ACCOUNT,
  STABLE,
  asObject,
  canonical,
  fromWire,
  isEmpty,
  omit,
  getOwn,
  string,
  toWire,
  type Entries,
  type Values,
} from "../../core";
import { changesTo, keepingTags } from "../changes";
import { NAME_RULES } from "../fields/names";
import { tags } from "../fields/tags";
import { isOfARelease, objectsIn } from "../listing";
import { cpln } from "../vendor";
import { LOCATIONS, OWN_CLUSTER, builtInOutputs, enabledInput } from "./fields";

const fields = {
  /** The name of the location, such as `aws-eu-central-1`. It must be given. */
  name: string({ ...NAME_RULES, ...STABLE, alwaysShown: true, replaceOnChange: true }),
  ...enabledInput,
  /** Labels for queries to select it by. Those that Control Plane keeps for itself are not shown. */
  tags,
};

const schema = asObject(fields);

const claimOn = (name: unknown, setting: "enabled" | "tags"): string => `location ${String(name)} ${setting}`;

function remember(entries: Entries, inputs: Values, live: CplnObject): void {
  const { enabled, tags } = fromWire(schema, live);
  entries.remember(claimOn(live.name, "enabled"), enabled);
  if (inputs.tags)
    entries.remember(
      claimOn(live.name, "tags"),
      isEmpty(tags) || canonical(tags) === canonical(inputs.tags) ? undefined : tags,
    );
}

/**
 * A new org has every location enabled, with no tags but the platform's.
 * https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/resource_location.go#L266
 */
function isChanged(location: CplnObject): boolean {
  const { enabled, tags } = fromWire(schema, location);
  return enabled === false || !isEmpty(tags);
}

function builtIn(location: CplnObject): CplnObject {
  if (location.provider !== OWN_CLUSTER) return location;
  throw new Error(`${location.name} is not a built-in location: declare it as a CustomLocation.`);
}

/** The org's settings for one of Control Plane's own locations. A delete puts back what they overwrote. */
export const location = cpln.resource({
  type: "Location",
  inputs: fields,
  outputs: builtInOutputs,
  validate: ({ name }) => name === undefined && { path: "name", reason: "is required" },
  identity: ["name"],
  idFrom: ["name"],
  isSetting: true,
  holds: false,
  claims: ({ name, tags }) => [claimOn(name, "enabled"), ...(tags ? [claimOn(name, "tags")] : [])],
  importId: "{id}",
  listing: {
    within: [ACCOUNT],
    run: async (context) =>
      (await objectsIn(context, LOCATIONS))
        .filter((one) => one.provider !== OWN_CLUSTER && isChanged(one))
        .map((one) => ({ id: one.name, builtIn: isOfARelease(one) })),
  },

  async read({ client, id }) {
    const found = await client.find(LOCATIONS, id);
    return found && builtIn(found);
  },

  async create({ client, inputs, entries }) {
    const { name = "" } = inputs;
    const found = await amend(client, LOCATIONS, name, (live) => {
      remember(entries, inputs, builtIn(live));
      return changesTo(fields, live, toWire(schema, inputs, { live }));
    });
    if (!found) throw new Error(`there is no location ${name}. To add one of your own, declare a CustomLocation.`);
    return name;
  },

  update({ client, id, inputs, prior, live, entries, changed }) {
    remember(entries, inputs, live);
    const dropped = prior.tags && !inputs.tags ? entries.release(claimOn(id, "tags")) : undefined;
    const existing = { prior: dropped ? prior : omit(prior, "tags"), live };
    const merged = toWire(schema, { ...inputs, tags: inputs.tags ?? dropped?.was }, existing);
    return client.patch(LOCATIONS, live, changesTo(fields, live, keepingTags({ live, merged, changed })));
  },

  async delete({ client, id, declared, entries }) {
    const released = entries.release(claimOn(id, "enabled"));
    // If the location had no tags before, ours stay, as queries may choose the location by them.
    const tags = declared.tags && entries.release(claimOn(id, "tags"))?.was;
    let enabled: unknown;
    await amend(client, LOCATIONS, id, (live) => {
      const shown = fromWire(schema, live);
      // A setting that was changed outside the program is not reset.
      enabled = released && shown.enabled === declared.enabled ? (released.was ?? true) : shown.enabled;
      const restored = { name: id, tags: canonical(shown.tags) === canonical(declared.tags) ? tags : undefined };
      return { ...changesTo(fields, live, toWire(schema, restored, { live })), spec: { enabled } };
    });
    await confirmWrite("the reset of the location", async () => {
      const live = await client.find(LOCATIONS, id);
      return !live || getOwn(live.spec, "enabled") === enabled;
    });
  },
});
