import { sameIgnoringCase } from "../core";

/** Azure DevOps compares names and ids without regard to case. */
export const sameName = sameIgnoringCase;

/** The entry of a map whose keys are names, with the key as the map spells it. */
export function entryNamed<Value>(map: Record<string, Value> | undefined, name: string): [string, Value] | undefined {
  return Object.entries(map ?? {}).find(([key]) => sameName(key, name));
}

/** The names in a path, whichever slash divides them. */
export const segmentsOf = (text = ""): string[] => text.trim().split(/[/\\]/).filter(Boolean);
