import type { AzureDevOps } from "../../../clients/azuredevops";
import { boolean, pick, string } from "../../core";
import { guid, notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { displayName } from "./commonFields";
import { PROCESSES, findAt, processPath, send } from "./requests";

export interface Process {
  typeId: string;
  name: string;
  parentProcessTypeId: string;
  isDefault?: boolean;
  isEnabled?: boolean;
}

/** An inherited process: a copy of a system process whose work item types can be changed. */
export const inheritedProcess = azuredevops.resource({
  type: "WorkitemtrackingprocessProcess",
  inputs: {
    /** The process's name, unique in the organization. */
    name: string(displayName),
    /** What the process is for. */
    description: string({ cleared: "" }),
    /** The id of the system process that it inherits from. */
    parentProcessTypeId: string({ ...guid, required: true, replaceOnChange: true }),
    /** A unique name that never changes. */
    referenceName: string({ ...notBlank, ignoreCase: true, serverDefault: true, replaceOnChange: true }),
    /** Whether new projects use it unless they name another. When it stops being the default, its parent takes over. */
    isDefault: boolean({ default: false }),
    /** Whether new projects can use it. */
    isEnabled: boolean({ default: true }),
  },
  outputs: {
    /** `system`, `inherited` or `custom`. */
    customizationType: string(),
  },
  validate: ({ isDefault, isEnabled }) =>
    isDefault && !isEnabled && { path: "isEnabled", reason: "cannot be false for the default process" },
  identity: ["name"],
  importId: "{id}",
  // Which process is the default is one setting for them all.
  lock: () => "processes",

  async find({ client, inputs }) {
    return (await client.processes.list<Process>(PROCESSES)).find(({ name }) => sameName(name, inputs.name))?.typeId;
  },

  read: ({ client, id }) => findAt<Process>(client, processPath(id)),

  async create({ client, inputs }) {
    const body = pick(inputs, "name", "description", "parentProcessTypeId", "referenceName");
    return (await send<Process>(client, "POST", PROCESSES, { body })).typeId;
  },

  async complete({ client, id, inputs }) {
    const body = pick(inputs, "isDefault", "isEnabled");
    if (body.isDefault || !body.isEnabled) await send(client, "PATCH", processPath(id), { body });
  },

  async update({ client, id, inputs, body, live, changed }) {
    if (changed("isDefault") && !inputs.isDefault) await yieldDefault(client, live);
    await send(client, "PATCH", processPath(id), { body: pick(body, "name", "description", "isDefault", "isEnabled") });
  },

  async delete({ client, id }) {
    await yieldDefault(client, await send<Process>(client, "GET", processPath(id)));
    await send(client, "DELETE", processPath(id));
  },
});

/** The API ignores `isDefault: false`, so another process must become the default. */
async function yieldDefault(client: AzureDevOps, { isDefault, parentProcessTypeId }: Process): Promise<void> {
  if (isDefault) await send(client, "PATCH", processPath(parentProcessTypeId), { body: { isDefault: true } });
}
