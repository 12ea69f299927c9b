// The family of what a flag or a segment is in one environment.
import type { HarnessClient } from "../../../clients/harness";
import { Environments, findWorkspace, workspaceOf } from "../../../clients/harness/fme";
import type { EnvironmentObjects, FmeObject, Workspace } from "../../../clients/harness/fme";
import { extend } from "../../core";
import type { Fields, Hooks, ImportParts, Member, NoFields, ResourceDefinition, Values } from "../../core";
import { projectScope } from "../shared/fields";
import { harness } from "../vendor";
import { ENVIRONMENT, environmentField } from "./fields";
import { listedInWorkspace } from "./listing";

export const inEnvironment = { ...projectScope, ...environmentField };

type NameInput = "flagName" | "segmentName";

interface Address<Name extends NameInput> {
  identity: Parts<Name>;
  idFrom: Parts<Name>;
  importId: string;
  locate(context: { parts: ImportParts }): Promise<ImportParts>;
}

type Parts<Name> = readonly ["orgId", "projectId", "environmentId", Name];

const partsOf = <Name extends NameInput>(name: Name): Parts<Name> => ["orgId", "projectId", "environmentId", name];

/** The id is the import id, as in the bridged package. */
export const idIn = (values: Values, name: NameInput): string =>
  partsOf(name)
    .map((part) => values[part])
    .join("/");

export const addressBy = <Name extends NameInput>(name: Name): Address<Name> => ({
  identity: partsOf(name),
  idFrom: partsOf(name),
  importId: `{orgId}/{projectId}/{environmentId}/{${name}}`,
  locate: async ({ parts }) => ({ ...parts, id: idIn(parts, name) }),
});

interface Kind {
  nameInput: NameInput;
  objects(workspace: Workspace, environmentId: string): EnvironmentObjects;
}

export function environmentObject<I extends Fields, O extends Fields = NoFields>({
  nameInput,
  objects,
  ...member
}: Member<HarnessClient, I, O, FmeObject> & Kind): ResourceDefinition<I, O> {
  const nameIn = (values: Values): string => String(values[nameInput]);
  const family: Hooks<HarnessClient, typeof inEnvironment & Fields, Fields, FmeObject> = {
    ...addressBy(nameInput),
    listing: listedInWorkspace(ENVIRONMENT, async (workspace, { id: environmentId, state }) =>
      (await objects(workspace, environmentId).list()).map(({ name }) => {
        const at = { environmentId, [nameInput]: name };
        return { identifier: idIn({ ...state, ...at }, nameInput), label: `${name}-${String(state.name)}`, at };
      }),
    ),

    async read({ client, state }) {
      const workspace = await findWorkspace(client, state);
      const live = workspace && (await objects(workspace, String(state.environmentId)).find(nameIn(state)));
      return live && { ...live, [nameInput]: live.name };
    },
    async find({ client, inputs }) {
      const workspace = await workspaceOf(client, inputs);
      return (await objects(workspace, String(inputs.environmentId)).find(nameIn(inputs))) && idIn(inputs, nameInput);
    },
    async create({ client, inputs, body }) {
      const [workspace, environmentId] = [await workspaceOf(client, inputs), String(inputs.environmentId)];
      await new Environments(workspace).expect(environmentId);
      await objects(workspace, environmentId).create(nameIn(inputs), body);
      return idIn(inputs, nameInput);
    },
    delete: async ({ client, state }) =>
      objects(await workspaceOf(client, state), String(state.environmentId)).delete(nameIn(state)),
  };
  return harness.resource(extend(family, member));
}
