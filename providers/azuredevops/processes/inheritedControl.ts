import type { AzureDevOps } from "../../../clients/azuredevops";
import { STABLE, boolean, string } from "../../core";
import { azuredevops } from "../vendor";
import { addressPart, inType } from "./commonFields";
import { controlPath, readControl, type Control } from "./layout";
import { listingInType } from "./listing";
import { overridesIn, undoOverrides, updateOverrides } from "./overrides";
import { entryOf, lockProcess, send, type TypeAddress } from "./requests";

const keyOf = (address: TypeAddress & { groupId: string; controlId: string }): string =>
  entryOf(address, "control", address.groupId, address.controlId);

/** Changes to a control that a work item type's form inherits. Deleting this undoes them. */
export const inheritedControl = azuredevops.resource({
  type: "WorkitemtrackingprocessInheritedControl",
  inputs: {
    ...inType,
    /** The id of the group that holds the control, from the type's `pages`. */
    groupId: string({ ...addressPart, replaceOnChange: true, references: "WorkitemtrackingprocessGroup" }),
    /** The id of the inherited control, such as `System.Description`. */
    controlId: string({ ...addressPart, replaceOnChange: true, readFrom: "id" }),
    /** The text beside it. */
    label: string({ alwaysShown: true, ...STABLE }),
    /** Whether the form shows it. */
    visible: boolean({ alwaysShown: true, cleared: true, ...STABLE }),
  },
  outputs: {
    /** The kind of control, such as `HtmlFieldControl`. */
    controlType: string(STABLE),
  },
  isSetting: true,
  holds: false,
  claims: (inputs) => [keyOf(inputs)],
  idFrom: ["controlId"],
  identity: ["processId", "workItemTypeId", "groupId", "controlId"],
  importId: "{processId}/{workItemTypeId}/{groupId}/{id}",
  lock: lockProcess,

  listing: listingInType(async ({ groups }) =>
    (await groups()).flatMap(({ id: groupId, controls }) =>
      controls
        .filter(({ inherited, overridden }) => inherited && overridden)
        .map(({ id, label }) => ({ id, at: { groupId }, name: label || id })),
    ),
  ),
  // Left out, `visible` would not say that the control is hidden.
  deriveInputs: (derived, { visible }) => ({ ...derived, visible: visible === false ? false : undefined }),

  read: ({ client, id, state }) => findInherited(client, state, id),

  async create({ client, inputs, body, entries }) {
    const { groupId, controlId } = inputs;
    const control = await findInherited(client, inputs, controlId);
    if (!control) throw new Error(`controlId ${JSON.stringify(controlId)} is not a control of the group ${groupId}.`);
    entries.remember(keyOf(inputs), overridesIn(control));
    const { id, controlType } = control;
    await send(client, "PATCH", controlPath(inputs, groupId, id), { body: { controlType, ...body }, idempotent: true });
    return id;
  },

  update: (context) => updateOverrides(controlPath(context.inputs, context.inputs.groupId, context.id), context),

  delete: ({ client, id, state, entries }) =>
    undoOverrides({
      released: entries.release(keyOf(state)),
      ours: state,
      read: async () => overridesIn(await findInherited(client, state, id)),
      write: (body) => send(client, "PATCH", controlPath(state, state.groupId, id), { body }),
      revert: () => send(client, "DELETE", controlPath(state, state.groupId, id)),
    }),
});

/**
 * The call that reverts an inherited control would delete a custom one.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/workitemtrackingprocess/resource_inherited_control.go#L226
 */
async function findInherited(
  client: AzureDevOps,
  address: TypeAddress & { groupId: string },
  id: string,
): Promise<Control | undefined> {
  const control = await readControl(client, address, id);
  if (!control || control.inherited) return control;
  throw new Error(`controlId ${JSON.stringify(id)} names a custom control. Use WorkitemtrackingprocessControl for it.`);
}
