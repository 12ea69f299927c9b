import type { AzureDevOps } from "../../../clients/azuredevops";
import { ApiError, path, type Path } from "../../../clients/http";
import { STABLE, boolean, integer, list, omit, pick, string } from "../../core";
import { notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { addressPart, inTypeByReferenceName } from "./commonFields";
import { groupControl, numbered, setControls } from "./groupControls";
import { areInline, ifDeletable, pagesPath, readGroups, withId, type Control, type Group } from "./layout";
import { listingInType } from "./listing";
import { lockProcess, send, type TypeAddress } from "./requests";

type Section = Pick<Group, "pageId" | "sectionId">;

const groupsAt = (type: TypeAddress, { pageId, sectionId }: Section): Path =>
  path`${pagesPath(type)}/${pageId}/sections/${sectionId}/groups`;

const findGroup = async (client: AzureDevOps, type: TypeAddress, id: string): Promise<Group | undefined> =>
  ifDeletable(withId(await readGroups(client, type), id));

/** A group that is not where a read showed it has moved since, so it is read again. */
function retryIfMoved(error: unknown): never {
  const moved = error instanceof ApiError && error.code === "FormLayoutGroupDoesNotExistException";
  throw moved ? new ApiError(error.message, { kind: "stale" }) : error;
}

/** A group of controls on a page of a work item type's form. */
export const formGroup = azuredevops.resource({
  type: "WorkitemtrackingprocessGroup",
  inputs: {
    ...inTypeByReferenceName,
    /** The group's heading, unique on the page. */
    label: string({ ...notBlank, required: true }),
    /** The id of the page that holds it. A change moves it. */
    pageId: string({ ...addressPart, references: "WorkitemtrackingprocessPage" }),
    /** The id of the page's section that holds it, such as `Section1`. A change moves it. */
    sectionId: string(addressPart),
    /** Its place in the section, counted from 0. */
    order: integer({ serverDefault: true, alwaysShown: true, changesWith: "any" }),
    /** Whether the form shows it. */
    visible: boolean({ default: true }),
    /** All its controls, in order. Leave this out when `WorkitemtrackingprocessControl` resources fill the group. */
    controls: list(groupControl, { key: "id", serverDefault: true, ...STABLE }),
  },
  holds: false,
  // Unconfirmed: deleting an inherited group only undoes its changes.
  async contents({ client, id, state, declared }) {
    const live = await findGroup(client, state, id);
    if (!live || live.inherited) return [];
    const others = live.controls.filter((control) => !withId(declared.controls ?? [], control.id));
    return others.map((control) => `control ${JSON.stringify(control.id)}`);
  },
  identity: ["processId", "workItemTypeReferenceName", "pageId", "label"],
  importId: "{processId}/{workItemTypeReferenceName}/{pageId}/{sectionId}/{id}",
  lock: lockProcess,

  listing: listingInType(async ({ groups }) =>
    (await groups())
      .filter(ifDeletable)
      .map(({ id, label, pageId, sectionId }) => ({ id, at: { pageId, sectionId }, name: label })),
  ),
  deriveInputs: (derived, { controls = [] }) => (areInline(controls) ? derived : omit(derived, "controls")),

  async find({ client, inputs }) {
    const custom = (await readGroups(client, inputs)).filter(({ inherited }) => !inherited);
    return custom.find(({ pageId, label }) => sameName(pageId, inputs.pageId) && sameName(label, inputs.label))?.id;
  },

  read: ({ client, id, state }) => findGroup(client, state, id),

  async create({ client, inputs, body }) {
    const controls = inputs.controls && numbered(body.controls as Control[]);
    return (await send<Group>(client, "POST", groupsAt(inputs, inputs), { body: { ...body, controls } })).id;
  },

  async update({ client, id, inputs, merged, live, changed }) {
    const target = path`${groupsAt(inputs, inputs)}/${id}`;
    const body = { id, ...pick(inputs, "label", "order", "visible") };
    if (!sameName(live.pageId, inputs.pageId) || !sameName(live.sectionId, inputs.sectionId)) {
      const query = { removeFromPageId: live.pageId, removeFromSectionId: live.sectionId };
      await send(client, "PUT", target, { body, query }).catch(retryIfMoved);
    } else if (changed("label", "order", "visible")) {
      await send(client, "PATCH", target, { body }).catch(retryIfMoved);
    }
    if (changed("controls")) await setControls(client, inputs, live, merged.controls as Control[]);
  },

  async delete({ client, id, state }) {
    const live = await findGroup(client, state, id);
    if (live) await send(client, "DELETE", path`${groupsAt(state, live)}/${id}`).catch(retryIfMoved);
  },
});
