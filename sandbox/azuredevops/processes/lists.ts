import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Location } from "../kit/area";
import type { Call } from "../kit/call";
import { ApiError, invalid } from "../kit/errors";
import { rowsWhere, table, type Organization } from "../kit/organization";
import { empty, list, withStatus } from "../kit/replies";
import { falseByDefault, model, nonBlank, oneOf, optional, sameName } from "../kit/schema";
import { allFields } from "./fieldModel";
import { PROCESSES_ROUTE, patched } from "./model";

interface Picklist {
  id: string;
  name: string;
  type: "String" | "Integer";
  isSuggested: boolean;
  items: string[];
}

export const picklists = table<Picklist>("picklists");

const listType = oneOf("String", "Integer");
const contents = { items: z.array(nonBlank).min(1), isSuggested: falseByDefault };
const creation = model({ ...contents, name: nonBlank, type: listType }, "id url");
const change = model({ ...contents, name: optional(nonBlank), type: optional(listType) }, "id url");

export function existingList(org: Organization, id: string): Picklist {
  const picklist = picklists(org).get(id.toLowerCase());
  if (!picklist) throw new ApiError(404, "WorkItemPickListNotFoundException", `The list ${id} was not found.`);
  return picklist;
}

const listOf = (call: Call): Picklist => existingList(call.org, call.param("listId"));

const present = (org: Organization, picklist: Picklist): object => ({
  ...picklist,
  url: `${org.url}/${PROCESSES_ROUTE}/lists/${picklist.id}`,
});

function save(org: Organization, picklist: Picklist): object {
  const { id, name, type, items } = picklist;
  if (type === "Integer" && !items.every((item) => /^-?\d+$/.test(item)))
    throw invalid("body.items", "must be integers");
  if (new Set(items.map((item) => item.toLowerCase())).size < items.length) {
    throw new ApiError(400, "WorkItemPickListItemNameAlreadyInUseException", "The list holds an item twice.");
  }
  // That two lists cannot share a name is unconfirmed.
  if (rowsWhere(picklists(org), (other) => other.id !== id && sameName(other.name, name)).length > 0) {
    throw new ApiError(400, "WorkItemPickListAlreadyExistsException", `A list named ${name} already exists.`);
  }
  picklists(org).set(id, picklist);
  return present(org, picklist);
}

function create(call: Call): Response {
  const { name, type, isSuggested, items } = call.body(creation);
  return withStatus(201, save(call.org, { id: randomUUID(), name, type, isSuggested, items }));
}

function update(call: Call): object {
  const picklist = listOf(call);
  const { name, type = picklist.type, isSuggested, items } = call.body(change);
  if (type !== picklist.type) throw invalid("body.type", "cannot be changed");
  return save(call.org, patched({ ...picklist }, { name, isSuggested, items }));
}

function remove(call: Call): Response {
  const { id } = listOf(call);
  const user = allFields(call.org).find(({ picklistId }) => picklistId === id);
  if (user) {
    const message = `The list ${id} is used by the field ${user.referenceName}.`;
    throw new ApiError(400, "CannotDeletePicklistReferencedByFieldException", message);
  }
  picklists(call.org).delete(id);
  return empty();
}

export const listsLocation: Location = {
  id: "01e15468-e27c-4e20-a974-bd957dcccebc",
  resourceName: "lists",
  routeTemplate: `${PROCESSES_ROUTE}/lists/{listId}`,
  collection: {
    GET: ({ org }) => list([...picklists(org).values()].map((row) => ({ ...present(org, row), items: undefined }))),
    POST: create,
  },
  item: { GET: (call) => present(call.org, listOf(call)), PUT: update, DELETE: remove },
};
