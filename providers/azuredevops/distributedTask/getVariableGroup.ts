import { boolean, list, listOfOne, object, string } from "../../core";
import { isAuthorized } from "../build/authorizedResources";
import { notBlank, searchedProject } from "../fields";
import { azuredevops } from "../vendor";
import { findGroup } from "./groups";
import { KEY_VAULT, variableSet } from "./variables";

/** Looks up a variable group by its name. */
export const getVariableGroup = azuredevops.lookup({
  name: "getVariableGroup",
  inputs: {
    ...searchedProject,
    /** The group's name. */
    name: string({ ...notBlank, required: true }),
  },
  outputs: {
    /** The group's id. */
    id: string(),
    /** What the group is for. */
    description: string(),
    /** Whether every pipeline of the project may use the group. */
    allowAccess: boolean(),
    /** Its variables. The value of a secret is empty. */
    variables: variableSet,
    /** The Key Vault that it takes its values from, if there is one. */
    keyVaults: list(
      object({
        /** The vault's name. */
        name: string({ wire: "vault" }),
        /** The id of the service endpoint through which the vault is read. */
        serviceEndpointId: string(),
      }),
      { ...listOfOne, wire: "providerData", variant: { type: KEY_VAULT } },
    ),
  },

  async run({ client, inputs: { projectId, name } }) {
    const group = await findGroup(client, projectId, name);
    if (!group) return undefined;
    const resource = { type: "variablegroup", id: String(group.id) };
    return { ...group, allowAccess: await isAuthorized(client, projectId, resource) };
  },
});
