import type { AzureDevOps } from "../../../clients/azuredevops";
import { integer, string } from "../../core";
import { locateInProject } from "../core/projects";
import { inProject } from "../fields";
import { azuredevops } from "../vendor";
import { addressOf, allAreas, areaAt, areaPathOf, findArea, namesOf, namesOfParent, type AreaNode } from "./areaTree";
import { workItemsInArea } from "./workItems";

// https://learn.microsoft.com/azure/devops/organizations/settings/about-areas-iterations#naming-restrictions
const FORBIDDEN = /[\\/:"*?<>|#$&+\p{Cc}]/gu;
const RESERVED = /^(\s*|\.\.?|PRN|CON|NUL|AUX|COM([1-9]|10)|LPT[1-9])$/i;

/**
 * Enough to name in an error. A query with no limit fails when it matches very many.
 * https://github.com/nkdAgility/azure-devops-migration-tools/issues/1005
 */
const WORK_ITEMS_TO_NAME = 20;

/** An area of a project, by which work items are grouped and given to teams. */
export const area = azuredevops.resource({
  type: "Area",
  inputs: {
    ...inProject,
    /** Its name, unique among its parent's areas. */
    name: string({
      autoName: { fit: (name: string) => name.replace(FORBIDDEN, "-") },
      maxLength: 255,
      validate: [
        (name) => name.search(FORBIDDEN) >= 0 && 'must hold no control character and none of \\/:"*?<>|#$&+',
        (name) => RESERVED.test(name) && "must not be blank, or a reserved name such as .. or CON",
      ],
    }),
    /** The `id` of the area that it is below. Unset, it is below the project's root area. A change moves it. */
    parentAreaId: integer({ min: 0, inBody: false, indirect: "that area's path is in the URL", references: "Area" }),
  },
  outputs: {
    /** Its path, such as `Shop\Web`, for a team's `areas` or a work item's `areaPath`. */
    path: string({ readFrom: "areaPath", changesWith: ["name", "parentAreaId"] }),
  },
  identity: ["projectId", "parentAreaId", "name"],
  importId: "{projectId}/{id}",
  locate: locateInProject,
  // A rename or a move changes the address of every area below.
  lock: ({ projectId }) => `areas of ${projectId.toLowerCase()}`,
  // https://learn.microsoft.com/azure/devops/organizations/settings/about-areas-iterations
  holds: "its history in charts, and the permissions set on it",

  listing: {
    within: ["Project"],
    run: async ({ client, parent }) =>
      parent
        ? (await allAreas(client, parent.id)).map(({ id }) => ({ id: String(id), at: { projectId: parent.id } }))
        : [],
  },

  // A delete takes the areas below along, and puts all their work items in its parent.
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/wit/7.1/workItemTracking.json#L1083
  async contents({ client, id, state }) {
    const node = await findArea(client, state.projectId, id, 1);
    if (!node) return [];
    const items = await workItemsInArea(client, state.projectId, areaPathOf(node), WORK_ITEMS_TO_NAME);
    return [
      ...(node.children ?? []).map(({ name }) => `area ${JSON.stringify(name)}`),
      ...items.map((item) => `the area path of work item ${item}`),
    ];
  },

  async find({ client, inputs }) {
    const names = [...(await namesOfParent(client, inputs)), inputs.name];
    return (await areaAt(client, inputs.projectId, names))?.id.toString();
  },

  async read({ client, id, state, wanted }) {
    const node = await findArea(client, state.projectId, id);
    if (!node) return undefined;
    const parentAreaId = await parentIdOf(client, state.projectId, node, (wanted ?? state).parentAreaId);
    return { ...node, parentAreaId, areaPath: areaPathOf(node) };
  },

  async create({ client, inputs, body }) {
    const parent = addressOf(inputs.projectId, await namesOfParent(client, inputs));
    return String((await client.workItemTracking.post<AreaNode>(parent, body)).id);
  },

  async update({ client, inputs, live, body, changed }) {
    if (!changed("parentAreaId"))
      return client.workItemTracking.patch(addressOf(inputs.projectId, namesOf(live)), body);
    // "Move an area node" in https://learn.microsoft.com/rest/api/azure/devops/wit/classification-nodes/create-or-update
    const parent = addressOf(inputs.projectId, await namesOfParent(client, inputs));
    return client.workItemTracking.post(parent, { id: live.id, ...body }, { idempotent: true });
  },

  async delete({ client, id, state }) {
    const node = await findArea(client, state.projectId, id);
    if (node) await client.workItemTracking.delete(addressOf(state.projectId, namesOf(node)));
  },
});

/** A program may name the root by its id, by 0 or not at all. `declared` says which. */
async function parentIdOf(
  client: AzureDevOps,
  projectId: string,
  node: AreaNode,
  declared: number | undefined,
): Promise<number | undefined> {
  const names = namesOf(node);
  if (names.length === 0) throw new Error(`${node.id} is the project's root area, which an Area cannot manage.`);
  if (names.length === 1 && !declared) return declared;
  const parent = await areaAt(client, projectId, names.slice(0, -1));
  if (!parent) throw new Error(`the area ${areaPathOf(node)} moved while it was being read. Try again.`);
  return parent.id;
}
