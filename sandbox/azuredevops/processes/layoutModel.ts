import { z } from "zod";
import { optional } from "../kit/schema";
import { patched } from "./model";

/** A page, group or control. */
export interface Node {
  id: string;
  label?: string;
  visible: boolean;
  /** Kept as it is sent. Whether the vendor renumbers the siblings is unconfirmed. */
  order: number;
  /** For an inherited node: what it goes back to when it is deleted. */
  original?: Pick<Node, "label" | "visible" | "order">;
}

export interface Control extends Node {
  controlType?: string;
  readOnly: boolean;
  metadata?: string;
  watermark?: string;
  height?: number;
  isContribution: boolean;
  contribution?: object;
}

export interface Group extends Node {
  controls: Control[];
}

export interface Section {
  id: string;
  groups: Group[];
}

export interface Page extends Node {
  pageType: "custom" | "history" | "links" | "attachments";
  sections: Section[];
}

export interface Layout {
  pages: Page[];
  /** Only those that were changed. */
  systemControls: Omit<Control, "order">[];
}

/** What a body may say of any node. */
export const nodeShape = {
  label: optional(z.string()),
  visible: optional(z.boolean()),
  order: optional(z.int().min(0)),
};

export const emptySections = (): Section[] => [1, 2, 3, 4].map((number) => ({ id: `Section${number}`, groups: [] }));

const sectionsOf = ({ pages }: Pick<Layout, "pages">): Section[] => pages.flatMap(({ sections }) => sections);

export const groupsOf = (layout: Pick<Layout, "pages">): Group[] => sectionsOf(layout).flatMap(({ groups }) => groups);

export const nextOrder = (siblings: Node[]): number => Math.max(-1, ...siblings.map(({ order }) => order)) + 1;

/** The form that a type starts with. */
export function inheritedLayout(prefix: string): Layout {
  const node = (id: string, label: string, order = 0): Node => {
    return { id, label, visible: true, order, original: { label, visible: true, order } };
  };
  const control = { ...node("System.Description", "Description"), controlType: "HtmlFieldControl" };
  const controls = [{ ...control, readOnly: false, isContribution: false }];
  const groups = [{ ...node(`${prefix}.Details.Description`, "Description"), controls }];
  const fixed = Object.entries({ History: "history", Links: "links", Attachments: "attachments" } as const);
  return {
    pages: [
      {
        ...node(`${prefix}.Details`, "Details"),
        pageType: "custom",
        sections: emptySections().with(0, { id: "Section1", groups }),
      },
      ...fixed.map(([label, pageType], index) => ({
        ...node(`${prefix}.${label}`, label, index + 1),
        pageType,
        sections: [],
      })),
    ],
    systemControls: [],
  };
}

/** Deletes a custom node. An inherited one only loses its changes. */
export function removeNode<Item extends Node>(siblings: Item[], node: Item): void {
  if (node.original) patched<Node>(node, node.original);
  else siblings.splice(siblings.indexOf(node), 1);
}

const inOrder = <Item extends Node>(nodes: Item[]): Item[] => nodes.toSorted((a, b) => a.order - b.order);

export function presentNode({ original, ...node }: Node): object {
  const overridden = Object.entries(original ?? {}).some(([key, value]) => node[key as keyof typeof node] !== value);
  return { isContribution: false, ...node, inherited: original !== undefined, overridden };
}

export const presentGroup = (group: Group): object => ({
  ...presentNode(group),
  controls: inOrder(group.controls).map(presentNode),
});

export const presentPage = (page: Page): object => ({
  ...presentNode(page),
  locked: page.pageType !== "custom",
  sections: page.sections.map(({ id, groups }) => ({ id, groups: inOrder(groups).map(presentGroup) })),
});

export const presentLayout = ({ pages, systemControls }: Layout): object => ({
  pages: inOrder(pages).map(presentPage),
  systemControls,
  extensions: [],
});
