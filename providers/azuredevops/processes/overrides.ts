import type { AzureDevOps } from "../../../clients/azuredevops";
import { confirmWrite } from "../../../operation";
import { type Path } from "../../../clients/http";
import { canonical, pick, type UpdateContext } from "../../core";
import type { Control, Node } from "./layout";
import { send } from "./requests";

type Context = UpdateContext<AzureDevOps, { label?: string; visible?: boolean }, Control>;

/**
 * Changes a control that the form inherits. Unconfirmed: only a revert of the whole control brings its own label back.
 */
export async function updateOverrides(
  control: Path,
  { client, inputs, prior, body, live }: Omit<Context, "changed">,
): Promise<void> {
  if (prior.label && !inputs.label) await send(client, "DELETE", control);
  const { visible, controlType } = live;
  await send(client, "PATCH", control, { body: { visible, controlType, ...body } });
}

/** What someone has changed in a part of the form that is inherited. */
export type Overrides = Pick<Control, "label" | "visible" | "controlType">;

export const overridesIn = (node: (Node & Overrides) | undefined): Overrides | undefined =>
  node?.overridden ? pick(node, "label", "visible", "controlType") : undefined;

interface Override {
  /** What `entries.release` gave. */
  released: { was: unknown } | undefined;
  /** What this resource left there. */
  ours: Overrides;
  read(): Promise<Overrides | undefined>;
  write(overrides: Overrides): Promise<unknown>;
  revert(): Promise<unknown>;
}

/** Puts back the changes that were there before this resource or, with none, what is inherited. */
export async function undoOverrides({ released, ours, read, write, revert }: Override): Promise<void> {
  if (!released) return;
  const was = released.was as Overrides | undefined;
  await (was ? write(was) : revert());
  await confirmWrite("the undoing of the form's changes", async () => {
    const now = await read();
    const shows = ({ label, visible = now?.visible }: Overrides): boolean =>
      canonical([label, visible]) === canonical([now?.label, now?.visible]);
    return !now || (was ? shows(was) : !shows(ours));
  });
}
