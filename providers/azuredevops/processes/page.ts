import { path } from "../../../clients/http";
import { STABLE, boolean, integer, list, object, string } from "../../core";
import { notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { inType } from "./commonFields";
import { groupsOn, ifDeletable, pagesPath, readPages, withId, type Page } from "./layout";
import { listingInType } from "./listing";
import { lockProcess, send } from "./requests";

/** A custom page of a work item type's form. */
export const formPage = azuredevops.resource({
  type: "WorkitemtrackingprocessPage",
  inputs: {
    ...inType,
    /** The page's title, unique in the form. */
    label: string({ ...notBlank, required: true }),
    /** Its place among the pages, counted from 0. */
    order: integer({ serverDefault: true, alwaysShown: true, changesWith: "any" }),
    /** Whether the form shows it. */
    visible: boolean({ default: true }),
  },
  outputs: {
    /** The page's columns, which hold its groups. */
    sections: list(
      object({
        /** The section's id. */
        id: string(),
      }),
      STABLE,
    ),
  },
  holds: false,
  // Deleting an inherited page only undoes its changes.
  // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/workitemtrackingprocess/resource_inherited_page.go#L178
  async contents({ client, id, state }) {
    const page = withId(await readPages(client, state), id);
    return page && !page.inherited ? groupsOn(page).map(({ label }) => `group ${JSON.stringify(label)}`) : [];
  },
  identity: ["processId", "workItemTypeId", "label"],
  importId: "{processId}/{workItemTypeId}/{id}",
  lock: lockProcess,

  listing: listingInType(async ({ pages }) =>
    (await pages()).filter(({ inherited }) => !inherited).map(({ id, label }) => ({ id, name: label })),
  ),

  find: async ({ client, inputs }) =>
    (await readPages(client, inputs)).find((page) => !page.inherited && sameName(page.label, inputs.label))?.id,

  read: async ({ client, id, state }) => ifDeletable(withId(await readPages(client, state), id)),

  create: async ({ client, inputs, body }) =>
    (await send<Page>(client, "POST", pagesPath(inputs), { body: { ...body, pageType: "custom" } })).id,

  update: ({ client, id, inputs, body }) => send(client, "PATCH", pagesPath(inputs), { body: { id, ...body } }),

  delete: ({ client, id, state }) => send(client, "DELETE", path`${pagesPath(state)}/${id}`),
});
