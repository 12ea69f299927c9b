import { AS_JSON_PATCH, type AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { precaution } from "../../../operation";
import { hasUnknown, integer, json, list, map, object, set, string, type ValuesOf } from "../../core";
import { findProject, locateInProject } from "../core/projects";
import { inProject, notBlank } from "../fields";
import { confirmGone } from "../gone";
import { sameName } from "../names";
import { mayReadAllWorkItems } from "../security/caller";
import { azuredevops } from "../vendor";
import { extraValues, fieldValue, sameFieldValue, shownExtraFields } from "./extraFields";
import {
  findWorkItem,
  followWorkItem,
  isRecycled,
  projectOf,
  reparenting,
  unlessMissing,
  workItemsIn,
  workItemsOfType,
  type Operation,
  type WorkItem,
} from "./workItems";

const system = (name: string): { wire: string[] } => ({ wire: ["fields", `System.${name}`] });
const chosen = { ...notBlank, ignoreCase: true, serverDefault: true } as const;

/** The server tidies HTML by adding space before closing tags. */
const tidied = (html: string): string => html.replace(/\s+/g, " ").replaceAll(" </", "</").trim();

const fields = {
  ...inProject,
  /** Its type, such as `Task`, from the project's process. When it changes, `state` must be one that the new type has. */
  type: string({
    ...notBlank,
    ...system("WorkItemType"),
    required: true,
    ignoreCase: true,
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
  description: string({
    ...system("Description"),
    alwaysShown: true,
    cleared: "",
    normalizeEcho: tidied,
    changesWith: ["additionalFieldsJson"],
  }),
  /** Its state, such as `Active`. */
  state: string({ ...chosen, ...system("State"), changesWith: ["projectId", "type", "additionalFieldsJson"] }),
  /** Its area, such as `Shop\Web`, beginning with the project's name. */
  areaPath: string({
    ...chosen,
    ...system("AreaPath"),
    references: { type: "Area", output: "path" },
    changesWith: ["projectId", "additionalFieldsJson"],
  }),
  /** Its iteration, such as `Shop\Sprint 1`, beginning with the project's name. */
  iterationPath: string({ ...chosen, ...system("IterationPath"), changesWith: ["projectId", "additionalFieldsJson"] }),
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
  parentId: integer({
    ...system("Parent"),
    min: 1,
    inBody: false,
    indirect: "it is sent as a link",
    references: "Workitem",
  }),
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

/** A work item. A new `projectId` moves it there, and deleting it moves it to the recycle bin. */
export const workItem = azuredevops.resource({
  type: "Workitem",
  inputs: fields,
  outputs: {
    /** Its URL in the REST API. */
    url: string({ changesWith: ["projectId"] }),
    /** Its links. */
    relations: list(
      object({
        /** The kind of link. */
        rel: string(),
        /** What it links to. */
        url: string(),
      }),
      { changesWith: "any" },
    ),
  },
  atMostOne: [["customFields", "additionalFieldsJson"]],
  holds: "its history, comments and attachments",
  identity: ["projectId", "type", "title", "parentId"],
  importId: "{projectId}/{id}",
  locate: locateInProject,
  listing: { impossible: "Work items are a project's content, not its set-up, so they are imported one by one." },
  // Linking a child also revises the parent, so the children of one parent take turns.
  lock: ({ parentId }) => (parentId ? `work item ${parentId}` : undefined),

  async find({ client, inputs }) {
    const twins: string[] = [];
    for (const id of await workItemsOfType(client, inputs)) {
      const other = await findWorkItem(client, inputs.projectId, id);
      if (other && isTwin(other, inputs)) twins.push(String(id));
    }
    return twins;
  },

  async read({ client, id, state, isRefresh }) {
    const found = await followWorkItem(client, state.projectId, id);
    if (found) return { ...found, projectId: projectOf(found), ...shownExtraFields(state, found.fields) };
    if (isRefresh) await confirmDeleted(client, state.projectId, id);
    return undefined;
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
    const wanted = {
      ...(await relocation(client, inputs, live)),
      ...(changed("type") && { "System.WorkItemType": inputs.type }),
      ...(body.fields as object),
      ...extraValues(inputs),
    };
    const differing = Object.entries(wanted).filter(
      ([name, value]) => !sameFieldValue(value, fieldValue(live.fields, name)),
    );
    const dropped = Object.keys(extraValues(prior)).filter(
      (name) => fieldValue(wanted, name) === undefined && fieldValue(live.fields, name) !== undefined,
    );
    await edit(client, inputs, live, [
      // For tags, `add` merges with those that are there, so they take `replace`.
      // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/workitemtracking/resource_workitem.go#L311
      ...differing.map(([name, value]) => setting(name, value, name === "System.Tags" ? "replace" : "add")),
      ...dropped.map((name): Operation => ({ op: "remove", path: `/fields/${name}` })),
      ...(changed("parentId") ? await reparenting(client, inputs.parentId, live) : []),
    ]);
  },

  // A new project moves the item. But an unknown id may mean that its project is being replaced, and takes it along.
  judge: async ({ inputs }) => ({ inPlace: hasUnknown(inputs.projectId) ? [] : ["projectId"] }),

  async delete({ client, id, state }) {
    const recycleIn = (projectId: string | undefined): Promise<unknown> =>
      unlessMissing(client.workItemTracking.send({ method: "DELETE", path: path`${workItemsIn(projectId)}/${id}` }));
    if (await recycleIn(state.projectId)) return;
    const moved = await precaution(() => findWorkItem(client, undefined, id));
    await (moved ? recycleIn(projectOf(moved)) : confirmDeleted(client, state.projectId, id));
  },
});

function confirmDeleted(client: AzureDevOps, projectId: string, id: string): Promise<void> {
  return confirmGone({
    noun: "work item",
    id,
    isInBin: () => isRecycled(client, projectId, id),
    mayRead: () => mayReadAllWorkItems(client, projectId),
  });
}

/**
 * The fields that take an item to the declared project, if it is in another.
 * https://learn.microsoft.com/rest/api/azure/devops/wit/work-items/update#move-work-item
 */
async function relocation(client: AzureDevOps, { projectId }: Inputs, live: WorkItem): Promise<object> {
  if (sameName(projectOf(live) ?? projectId, projectId)) return {};
  const name = (await findProject(client, projectId))?.name;
  if (!name) throw new Error(`projectId ${projectId} names no project.`);
  return { "System.TeamProject": name, "System.AreaPath": name, "System.IterationPath": name };
}

async function edit(client: AzureDevOps, inputs: Inputs, live: WorkItem, operations: Operation[]): Promise<void> {
  if (operations.length === 0) return;
  const items = workItemsIn(projectOf(live) ?? inputs.projectId);
  await client.workItemTracking.patch(path`${items}/${live.id}`, operations, AS_JSON_PATCH);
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
