import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors } from "../../../clients/http";
import { boolean, integer, object, string } from "../../core";
import { notBlank } from "../fields";
import { namesField } from "./commonFields";
import { controlSettings, requireContribution } from "./controlSettings";
import { controlPath, controlsPath, withId, type Control, type Group } from "./layout";
import { send, type TypeAddress } from "./requests";

export const groupControl = object(
  {
    /** The reference name of the field that it shows, or an id for an extension's control. */
    id: string({ ...notBlank, ...namesField, ignoreCase: true, required: true }),
    /** The text beside it. */
    label: string({ cleared: "" }),
    /** Its inner text. */
    metadata: string({ cleared: "" }),
    /** The hint that it shows while it is empty. */
    watermark: string({ cleared: "" }),
    ...controlSettings,
    /** The kind of control, which follows from the field's type, such as `HtmlFieldControl`. */
    controlType: string({ readOnly: true }),
    /** Its place in the group, which follows from its place in the list. */
    order: integer({ readOnly: true }),
    /** Whether the form inherits it. */
    inherited: boolean({ readOnly: true }),
    /** Whether it is inherited and was changed. */
    overridden: boolean({ readOnly: true }),
  },
  { validate: requireContribution },
);

export const numbered = (controls: Control[]): Control[] => controls.map((control, order) => ({ ...control, order }));

/**
 * Unconfirmed: a group's update leaves its controls alone, so each takes a call. Removals come last: a refusal then
 * loses none.
 */
export async function setControls(
  client: AzureDevOps,
  type: TypeAddress,
  group: Group,
  wanted: Control[],
): Promise<void> {
  for (const control of numbered(wanted)) {
    const live = withId(group.controls, control.id);
    const body = { ...control, controlType: live?.controlType };
    if (live) await send(client, "PATCH", controlPath(type, group.id, live.id), { body });
    else await ignoreErrors("duplicate", send(client, "POST", controlsPath(type, group.id), { body }));
  }
  for (const { id } of group.controls.filter((control) => !withId(wanted, control.id))) {
    await ignoreErrors("notFound", send(client, "DELETE", controlPath(type, group.id, id)));
  }
}
