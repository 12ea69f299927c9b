import { path } from "../../../clients/http";
import { under, type Document, type Region } from "../../../clients/openstack";
import { boolean, isEmpty, mapValues, object, set, string, omit, type Values } from "../../core";
import { restObject } from "../shared/restObject";
import { datastore } from "./fields";
import { configurationListing } from "./listings";

interface Parameter {
  name: string;
  value: string;
  stringType?: boolean;
}

/**
 * Trove wants each value in its parameter's own type.
 * https://github.com/openstack/trove/blob/4cdc0cdadc/trove/configuration/service.py#L312
 */
function typed(value: string): string | number | boolean {
  if (/^[+-]?\d+$/.test(value)) return Number(value);
  return /^(t|true|f|false)$/i.test(value) ? /^t/i.test(value) : value;
}

/** It shows true and false as 1 and 0. */
const asShown = (value: string): unknown => (typeof typed(value) === "boolean" ? Number(typed(value)) : typed(value));

const MASK = "***";

/** A group's values, in the types that Trove takes them in. */
async function resendable(client: Region, live: Document): Promise<Values> {
  const values = live.values as Values;
  const masked = Object.keys(values).find((name) => values[name] === MASK);
  if (masked)
    throw new Error(`Trove hides the value of ${masked}, which an update would erase. Declare configurations.`);
  if (isEmpty(values)) return values;
  const at = path`/datastores/versions/${String(live.datastore_version_id)}/parameters`;
  const rules = await client.service("database").getUnder<Document[]>(at, "configuration-parameters");
  const isFlag = (name: string): boolean => rules.some((rule) => rule.name === name && rule.type === "boolean");
  return mapValues(values, (value, name) => (isFlag(name) ? !!value : value));
}

/** Settings of a database engine, which instances can share. */
export const configuration = restObject({
  type: "database.Configuration",
  route: { service: "database", base: path`/configurations`, key: "configuration", plural: "configurations" },
  inputs: {
    /** Its name. */
    name: string({ autoName: true }),
    /** What it is for. */
    description: string({ required: true, replaceOnChange: true }),
    /** The engine that it is for. */
    datastore,
    /** The parameters to set. */
    configurations: set(
      object(
        {
          /** The parameter's name, such as `max_connections`. */
          name: string({ required: true }),
          /** Its value. One that reads as an integer, or as true or false, is sent as that. */
          value: string({ required: true, normalizeEcho: asShown }),
          /** Sends the value as text, whatever it reads as. */
          stringType: boolean({ writeOnly: true, indirect: "it decides the type of the value" }),
        },
        {
          validate: ({ value, stringType }) =>
            !stringType &&
            typeof typed(value) === "number" &&
            !Number.isSafeInteger(typed(value)) && {
              path: "value",
              reason: "is past 2^53, so it cannot be sent exactly",
            },
        },
      ),
      {
        key: "name",
        replaceOnChange: true,
        wire: "values",
        encode: (parameters) =>
          Object.fromEntries(
            (parameters as Parameter[]).map(({ name, value, stringType }) => [name, stringType ? value : typed(value)]),
          ),
        decode: (values) => Object.entries(values as Values).map(([name, value]) => ({ name, value })),
      },
    ),
  },
  lookalikes: ["name"],
  // Trove refuses to delete one that is attached.
  // https://github.com/openstack/trove/blob/4cdc0cdadc/trove/configuration/service.py#L171
  holds: false,
  // Auto-names are made from the replacing fields, so these two stay marked as such.
  judge: async () => ({ inPlace: ["description", "configurations"] }),
  isInUse: ({ status, message }) => status === 400 && /attached/i.test(message),
  afterRead(live, { state }) {
    // Trove masks the value of any parameter with "password" in its name, though none holds one.
    // https://github.com/openstack/trove/blob/4cdc0cdadc76229aaa16195696d3aa2bc295649c/trove/configuration/views.py#L98
    const sent = (name: string): unknown => state.configurations?.find((one) => one.name === name)?.value;
    const values = Object.entries(under(live, "values")).map(([name, value]) => [
      name,
      value === MASK ? (sent(name) ?? value) : value,
    ]);
    // The datastore cannot change, and Trove shows names where it was given ids, so state's stands.
    const datastore = state.datastore ?? { type: live.datastore_name, version: live.datastore_version_name };
    return { ...live, datastore, values: Object.fromEntries(values) };
  },
  listing: configurationListing,
  // A program that declared the mask would send it as the value.
  deriveInputs: (derived) =>
    derived.configurations?.some(({ value }) => value === MASK) ? omit(derived, "configurations") : derived,
  override: (family) => ({
    create: (context) => family.create({ ...context, body: { values: {}, ...context.body } }),
    async update({ client, id, inputs: { name, description, configurations }, live, body, changed }) {
      // The call replaces all values, so those that the program does not speak for go along.
      // https://github.com/openstack/trove/blob/4cdc0cdadc/trove/configuration/service.py#L207
      const values = configurations || changed("configurations") ? (body.values ?? {}) : await resendable(client, live);
      await client
        .service("database")
        .put(path`/configurations/${id}`, { configuration: { name, description: description || undefined, values } });
    },
  }),
});
