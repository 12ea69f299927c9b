import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import { STABLE, integer, pick, string } from "../../core";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { displayName, hexColor, inType } from "./commonFields";
import { listingInType, type TypeContext } from "./listing";
import { findAt, lockProcess, send, typePath, type TypeAddress } from "./requests";

export interface State {
  id: string;
  name: string;
  stateCategory: string;
  customizationType: string;
  hidden?: boolean;
}

const statesOf = (type: TypeAddress): Path => path`${typePath(type)}/states`;

export const statePath = (type: TypeAddress, id: string): Path => path`${statesOf(type)}/${id}`;

export const listStates = (client: AzureDevOps, type: TypeAddress): Promise<State[]> =>
  client.processes.list<State>(statesOf(type));

export const isCustom = ({ customizationType }: State): boolean => customizationType === "custom";

export const statesInWalk = ({ client, type, once }: TypeContext): Promise<State[]> =>
  once(`states ${type.processId} ${type.workItemTypeId}`, () => listStates(client, type));

/** By category, the names that the system processes give their first, working and last states. */
const USUAL_NAMES = {
  Proposed: ["New", "To Do", "Proposed"],
  InProgress: ["Active", "Committed", "Doing"],
  Completed: ["Closed", "Done"],
};

/** A new custom type gets a state in each of three categories. The API marks them `custom`, like those added later. */
const initialStates = (states: State[]): State[] =>
  Object.entries(USUAL_NAMES).flatMap(
    ([category, names]) =>
      states.find(({ stateCategory, name }) => stateCategory === category && names.includes(name)) ?? [],
  );

/** A custom state in a work item type's workflow. */
export const workflowState = azuredevops.resource({
  type: "WorkitemtrackingprocessState",
  inputs: {
    ...inType,
    /** The state's name, unique in the type. */
    name: string({ ...displayName, ignoreCase: true, replaceOnChange: true }),
    /** The state's color, such as `#b2b2b2`. */
    color: string({ ...hexColor, required: true }),
    /** How boards and backlogs treat it. */
    stateCategory: string({ required: true, oneOf: ["Proposed", "InProgress", "Resolved", "Completed", "Removed"] }),
    /** Its place in the whole workflow, counted from 1, which must be among the states of its category. */
    order: integer({ serverDefault: true, alwaysShown: true, changesWith: "any" }),
  },
  outputs: {
    /** Its URL in the REST API. */
    url: string(STABLE),
  },
  holds: false,
  identity: ["processId", "workItemTypeId", "name"],
  importId: "{processId}/{workItemTypeId}/{id}",
  lock: lockProcess,

  listing: listingInType(async (context) => {
    const custom = (await statesInWalk(context)).filter(isCustom);
    const initial = context.parent?.state.parentWorkItemReferenceName ? [] : initialStates(custom);
    return custom.map((state) => ({ id: state.id, builtIn: initial.includes(state) }));
  }),

  find: async ({ client, inputs }) =>
    (await listStates(client, inputs)).find((state) => isCustom(state) && sameName(state.name, inputs.name))?.id,

  async read({ client, id, state }) {
    const found = await findAt<State>(client, statePath(state, id));
    return found && isCustom(found) ? found : undefined;
  },

  create: async ({ client, inputs, body }) => (await send<State>(client, "POST", statesOf(inputs), { body })).id,

  update({ client, id, inputs, body, changed }) {
    // Unconfirmed: sending even the same category moves the state to the end of it.
    const category = changed("stateCategory") && pick(body, "stateCategory");
    return send(client, "PATCH", statePath(inputs, id), { body: { ...pick(body, "color", "order"), ...category } });
  },

  delete: ({ client, id, state }) => send(client, "DELETE", statePath(state, id)),
});
