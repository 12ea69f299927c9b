import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { string, type ValuesOf } from "../../core";
import { locateInProject } from "../core/projects";
import { inProject, notBlank } from "../fields";
import { entryNamed, sameName } from "../names";
import { azuredevops } from "../vendor";
import { groupLock, groupParameters, GROUPS, readGroup, type Group } from "./groups";
import { KEY_VAULT, type WireVariables } from "./variables";

const fields = {
  ...inProject,
  /** The id of the variable group that holds it. */
  variableGroupId: string({
    required: true,
    replaceOnChange: true,
    inBody: false,
    pattern: [/^[1-9]\d*$/, "be a variable group's id, which is a number"],
  }),
  /** The variable's name, unique in the group. */
  name: string({ ...notBlank, autoName: true, ignoreCase: true, replaceOnChange: true }),
  /** Its value, when it is not a secret. */
  value: string(),
  /** Its value, which Azure DevOps then hides. It is sent only when it changes. */
  secretValue: string({ secret: true }),
};

type Inputs = ValuesOf<typeof fields>;
type Address = Pick<Inputs, "projectId" | "variableGroupId" | "name">;

const idOf = ({ projectId, variableGroupId, name }: Address): string => `${projectId}/${variableGroupId}/${name}`;

/**
 * One variable of a group that is declared elsewhere. If that is a `VariableGroup`, give it
 * `ignoreChanges: ["variables"]`, or a refresh shows this variable as drift of the group.
 */
export const variableGroupVariable = azuredevops.resource({
  type: "VariableGroupVariable",
  inputs: fields,
  exactlyOne: [["value", "secretValue"]],
  identity: ["projectId", "variableGroupId", "name"],
  importId: "{projectId}/{variableGroupId}/{name}",
  lock: ({ variableGroupId }) => groupLock(variableGroupId),

  async locate(context) {
    const parts = await locateInProject(context);
    return parts && { ...parts, id: `${parts.projectId}/${parts.variableGroupId}/${parts.name}` };
  },

  async find({ client, inputs }) {
    return (
      entryNamed((await readGroup(client, inputs.projectId, inputs.variableGroupId))?.variables, inputs.name) &&
      idOf(inputs)
    );
  },

  async read({ client, state }) {
    const entry = entryNamed((await readGroup(client, state.projectId, state.variableGroupId))?.variables, state.name);
    if (!entry) return undefined;
    const [name, { isSecret, value }] = entry;
    // A secret's value is never shown, but that it has stopped being a secret is.
    return isSecret ? { name, secretValue: state.secretValue } : { name, value: value ?? "" };
  },

  async create({ client, inputs }) {
    await setVariable(client, inputs);
    return idOf(inputs);
  },

  update: ({ client, inputs }) => setVariable(client, inputs),

  async delete({ client, state }) {
    const group = await readGroup(client, state.projectId, state.variableGroupId);
    if (!group || !entryNamed(group.variables, state.name)) return;
    const others = Object.entries(group.variables).filter(([name]) => !sameName(name, state.name));
    await saveVariables(client, state, group, Object.fromEntries(others));
  },
});

async function setVariable(client: AzureDevOps, inputs: Inputs): Promise<void> {
  const { projectId, variableGroupId, value, secretValue } = inputs;
  const group = await readGroup(client, projectId, variableGroupId);
  if (!group) throw new Error(`variableGroupId: the project has no variable group ${variableGroupId}.`);
  if (group.type === KEY_VAULT) {
    throw new Error(`variableGroupId: the group ${group.name} takes its variables from a Key Vault.`);
  }
  const [name, stored] = entryNamed(group.variables, inputs.name) ?? [inputs.name, {}];
  const variable = { ...stored, value: secretValue ?? value, isSecret: secretValue !== undefined };
  await saveVariables(client, inputs, group, { ...group.variables, [name]: variable });
}

/** The other secrets go back with the null that they were read with, which keeps them. */
function saveVariables(client: AzureDevOps, at: Address, group: Group, variables: WireVariables): Promise<unknown> {
  const body = groupParameters(at.projectId, { ...group, variables }, group);
  return client.distributedTask.put(path`${GROUPS}/${at.variableGroupId}`, body);
}
