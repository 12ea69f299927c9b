// The family of what a project's workspace holds directly. Each has a name that no other of its kind there has.
import type { HarnessClient, Scope } from "../../../clients/harness";
import { TrafficTypes, findWorkspace, trafficTypeIdOf, workspaceOf } from "../../../clients/harness/fme";
import type { FmeObject, Workspace, WorkspaceObjects } from "../../../clients/harness/fme";
import { extend, sameIgnoringCase } from "../../core";
import type { Fields, Hooks, Member, NoFields, ResourceDefinition, StringField } from "../../core";
import { projectScope } from "../shared/fields";
import { PROJECT } from "../shared/targets";
import { harness } from "../vendor";
import { listedInWorkspace } from "./listing";

type Shared = typeof projectScope & { name: StringField<"filled">; trafficTypeId: StringField<"optional"> };

interface Kind {
  objects(workspace: Workspace): WorkspaceObjects;
  /** Whether FME made this one itself. */
  isBuiltIn?(object: FmeObject): boolean;
  /** Whether its id is its name. */
  isKnownByName?: boolean;
}

export function workspaceObject<I extends Fields, O extends Fields = NoFields>({
  objects,
  isBuiltIn,
  isKnownByName,
  ...member
}: Member<HarnessClient, I, O, FmeObject> & Kind): ResourceDefinition<I, O> {
  const keyOf = (object: FmeObject | undefined): string => (isKnownByName ? object?.name : object?.id) ?? "";
  const nameField = member.inputs.name as StringField;

  const family: Hooks<HarnessClient, Shared, Fields, FmeObject> = {
    identity: ["orgId", "projectId", "name"],
    idFrom: isKnownByName ? ["name"] : [],
    importId: "{orgId}/{projectId}/{id}",
    listing: listedInWorkspace(PROJECT, async (workspace) =>
      (await objects(workspace).list()).map((one) => ({ identifier: keyOf(one), harnessManaged: isBuiltIn?.(one) })),
    ),

    async read({ client, id, state }) {
      const workspace = await findWorkspace(client, state);
      const live = workspace && (await objects(workspace).find(id));
      if (!live || !("trafficTypeId" in member.inputs)) return live;
      return { ...live, trafficTypeId: await trafficTypeAs(state.trafficTypeId, live, workspace) };
    },
    async find({ client, inputs: { name, ...scope } }) {
      const all = objects(await workspaceOf(client, scope));
      const isIt = (one: FmeObject): boolean =>
        nameField.ignoreCase ? sameIgnoringCase(one.name, name) : one.name === name;
      const found = isKnownByName ? await all.find(name) : (await all.list()).find(isIt);
      return found && keyOf(found);
    },
    async create({ client, inputs, body }) {
      const reply = await objects(await workspaceOf(client, inputs)).create(body, inputs);
      return { id: isKnownByName ? inputs.name : keyOf(reply), reply: reply ?? {} };
    },
    delete: async ({ client, id, state }) => objects(await workspaceOf(client, state)).delete(id),
  };
  return harness.resource(extend(family, member));
}

/** A create takes a traffic type's name as well as its id, and a read shows the id. */
async function trafficTypeAs(
  given: string | undefined,
  live: FmeObject,
  workspace: Workspace,
): Promise<string | undefined> {
  const id = trafficTypeIdOf(live);
  if (!given || !id || given === id) return id;
  const name = live.trafficType?.name ?? (await new TrafficTypes(workspace).find(id))?.name;
  return name === given ? given : id;
}

/** For `contents`, which looks into the workspace of the object in state. */
export const inItsWorkspace =
  (look: (workspace: Workspace, id: string) => Promise<string[]>) =>
  async ({ client, id, state }: { client: HarnessClient; id: string; state: Scope }): Promise<string[]> =>
    look(await workspaceOf(client, state), id);
