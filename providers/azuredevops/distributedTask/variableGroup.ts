import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { boolean, integer, object, string, type Values, type ValuesOf } from "../../core";
import { isAuthorized, setAuthorized } from "../build/authorizedResources";
import { locateInProject } from "../core/projects";
import { guid, inProject, notBlank } from "../fields";
import { azuredevops } from "../vendor";
import { findGroup, groupLock, groupParameters, GROUPS, readGroup, type Group } from "./groups";
import { DEFAULT_SEARCH_DEPTH, vaultVariables, type VaultLink } from "./keyVault";
import { KEY_VAULT, plainVariables, unseenVariables, variableSet, type WireVariables } from "./variables";

const fields = {
  ...inProject,
  /** The group's name, unique in the project. */
  name: string({ ...notBlank, autoName: true }),
  /** What the group is for. */
  description: string({ cleared: "" }),
  /** Whether every pipeline of the project may use the group without being authorized first. */
  allowAccess: boolean({ default: false, wire: "authorized", inBody: false }),
  /** All of the group's variables. One that is added on the server is drift. */
  variables: variableSet,
  /** Takes the values from an Azure Key Vault. `variables` then holds only the names of its secrets. */
  keyVault: object(
    {
      /** The vault's name. */
      name: string({ ...notBlank, required: true, wire: "vault" }),
      /** The id of an Azure Resource Manager service endpoint that may list the vault's secrets. */
      serviceEndpointId: string({ ...guid, required: true }),
      /** How many pages of the vault's secrets to search after the first. */
      searchDepth: integer({ default: DEFAULT_SEARCH_DEPTH, min: 0, local: "it only bounds the search for secrets" }),
    },
    { wire: "providerData", variant: { type: KEY_VAULT } },
  ),
};

type Inputs = ValuesOf<typeof fields>;

/** A named set of variables that a project's pipelines share. */
export const variableGroup = azuredevops.resource({
  type: "VariableGroup",
  inputs: fields,
  validate({ keyVault, variables }) {
    const index = keyVault ? variables.findIndex((variable) => variable.value || variable.isSecret) : -1;
    return index >= 0 && { path: `variables[${index}]`, reason: "takes only a name when keyVault is set" };
  },
  identity: ["projectId", "name"],
  importId: "{projectId}/{id}",
  locate: locateInProject,
  lock: (_, id) => id && groupLock(id),

  find: async ({ client, inputs }) => (await findGroup(client, inputs.projectId, inputs.name))?.id.toString(),

  async read({ client, id, state: { projectId } }) {
    const group = await readGroup(client, projectId, id);
    return group && { ...group, authorized: await isAuthorized(client, projectId, { type: "variablegroup", id }) };
  },

  async create({ client, inputs, body }) {
    const contents = inputs.keyVault
      ? await fromVault(client, inputs, body)
      : { variables: plainVariables(inputs.variables) };
    return (
      await client.distributedTask.post<Group>(GROUPS, groupParameters(inputs.projectId, { ...body, ...contents }))
    ).id.toString();
  },

  async complete({ client, id, inputs }) {
    if (inputs.allowAccess) await setAccess(client, id, inputs);
  },

  async update({ client, id, inputs, prior, live, merged, changed }) {
    if (changed("name", "description", "variables", "keyVault")) {
      let group: Values = { ...merged, variables: live.variables };
      if (changed("variables", "keyVault")) {
        const contents =
          merged.type === KEY_VAULT
            ? await fromVault(client, inputs, merged)
            : { variables: plainVariables(inputs.variables, prior.variables, live.variables) };
        const known = [...inputs.variables, ...(prior.variables ?? [])];
        // Variables from one source mean nothing in another.
        const unseen = changed("keyVault") ? {} : unseenVariables(known, live.variables);
        group = { ...merged, ...contents, variables: { ...contents.variables, ...unseen } };
      }
      await client.distributedTask.put(path`${GROUPS}/${id}`, groupParameters(inputs.projectId, group, live));
    }
    if (changed("allowAccess")) await setAccess(client, id, inputs);
  },

  delete: ({ client, id, state }) =>
    client.distributedTask.delete(path`${GROUPS}/${id}`, { query: { projectIds: state.projectId } }),
});

async function fromVault(
  client: AzureDevOps,
  { projectId, variables, keyVault }: Inputs,
  group: Values,
): Promise<{ providerData: object; variables: WireVariables }> {
  const link = group.providerData as VaultLink;
  const names = variables.map(({ name }) => name);
  const depth = keyVault?.searchDepth ?? DEFAULT_SEARCH_DEPTH;
  return {
    variables: await vaultVariables(client, { ...link, projectId, names, depth }),
    providerData: { ...link, lastRefreshedOn: new Date().toISOString() },
  };
}

function setAccess(client: AzureDevOps, id: string, { projectId, name, allowAccess }: Inputs): Promise<void> {
  return setAuthorized(client, projectId, { type: "variablegroup", id, name, authorized: allowAccess });
}
