import { precaution } from "../../../operation";
import { STABLE, list, object, pick, string } from "../../core";
import { notBlank } from "../fields";
import { sameName } from "../names";
import { SharedListings } from "../sharedListings";
import { azuredevops } from "../vendor";
import { displayName, enabledUnlessDisabled, hexColor, inProcess } from "./commonFields";
import { findAt, lockProcess, send, typeIn, typesIn, type WorkItemType } from "./requests";
import { additionsTo, doomedWorkItems } from "./typeContents";

const listings = new SharedListings<WorkItemType>({
  noun: "work item type",
  idOf: ({ referenceName }) => referenceName,
});

const control = object({
  /** The control's id. */
  id: string(),
});
const group = object({
  /** The group's id. */
  id: string(),
  /** The group's controls. */
  controls: list(control),
});
const section = object({
  /** The section's id. */
  id: string(),
  /** The section's groups. */
  groups: list(group),
});
const page = object({
  /** The page's id. */
  id: string(),
  /** `custom`, `history`, `links` or `attachments`. */
  pageType: string(),
  /** The page's sections. */
  sections: list(section),
});

/** A work item type in an inherited process: a new one, or one that inherits from a system type so as to change it. */
export const workItemType = azuredevops.resource({
  type: "WorkitemtrackingprocessWorkitemtype",
  inputs: {
    ...inProcess,
    /** The type's name, unique in the process. A type that inherits has its parent's name. */
    name: string({ ...displayName, ignoreCase: true, replaceOnChange: true }),
    /** The reference name of the system type to inherit from, such as `Microsoft.VSTS.WorkItemTypes.Bug`. */
    parentWorkItemReferenceName: string({
      ignoreCase: true,
      replaceOnChange: true,
      wire: "inheritsFrom",
      readFrom: "inherits",
    }),
    /** What the type is for. */
    description: string({ cleared: "" }),
    /** The color of its work items. */
    color: string({ ...hexColor, default: "#009ccc" }),
    /** The icon of its work items. */
    icon: string({ ...notBlank, default: "icon_clipboard" }),
    ...enabledUnlessDisabled,
  },
  outputs: {
    /** The name by which other resources refer to it, which is also its id. */
    referenceName: string(STABLE),
    /** Its URL in the REST API. */
    url: string(STABLE),
    /** The pages of its form. */
    pages: list(page, { readFrom: "layout.pages", ...STABLE }),
  },
  holds: async ({ client, id, state }) =>
    (await doomedWorkItems(client, state.processId as string, id)).length > 0 && "every work item of this type",
  contents: async ({ client, id, state: { processId } }) => [
    ...(await doomedWorkItems(client, processId, id)),
    ...(await additionsTo(client, { processId, workItemTypeId: id })),
  ],
  idFrom: ["name"],
  identity: ["processId", "name"],
  importId: "{processId}/{id}",
  lock: lockProcess,

  listing: {
    within: ["WorkitemtrackingprocessProcess"],
    async run({ client, parent }) {
      if (parent?.state.customizationType !== "inherited") return [];
      return (await client.processes.list<WorkItemType>(typesIn(parent.id)))
        .filter(({ customization }) => customization !== "system")
        .map(({ referenceName }) => ({ id: referenceName, at: { processId: parent.id } }));
    },
  },

  find(context) {
    const { client, inputs } = context;
    return listings.find(context, {
      parent: inputs.processId,
      list: () => client.processes.list<WorkItemType>(typesIn(inputs.processId)),
      read: (id) => findAt(client, typeIn(inputs.processId, id)),
      matches: (type) => type.customization !== "system" && sameName(type.name, inputs.name),
    });
  },

  async read({ client, id, state }) {
    const type = await findAt<WorkItemType>(client, typeIn(state.processId, id), { $expand: "layout" });
    return type && type.customization !== "system" ? { isDisabled: false, ...type } : undefined;
  },

  async create(context) {
    const { client, inputs, body } = context;
    const made = await listings.create(context, inputs.processId, () =>
      send(client, "POST", typesIn(inputs.processId), { body }),
    );
    return made.referenceName;
  },

  update: ({ client, id, inputs, body }) =>
    send(client, "PATCH", typeIn(inputs.processId, id), {
      body: pick(body, "description", "color", "icon", "isDisabled"),
    }),

  // Under the same name, the old type is deleted first. A system type's name is only for the type that inherits from it.
  vetReplacement: ({ client, inputs: { processId, name, parentWorkItemReferenceName: parent } }) =>
    precaution(async () => {
      const namesake = (await client.processes.list<WorkItemType>(typesIn(processId))).find((type) =>
        sameName(type.name, name),
      );
      const system = namesake?.customization === "system" ? namesake.referenceName : namesake?.inherits;
      if (sameName(system ?? "", parent ?? "")) return;
      throw new Error(`parentWorkItemReferenceName must be ${system ?? "unset"} for a type named ${name}.`);
    }),

  delete(context) {
    const { client, id, state } = context;
    return listings.change(context, state.processId, undefined, () =>
      send(client, "DELETE", typeIn(state.processId, id)),
    );
  },
});
