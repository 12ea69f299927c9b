import type { AzureDevOps } from "../../../clients/azuredevops";
import { string, UNKNOWN, type ValuesOf } from "../../core";
import { locateInProject } from "../core/projects";
import { inProject, notBlank } from "../fields";
import { warnUnconfirmed } from "../gone";
import { entryNamed, sameName } from "../names";
import { azuredevops } from "../vendor";
import { groupLock, variableKey } from "./groups";
import { editVariable, readSharedGroup, type VariableEdit } from "./variableEdits";
import { KEY_VAULT } from "./variables";

const fields = {
  ...inProject,
  /** The id of the variable group that holds it. */
  variableGroupId: string({
    required: true,
    replaceOnChange: true,
    inBody: false,
    references: "VariableGroup",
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

/** One variable of a group that is declared elsewhere. A `VariableGroup` leaves it alone. */
export const variableGroupVariable = azuredevops.resource({
  type: "VariableGroupVariable",
  inputs: fields,
  exactlyOne: [["value", "secretValue"]],
  identity: ["projectId", "variableGroupId", "name"],
  importId: "{projectId}/{variableGroupId}/{name}",
  listing: { comesOutAs: "VariableGroup" },
  deriveInputs: (derived, { value }) => ({
    ...derived,
    ...(value === undefined ? { secretValue: UNKNOWN } : { value }),
  }),
  lock: ({ variableGroupId }) => groupLock(variableGroupId),
  sharesLock: true,
  holds: false,
  claims: ({ variableGroupId, name }) => [variableKey(variableGroupId, name)],
  idFrom: ["projectId", "variableGroupId", "name"],

  async locate(context) {
    const parts = await locateInProject(context);
    return parts && { ...parts, id: `${parts.projectId}/${parts.variableGroupId}/${parts.name}` };
  },

  async find({ client, inputs }) {
    return entryNamed((await readSharedGroup(client, inputs))?.variables, inputs.name) && idOf(inputs);
  },

  async read({ client, state, isRefresh }) {
    const group = await readSharedGroup(client, state);
    if (!group && isRefresh) warnUnconfirmed("variable group", state.variableGroupId);
    const entry = entryNamed(group?.variables, state.name);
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

  delete: ({ client, state, entries }) =>
    editVariable(client, state, (group) => {
      const isOurs =
        entryNamed(group?.variables, state.name) && entries.release(variableKey(state.variableGroupId, state.name));
      return isOurs ? removal(state.name) : undefined;
    }),
});

async function setVariable(client: AzureDevOps, inputs: Inputs): Promise<void> {
  // An imported variable may have neither, and a write would then erase its secret.
  if (inputs.value === undefined && inputs.secretValue === undefined) {
    throw new Error("value or secretValue is required to change the variable. Nothing was changed.");
  }
  await editVariable(client, inputs, (group) => {
    if (!group) throw new Error(`variableGroupId: the project has no variable group ${inputs.variableGroupId}.`);
    if (group.type === KEY_VAULT) {
      throw new Error(`variableGroupId: the group ${group.name} takes its variables from a Key Vault.`);
    }
    return assignment(inputs);
  });
}

function assignment({ name: declared, value, secretValue }: Inputs): VariableEdit {
  const isSecret = secretValue !== undefined;
  return {
    what: "the variable",
    // The other secrets go back with the null that they were read with, which keeps them.
    apply(live) {
      const [name, stored] = entryNamed(live.variables, declared) ?? [declared, {}];
      return {
        ...live,
        variables: { ...live.variables, [name]: { ...stored, value: secretValue ?? value, isSecret } },
      };
    },
    isShown(live) {
      const shown = entryNamed(live.variables, declared)?.[1];
      return !!shown && !!shown.isSecret === isSecret && (isSecret || (shown.value ?? "") === value);
    },
    text: secretValue ?? value,
  };
}

function removal(declared: string): VariableEdit {
  return {
    what: "the removal of the variable",
    apply(live) {
      const others = Object.entries(live.variables).filter(([name]) => !sameName(name, declared));
      return { ...live, variables: Object.fromEntries(others) };
    },
    isShown: (live) => !entryNamed(live.variables, declared),
  };
}
