import type { AzureDevOps } from "../../../clients/azuredevops";
import { precaution } from "../../../operation";
import { ACCOUNT, STABLE, boolean, omit, pick, string, type Entries } from "../../core";
import { guid, notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { displayName } from "./commonFields";
import { PROCESSES, findAt, processPath, send } from "./requests";
import { customizedTypes } from "./typeContents";

export interface Process {
  typeId: string;
  name: string;
  parentProcessTypeId: string;
  customizationType?: string;
  isDefault?: boolean;
  isEnabled?: boolean;
}

const THE_DEFAULT = "default process";

/** The reference name of a process that was given none. */
const GENERATED_NAME = /^Inherited\.[0-9a-f]{32}$/;

/** An inherited process: a copy of a system process whose work item types can be changed. */
export const inheritedProcess = azuredevops.resource({
  type: "WorkitemtrackingprocessProcess",
  inputs: {
    /** The process's name, unique in the organization. */
    name: string(displayName),
    /** What the process is for. */
    description: string({ cleared: "" }),
    /** The id of the system process that it inherits from. */
    parentProcessTypeId: string({
      ...guid,
      required: true,
      replaceOnChange: true,
      references: "WorkitemtrackingprocessProcess",
    }),
    /** A unique name that never changes. */
    referenceName: string({ ...notBlank, ignoreCase: true, serverDefault: true, replaceOnChange: true, ...STABLE }),
    /** Whether new projects use it unless they name another. When it stops being the default, the earlier one takes over. */
    isDefault: boolean({ default: false }),
    /** Whether new projects can use it. */
    isEnabled: boolean({ default: true }),
  },
  outputs: {
    /** `system`, `inherited` or `custom`. */
    customizationType: string(STABLE),
  },
  validate: ({ isDefault, isEnabled }) =>
    isDefault && !isEnabled && { path: "isEnabled", reason: "cannot be false for the default process" },
  holds: async ({ client, id }) => (await customizedTypes(client, id)).length > 0 && "its work item types",
  contents: ({ client, id }) => customizedTypes(client, id),
  claims: ({ isDefault }) => (isDefault ? [THE_DEFAULT] : []),
  identity: ["name"],
  importId: "{id}",
  // Which process is the default is one setting for them all.
  lock: () => "processes",

  listing: {
    within: [ACCOUNT],
    run: async ({ client }) =>
      (await client.processes.list<Process>(PROCESSES)).map(({ typeId, name, customizationType }) => ({
        id: typeId,
        name,
        builtIn: customizationType === "system",
        unsupported: customizationType === "custom" ? "It is a hosted XML process, not an inherited one." : undefined,
      })),
  },
  deriveInputs: (derived) =>
    GENERATED_NAME.test(derived.referenceName ?? "") ? omit(derived, "referenceName") : derived,

  async find({ client, inputs }) {
    return (await client.processes.list<Process>(PROCESSES)).find(({ name }) => sameName(name, inputs.name))?.typeId;
  },

  read: ({ client, id }) => findAt<Process>(client, processPath(id)),

  async create({ client, inputs }) {
    const body = pick(inputs, "name", "description", "parentProcessTypeId", "referenceName");
    return (await send<Process>(client, "POST", PROCESSES, { body })).typeId;
  },

  async complete({ client, id, inputs, entries }) {
    const body = pick(inputs, "isDefault", "isEnabled");
    if (body.isDefault) await rememberDefault(client, entries, id);
    if (body.isDefault || !body.isEnabled) await send(client, "PATCH", processPath(id), { body });
  },

  async update({ client, id, inputs, body, live, changed, entries }) {
    if (changed("isDefault")) {
      await (inputs.isDefault ? rememberDefault(client, entries, id) : yieldDefault(client, entries, live));
    }
    await send(client, "PATCH", processPath(id), { body: pick(body, "name", "description", "isDefault", "isEnabled") });
  },

  // Under the same name, the old process is deleted first.
  vetReplacement: ({ client, inputs: { parentProcessTypeId } }) =>
    precaution(async () => {
      const parent = await findAt<Process>(client, processPath(parentProcessTypeId));
      if (parent?.customizationType === "system") return;
      throw new Error(`parentProcessTypeId ${parentProcessTypeId} names no system process.`);
    }),

  async delete({ client, id, state, entries }) {
    const live = await send<Process>(client, "GET", processPath(id));
    if (live.isDefault || state.isDefault) await yieldDefault(client, entries, live);
    await send(client, "DELETE", processPath(id));
  },
});

async function rememberDefault(client: AzureDevOps, entries: Entries, id: string): Promise<void> {
  const processes = await precaution(() => client.processes.list<Process>(PROCESSES));
  entries.remember(THE_DEFAULT, processes?.find(({ isDefault, typeId }) => isDefault && typeId !== id)?.typeId);
}

/**
 * Unconfirmed: the API ignores `isDefault: false`. So another process becomes the default: the earlier one, or else the
 * parent.
 */
async function yieldDefault(client: AzureDevOps, entries: Entries, live: Process): Promise<void> {
  const was = entries.release(THE_DEFAULT)?.was as string | undefined;
  if (!live.isDefault) return;
  const earlier = was && was !== live.typeId ? await findAt<Process>(client, processPath(was)) : undefined;
  const successor = earlier?.isEnabled ? earlier.typeId : live.parentProcessTypeId;
  await send(client, "PATCH", processPath(successor), { body: { isDefault: true } });
}
