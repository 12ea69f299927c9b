import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import { sameName } from "../names";
import { findAt, typeIn, typeNameOf, typePath, type TypeAddress } from "./requests";

/** A page, group or control of a work item type's form. */
export interface Node {
  id: string;
  label?: string;
  visible?: boolean;
  order?: number;
  inherited?: boolean;
  overridden?: boolean;
  isContribution?: boolean;
}

export interface Control extends Node {
  controlType?: string;
}

export interface Group extends Node {
  controls: Control[];
  pageId: string;
  sectionId: string;
}

export interface Page extends Node {
  sections?: { id: string; groups?: (Node & { controls?: Control[] })[] }[];
}

export const pagesPath = (type: TypeAddress): Path => path`${typePath(type)}/layout/pages`;

export const controlsPath = (type: TypeAddress, groupId: string): Path =>
  path`${typePath(type)}/layout/groups/${groupId}/controls`;

export const controlPath = (type: TypeAddress, groupId: string, id: string): Path =>
  path`${controlsPath(type, groupId)}/${id}`;

export const withId = <Item extends { id: string }>(items: Item[], id: string): Item | undefined =>
  items.find((item) => sameName(item.id, id));

/**
 * Deleting an inherited node only undoes its changes, so one that has none counts as gone.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/website/docs/r/workitemtrackingprocess_inherited_page.html.markdown#L14
 */
export const ifDeletable = <Item extends Node>(node: Item | undefined): Item | undefined =>
  node?.inherited && !node.overridden ? undefined : node;

/** An HTML field's control exists only as an item of its group. Any other is imported as a resource of its own. */
export const areInline = (controls: Pick<Control, "controlType" | "inherited">[]): boolean =>
  controls.some(({ controlType }) => controlType === "HtmlFieldControl") &&
  !controls.some(({ inherited }) => inherited);

/** No part of a form can be read alone. A type that is gone has no pages. */
export async function readPages(client: AzureDevOps, type: TypeAddress): Promise<Page[]> {
  const address = typeIn(type.processId, typeNameOf(type));
  const found = await findAt<{ layout?: { pages?: Page[] } }>(client, address, { $expand: "layout" });
  if (!found) return [];
  if (!found.layout?.pages) throw new Error("the server's reply lacks the work item type's layout.");
  return found.layout.pages;
}

export function groupsOn(page: Page): Group[] {
  return (page.sections ?? []).flatMap((section) =>
    (section.groups ?? []).map((group) => ({
      ...group,
      controls: (group.controls ?? []).toSorted((a, b) => (a.order ?? Infinity) - (b.order ?? Infinity)),
      pageId: page.id,
      sectionId: section.id,
    })),
  );
}

export async function readGroups(client: AzureDevOps, type: TypeAddress): Promise<Group[]> {
  return (await readPages(client, type)).flatMap(groupsOn);
}

/** A field can have a control in several groups, so the group is part of a control's address. */
export async function readControl(
  client: AzureDevOps,
  address: TypeAddress & { groupId: string },
  id: string,
): Promise<(Control & { groupId: string }) | undefined> {
  const group = withId(await readGroups(client, address), address.groupId);
  const control = group && withId(group.controls, id);
  return control && { ...control, groupId: group.id };
}
