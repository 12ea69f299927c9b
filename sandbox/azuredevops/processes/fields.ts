import { z } from "zod";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { ApiError, invalid } from "../kit/errors";
import type { Organization } from "../kit/organization";
import { empty, list } from "../kit/replies";
import { enumeration, falseByDefault, guid, model, nonBlank, optional, sameName, withDefault } from "../kit/schema";
import { FIELD_TYPES, allFields, customFields, existingField, findField, type Field } from "./fieldModel";
import { groupsOf } from "./layoutModel";
import { existingList, picklists } from "./lists";
import { patched } from "./model";
import { workItemTypes } from "./typeModel";

const USAGES = { none: 0, workItem: 1, workItemLink: 2, tree: 3, workItemTypeExtension: 4 };

// That the vendor keeps `usage` and `readOnly` as they are sent is unconfirmed. A new field is never locked.
const creation = model(
  {
    name: nonBlank.max(128),
    referenceName: optional(nonBlank.max(128).regex(/^[^,;~:/\\*|?"&%$!+=()[\]{}<>-]*$/, "holds a reserved character")),
    type: enumeration(FIELD_TYPES),
    description: optional(z.string()),
    usage: withDefault(enumeration(USAGES), "workItem"),
    readOnly: falseByDefault,
    picklistId: optional(guid),
  },
  "_links url canSortBy isDeleted isIdentity isLocked isPicklist isPicklistSuggested isQueryable supportedOperations",
);
const change = model({ isDeleted: optional(z.boolean()), isLocked: optional(z.boolean()) });

const LONG_TEXT = ["plainText", "html", "history"];
const operation = (suffix: string, name: string): object => ({ referenceName: `SupportedOperations.${suffix}`, name });

function present(org: Organization, field: Field): object {
  const isLongText = LONG_TEXT.includes(field.type);
  return {
    ...field,
    // An identity field reads back as a string with a flag.
    type: field.type === "identity" ? "string" : field.type,
    isIdentity: field.type === "identity",
    isDeleted: field.isDeleted || undefined,
    isPicklist: field.picklistId !== undefined,
    isPicklistSuggested: picklists(org).get(field.picklistId ?? "")?.isSuggested ?? false,
    canSortBy: !isLongText,
    isQueryable: true,
    supportedOperations: isLongText
      ? [operation("Contains", "Contains"), operation("NotContains", "Does Not Contain")]
      : [operation("Equals", "="), operation("NotEquals", "<>")],
    url: `${org.url}/_apis/wit/fields/${encodeURIComponent(field.referenceName)}`,
  };
}

function requireFreeNames(org: Organization, { name, referenceName }: Field): void {
  const taken = [name, referenceName].find((wanted) => findField(org, wanted));
  if (taken) throw new ApiError(400, "ProcessFieldAlreadyExistsException", `A field named ${taken} already exists.`);
}

/** That a new field may take the place of a deleted one is unconfirmed. */
function create(call: Call): object {
  const { org } = call;
  const { name, type, description, usage, readOnly, picklistId, ...given } = call.body(creation);
  const referenceName = given.referenceName ?? `Custom.${name.replace(/[^\p{L}\d]/gu, "")}`;
  if (picklistId && !sameName(existingList(org, picklistId).type, type)) {
    throw invalid("body.picklistId", `the list does not hold values of type ${type}`);
  }
  const flags = { readOnly, isLocked: false, isDeleted: false };
  const field = { referenceName, name, type, description, usage, picklistId, ...flags };
  requireFreeNames(org, field);
  customFields(org).set(referenceName.toLowerCase(), field);
  return present(org, field);
}

function customFieldOf(call: Call, { evenDeleted = false } = {}): Field {
  const wanted = call.param("fieldNameOrRefName");
  const found = findField(call.org, wanted);
  const field = customFields(call.org).get((found?.referenceName ?? wanted).toLowerCase());
  if (found && !field) throw invalid("fieldNameOrRefName", "a built-in field cannot be changed or deleted");
  if (field && (evenDeleted || !field.isDeleted)) return field;
  // The status is unconfirmed.
  throw new ApiError(404, "ProcessFieldCouldNotBeFoundException", `The field ${wanted} could not be found.`);
}

function update(call: Call): object {
  const { isDeleted, isLocked } = call.body(change);
  if (isDeleted) throw invalid("body.isDeleted", "can only be false, which restores a field");
  const field = customFieldOf(call, { evenDeleted: isDeleted === false });
  if (isDeleted === false) {
    const message = `The field ${field.referenceName} has not been deleted.`;
    if (!field.isDeleted) throw new ApiError(400, "FieldHasNotBeenDeletedException", message);
    requireFreeNames(call.org, field);
  }
  return present(call.org, patched(field, { isDeleted, isLocked }));
}

/** The field also leaves every work item type. */
function remove(call: Call): Response {
  const field = customFieldOf(call);
  field.isDeleted = true;
  for (const type of workItemTypes(call.org).values()) {
    type.fields = type.fields.filter(({ referenceName }) => referenceName !== field.referenceName);
    for (const group of groupsOf(type)) group.controls = group.controls.filter(({ id }) => id !== field.referenceName);
  }
  return empty();
}

function readAll(call: Call): Response {
  const { $expand } = call.query({
    $expand: enumeration({ none: 0, extensionFields: 1, includeDeleted: 2 }).optional(),
  });
  const fields = allFields(call.org, { evenDeleted: $expand === "includeDeleted" });
  return list(fields.map((field) => present(call.org, field)));
}

export const workItemFieldsArea: Area = {
  name: "wit",
  locations: [
    {
      id: "b51fd764-e5c2-4b9b-aaf7-3395cf4bdd94",
      resourceName: "fields",
      routeTemplate: "{project}/_apis/wit/fields/{fieldNameOrRefName}",
      resourceVersion: 3,
      collection: { GET: readAll, POST: create },
      item: {
        GET: (call) => present(call.org, existingField(call.org, call.param("fieldNameOrRefName"), 404)),
        PATCH: update,
        DELETE: remove,
      },
    },
  ],
};
