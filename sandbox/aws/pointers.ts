import { isObject, type JsonObject } from "../core/json";

export type Model = JsonObject;

export const child = (value: unknown, step: string): unknown =>
  typeof value === "object" && value !== null && Object.hasOwn(value, step) ? (value as Model)[step] : undefined;

export const stepsOf = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));

/** The steps into a model that a schema's `/properties/A/B` stands for. */
export const propertySteps = (pointer: string): string[] => stepsOf(pointer).slice(1);

/** Each place of a model that holds a value at a schema's pointer, as the steps to it. */
export function placesOf(model: unknown, pointer: string): string[][] {
  const walk = (value: unknown, [step, ...rest]: string[]): string[][] => {
    if (value === undefined) return [];
    if (step === undefined) return [[]];
    const keys = step === "*" && Array.isArray(value) ? Object.keys(value) : [step];
    return keys.flatMap((key) => walk(child(value, key), rest).map((place) => [key, ...place]));
  };
  return walk(model, propertySteps(pointer));
}

export const valuesOf = (model: unknown, pointer: string): unknown[] =>
  placesOf(model, pointer).map((place) => place.reduce(child, model));

/** Sets a value, or with `undefined` removes it, wherever its parent exists. */
export function put(model: Model, place: string[], value: unknown): void {
  const parent = place.slice(0, -1).reduce(child, model);
  const key = place.at(-1) as string;
  if (!isObject(parent)) return;
  if (value === undefined) delete parent[key];
  else parent[key] = value;
}

export function omitting(model: Model, pointers: readonly string[]): Model {
  const copy = structuredClone(model);
  for (const place of pointers.flatMap((pointer) => placesOf(copy, pointer))) put(copy, place, undefined);
  return copy;
}
