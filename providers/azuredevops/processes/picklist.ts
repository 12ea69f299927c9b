import { path, type Path } from "../../../clients/http";
import { ACCOUNT, STABLE, boolean, list, pick, string } from "../../core";
import { notBlank } from "../fields";
import { sameName } from "../names";
import { SharedListings } from "../sharedListings";
import { azuredevops } from "../vendor";
import { PROCESSES, findAt, send } from "./requests";

export interface Picklist {
  id: string;
  name: string;
  isSuggested?: boolean;
}

const LISTS = path`${PROCESSES}/lists`;

export const listPath = (id: string): Path => path`${LISTS}/${id}`;

const listings = new SharedListings<Picklist>({ noun: "picklist", idOf: ({ id }) => id });

/** A list of values that fields of any process can offer. */
export const picklist = azuredevops.resource({
  type: "WorkitemtrackingprocessList",
  inputs: {
    /** The list's name. */
    name: string({ ...notBlank, autoName: true }),
    /** The type of its values. */
    type: string({
      oneOf: ["string", "integer"],
      default: "string",
      replaceOnChange: true,
      decode: (wire) => String(wire).toLowerCase(),
    }),
    /** The values. */
    items: list(string(notBlank), { required: true, minItems: 1 }),
    /** Whether users may also enter other values. */
    isSuggested: boolean({ default: false }),
  },
  outputs: {
    /** Its URL in the REST API. */
    url: string(STABLE),
  },
  validate({ type, items }) {
    const index = type === "integer" ? items.findIndex((item) => !/^-?\d+$/.test(item)) : -1;
    return index >= 0 && { path: `items[${index}]`, reason: "must be a whole number, as type is integer" };
  },
  holds: false,
  identity: ["name"],
  importId: "{id}",

  listing: {
    within: [ACCOUNT],
    run: async ({ client }) => (await client.processes.list<Picklist>(LISTS)).map(({ id }) => ({ id })),
  },

  find(context) {
    const { client, inputs } = context;
    return listings.find(context, {
      parent: undefined,
      list: () => client.processes.list<Picklist>(LISTS),
      read: (id) => findAt(client, listPath(id)),
      matches: ({ name }) => sameName(name, inputs.name),
    });
  },

  read: ({ client, id }) => findAt<Picklist>(client, listPath(id)),

  async create(context) {
    const { client, body } = context;
    return (await listings.create(context, undefined, () => send(client, "POST", LISTS, { body }))).id;
  },

  update(context) {
    const { client, id, inputs, body } = context;
    return listings.change(context, undefined, { id, name: inputs.name }, () =>
      send(client, "PUT", listPath(id), { body: { id, ...pick(body, "name", "items", "isSuggested") } }),
    );
  },

  delete: (context) =>
    listings.change(context, undefined, undefined, () => send(context.client, "DELETE", listPath(context.id))),
});
