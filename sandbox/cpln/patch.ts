import { isDeepStrictEqual } from "node:util";
import { isObject, type JsonObject } from "../core/json";
import { invalid, type Path } from "./errors";

const OPERATOR = /^\$(replace|append|drop|patch)\/(.+)$/s;

/**
 * Applies a PATCH body and leaves the original alone. Objects merge, arrays are replaced and null removes. Keys apply
 * in the order written; the vendor's order is unconfirmed.
 */
export function applyPatch(original: unknown, patch: JsonObject, path: Path = []): JsonObject {
  const result = new Map(Object.entries(isObject(original) ? original : {}));
  for (const [key, value] of Object.entries(patch)) {
    const here = [...path, key];
    if (key === "$drop") {
      for (const name of operands(value, here)) {
        if (typeof name !== "string") throw invalid(here, "must list property names");
        result.delete(name);
      }
      continue;
    }
    const [, operator, property = key] = OPERATOR.exec(key) ?? [];
    const next = applyOperator(operator, result.get(property), value, here);
    if (next === null || next === undefined) result.delete(property);
    else result.set(property, next);
  }
  return Object.fromEntries(result);
}

function applyOperator(operator: string | undefined, current: unknown, value: unknown, path: Path): unknown {
  if (operator === undefined) return isObject(value) ? applyPatch(current, value, path) : value;
  if (operator === "replace") return value;

  const given = operands(value, path);
  if (current !== undefined && !Array.isArray(current)) throw invalid(path, "applies only to an array");
  const items: unknown[] | undefined = current;
  if (operator === "append") return [...(items ?? []), ...given];
  if (operator === "drop") return items?.filter((item) => !given.some((operand) => designates(operand, item)));
  return patchByName(items ?? [], given, path);
}

/** That an unknown name adds an item is unconfirmed. */
function patchByName(items: unknown[], patches: unknown[], path: Path): unknown[] {
  const result = [...items];
  for (const [position, patch] of patches.entries()) {
    if (!isObject(patch) || typeof patch.name !== "string") {
      throw invalid([...path, position, "name"], "is required", "any.required");
    }
    const found = result.findIndex((item) => designates(patch, item));
    const index = found < 0 ? result.length : found;
    result[index] = applyPatch(result[index], patch, [...path, position]);
  }
  return result;
}

function designates(operand: unknown, item: unknown): boolean {
  if (!isObject(item) || item.name === undefined) return isDeepStrictEqual(operand, item);
  return item.name === (isObject(operand) ? operand.name : operand);
}

function operands(value: unknown, path: Path): unknown[] {
  if (!Array.isArray(value)) throw invalid(path, "must be an array", "array.base");
  return value;
}
