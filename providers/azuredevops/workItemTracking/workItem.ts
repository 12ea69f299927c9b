import { AS_JSON_PATCH, type AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { integer, json, list, map, object, set, string, type ValuesOf } from "../../core";
import { locateInProject } from "../core/projects";
import { inProject, notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { extraValues, fieldValue, sameFieldValue, shownExtraFields } from "./extraFields";
import {
  findWorkItem,
  reparenting,
  unlessMissing,
  workItemsIn,
  workItemsTitled,
  type Operation,
  type WorkItem,
} from "./workItems";

const system = (name: string): { wire: string[] } => ({ wire: ["fields", `System.${name}`] });
const chosen = { ...notBlank, ignoreCase: true, serverDefault: true } as const;

/** The server tidies HTML by adding space before closing tags. */
const tidied = (html: string): string => html.replace(/\s+/g, " ").replaceAll(" </", "</").trim();

const fields = {
  ...inProject,
  /** Its type, such as `Task`, from the project's process. */
  type: string({
    ...notBlank,
    ...system("WorkItemType"),
    required: true,
    ignoreCase: true,
    replaceOnChange: true,
    inBody: false,
  }),
  /** Its title. */
  title: string({
    ...notBlank,
    ...system("Title"),
    required: true,
    maxLength: 255,
    normalize: (title) => title.trim(),
  }),
  /** Its description, in HTML. */
  description: string({ ...system("Description"), alwaysShown: true, cleared: "", normalizeEcho: tidied }),
  /** Its state, such as `Active`. */
  state: string({ ...chosen, ...system("State") }),
  /** Its area, such as `Shop\Web`, beginning with the project's name. */
  areaPath: string({ ...chosen, ...system("AreaPath") }),
  /** Its iteration, such as `Shop\Sprint 1`, beginning with the project's name. */
  iterationPath: string({ ...chosen, ...system("IterationPath") }),
  /** Its tags. */
  tags: set(
    string({
      pattern: [/^(?=.*\S)[^;,]+$/, "be a tag, with no comma or semicolon"],
      normalize: (tag) => tag.trim().toLowerCase(),
    }),
    {
      ...system("Tags"),
      cleared: "",
      encode: (tags) => (tags as string[]).join("; "),
      decode: (text) => String(text).split(/;\s*/).filter(Boolean),
    },
  ),
  /** The id of its parent. */
  parentId: integer({ ...system("Parent"), min: 1, inBody: false, indirect: "it is sent as a link" }),
  /** Values of custom fields, by reference name without `Custom.`. */
  customFields: map(string(notBlank), { inBody: false, deprecated: "Use additionalFieldsJson." }),
  /** Values of any other fields, as a JSON object by reference name. Fields that it does not name are left alone. */
  additionalFieldsJson: json({
    inBody: false,
    indirect: "each of its fields is sent on its own",
    validate: (text) => !/^\uFEFF?\s*\{/.test(text) && "must be a JSON object",
  }),
};

type Inputs = ValuesOf<typeof fields>;

const setting = (name: string, value: unknown, op: Operation["op"] = "add"): Operation => ({
  op,
  path: `/fields/${name}`,
  value: value ?? "",
});

/** A work item. Deleting it moves it to the recycle bin. */
export const workItem = azuredevops.resource({
  type: "Workitem",
  inputs: fields,
  outputs: {
    /** Its URL in the REST API. */
    url: string(),
    /** Its links. */
    relations: list(
      object({
        /** The kind of link. */
        rel: string(),
        /** What it links to. */
        url: string(),
      }),
    ),
  },
  atMostOne: [["customFields", "additionalFieldsJson"]],
  identity: ["projectId", "type", "title", "parentId"],
  importId: "{projectId}/{id}",
  locate: locateInProject,
  // A link is a revision of the parent too.
  lock: ({ parentId }) => (parentId ? `work item ${parentId}` : undefined),

  async find({ client, inputs }) {
    for (const id of await workItemsTitled(client, inputs)) {
      const other = await findWorkItem(client, inputs.projectId, id);
      if (other && isTwin(other, inputs)) return String(id);
    }
    return undefined;
  },

  async read({ client, id, state }) {
    const found = await findWorkItem(client, state.projectId, id);
    return found && { ...found, ...shownExtraFields(state, found.fields) };
  },

  async create({ client, inputs, body }) {
    // A new item can only be in its type's first state.
    const values = Object.entries({ ...(body.fields as object), ...extraValues(inputs) });
    const settings = values.filter(([name]) => name !== "System.State").map(([name, value]) => setting(name, value));
    const operations = [...settings, ...(await reparenting(client, inputs.parentId))];
    const ofType = path`${workItemsIn(inputs.projectId)}/$${inputs.type}`;
    return String((await client.workItemTracking.post<WorkItem>(ofType, operations, AS_JSON_PATCH)).id);
  },

  async complete({ client, inputs, live }) {
    const state = inputs.state || extraValues(inputs)["System.State"];
    if (!state || sameName(String(state), String(live.fields["System.State"]))) return;
    await edit(client, inputs, live, [setting("System.State", state)]);
  },

  async update({ client, inputs, prior, live, body, changed }) {
    const wanted = { ...(body.fields as object), ...extraValues(inputs) };
    const differing = Object.entries(wanted).filter(
      ([name, value]) => !sameFieldValue(value, fieldValue(live.fields, name)),
    );
    const dropped = Object.keys(extraValues(prior)).filter(
      (name) => fieldValue(wanted, name) === undefined && fieldValue(live.fields, name) !== undefined,
    );
    await edit(client, inputs, live, [
      // Tags that are added join the ones that are there.
      ...differing.map(([name, value]) => setting(name, value, name === "System.Tags" ? "replace" : "add")),
      ...dropped.map((name): Operation => ({ op: "remove", path: `/fields/${name}` })),
      ...(changed("parentId") ? await reparenting(client, inputs.parentId, live) : []),
    ]);
  },

  delete: ({ client, id, state }) =>
    unlessMissing(client.workItemTracking.delete(path`${workItemsIn(state.projectId)}/${id}`)),
});

async function edit(client: AzureDevOps, inputs: Inputs, { id }: WorkItem, operations: Operation[]): Promise<void> {
  if (operations.length === 0) return;
  await client.workItemTracking.patch(path`${workItemsIn(inputs.projectId)}/${id}`, operations, AS_JSON_PATCH);
}

/** Titles may repeat, so an item is taken for the declared one only if the rest agrees too. */
function isTwin({ fields }: WorkItem, inputs: Inputs): boolean {
  const shown = (name: string): string => String(fields[`System.${name}`] ?? "");
  const tags = shown("Tags").split(/;\s*/);
  return (
    shown("Parent") === String(inputs.parentId ?? "") &&
    (!inputs.areaPath || sameName(inputs.areaPath, shown("AreaPath"))) &&
    (!inputs.iterationPath || sameName(inputs.iterationPath, shown("IterationPath"))) &&
    (!inputs.description || tidied(inputs.description) === tidied(shown("Description"))) &&
    (inputs.tags ?? []).every((tag) => tags.some((other) => sameName(other, tag.trim()))) &&
    Object.entries(extraValues(inputs)).every(
      ([name, value]) => name === "System.State" || sameFieldValue(value, fieldValue(fields, name)),
    )
  );
}
