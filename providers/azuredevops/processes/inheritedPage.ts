import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { string } from "../../core";
import { notBlank } from "../fields";
import { azuredevops } from "../vendor";
import { addressPart, inType } from "./commonFields";
import { pagesPath, readPages, withId, type Page } from "./layout";
import { listingInType } from "./listing";
import { overridesIn, undoOverrides } from "./overrides";
import { entryOf, lockProcess, send, type TypeAddress } from "./requests";

const keyOf = (address: TypeAddress & { pageId: string }): string => entryOf(address, "page", address.pageId);

/** The title of a page that a work item type's form inherits. Deleting this puts back the title that it had. */
export const inheritedPage = azuredevops.resource({
  type: "WorkitemtrackingprocessInheritedPage",
  inputs: {
    ...inType,
    /** The id of the inherited page, from the type's `pages`. */
    pageId: string({ ...addressPart, replaceOnChange: true, readFrom: "id" }),
    /** The page's title. */
    label: string({ ...notBlank, required: true }),
  },
  isSetting: true,
  holds: false,
  claims: (inputs) => [keyOf(inputs)],
  idFrom: ["pageId"],
  identity: ["processId", "workItemTypeId", "pageId"],
  importId: "{processId}/{workItemTypeId}/{id}",
  lock: lockProcess,

  listing: listingInType(async ({ pages }) =>
    (await pages())
      .filter(({ inherited, overridden }) => inherited && overridden)
      .map(({ id, label }) => ({ id, name: label })),
  ),

  read: ({ client, id, state }) => findInherited(client, state, id),

  async create({ client, inputs, body, entries }) {
    const page = await findInherited(client, inputs, inputs.pageId);
    if (!page) throw new Error(`pageId ${JSON.stringify(inputs.pageId)} is not a page of ${inputs.workItemTypeId}.`);
    entries.remember(keyOf(inputs), overridesIn(page));
    await send(client, "PATCH", pagesPath(inputs), { body: { id: page.id, ...body }, idempotent: true });
    return page.id;
  },

  update: ({ client, id, inputs, body }) => send(client, "PATCH", pagesPath(inputs), { body: { id, ...body } }),

  delete: ({ client, id, state, entries }) =>
    undoOverrides({
      released: entries.release(keyOf(state)),
      ours: state,
      read: async () => overridesIn(await findInherited(client, state, id)),
      write: (overrides) => send(client, "PATCH", pagesPath(state), { body: { id, ...overrides } }),
      revert: () => send(client, "DELETE", path`${pagesPath(state)}/${id}`),
    }),
});

/**
 * The call that reverts an inherited page would delete a custom one.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/workitemtrackingprocess/resource_inherited_page.go#L178
 */
async function findInherited(client: AzureDevOps, type: TypeAddress, id: string): Promise<Page | undefined> {
  const page = withId(await readPages(client, type), id);
  if (!page || page.inherited) return page;
  throw new Error(`pageId ${JSON.stringify(id)} names a custom page. Use WorkitemtrackingprocessPage for it.`);
}
