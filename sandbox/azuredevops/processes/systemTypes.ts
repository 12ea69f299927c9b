import { uuidOf } from "../../core/digests";
import type { Call } from "../kit/call";
import { rowsWhere, type Organization } from "../kit/organization";
import { sameName } from "../kit/schema";
import { inheritedLayout } from "./layoutModel";
import { existingProcess, type Process } from "./model";
import { typeNotFound, workItemTypes, type State, type WorkItemType } from "./typeModel";

/** A sample of each system process's types, by the process's name. */
const TYPES: Record<string, string[]> = {
  Agile: ["Bug", "Epic", "Feature", "Issue", "Task", "User Story"],
  Basic: ["Epic", "Issue", "Task"],
  CMMI: ["Bug", "Epic", "Feature", "Issue", "Requirement", "Task"],
  Scrum: ["Bug", "Epic", "Feature", "Impediment", "Product Backlog Item", "Task"],
};

/** The workflow of Agile's Bug, which stands in for that of every system type. */
export const WORKFLOW: readonly Pick<State, "name" | "color" | "stateCategory">[] = [
  { name: "New", color: "b2b2b2", stateCategory: "Proposed" },
  { name: "Active", color: "007acc", stateCategory: "InProgress" },
  { name: "Resolved", color: "ff9d00", stateCategory: "Resolved" },
  { name: "Closed", color: "339933", stateCategory: "Completed" },
];

export function systemTypes(org: Organization, process: Process): WorkItemType[] {
  const base = existingProcess(org, process.parentId ?? process.id).name;
  return (TYPES[base] ?? []).map((name) => {
    const shortName = name.replaceAll(" ", "");
    return {
      processId: process.id,
      referenceName: `Microsoft.VSTS.WorkItemTypes.${shortName}`,
      name,
      description: `The ${name} type of the ${base} process.`,
      color: name === "Bug" ? "CC293D" : "009CCC",
      icon: name === "Bug" ? "icon_insect" : "icon_clipboard",
      isDisabled: false,
      customization: "system",
      states: WORKFLOW.map((state) => ({
        ...state,
        // The same on every run, as these states are not stored.
        id: uuidOf(base + name + state.name),
        customizationType: "system",
      })),
      fields: [],
      rules: [],
      ...inheritedLayout(`${base}.${shortName}`),
    };
  });
}

/** A type that inherits from a system type takes its place. */
export function typesOf(org: Organization, process: Process): WorkItemType[] {
  const own = rowsWhere(workItemTypes(org), ({ processId }) => processId === process.id);
  const isShown = ({ referenceName }: WorkItemType): boolean => !own.some(({ inherits }) => inherits === referenceName);
  return [...own, ...systemTypes(org, process).filter(isShown)];
}

/** The type that a read names. */
export function readableType(call: Call): WorkItemType {
  const process = existingProcess(call.org, call.param("processId"));
  const wanted = call.param("witRefName");
  const type = typesOf(call.org, process).find(({ referenceName }) => sameName(referenceName, wanted));
  if (!type) throw typeNotFound(process.id, wanted);
  return type;
}
