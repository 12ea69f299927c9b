// The chaos manager is written in Go: any field of a request may be missing or null, and a reply leaves out what is empty.
import { z } from "zod";
import { isObject, type JsonObject } from "../../core/json";

type Shape = Record<string, z.ZodType>;

const each = (names: string, type: z.ZodType): Shape =>
  Object.fromEntries(names.split(" ").map((name) => [name, type]));

export const texts = (names: string): Shape => each(names, z.string());
export const flags = (names: string): Shape => each(names, z.boolean());
export const integers = (names: string): Shape => each(names, z.int());
export const textLists = (names: string): Shape => each(names, z.array(z.string()));
export const textMaps = (names: string): Shape => each(names, z.record(z.string(), z.string()));
/** Fields that take a value of any type, or whose parts the sandbox does not check. */
export const anything = (names: string): Shape => each(names, z.unknown());

/** Go's empty text stands for no choice. */
export const choice = (names: string): z.ZodType => z.enum(["", ...names.split(" ")]);

export function struct(shape: Shape, required: Shape = {}): z.ZodType<JsonObject> {
  const optional = Object.entries(shape).map(([name, type]) => [name, type.nullish()]);
  return z.strictObject({ ...Object.fromEntries(optional), ...required }) as z.ZodType<JsonObject>;
}

export const structs = (shape: Shape, required?: Shape): z.ZodType => z.array(struct(shape, required));

export const filled = (names: string): Shape => each(names, z.string().min(1));

export const described = { ...texts("description"), ...textLists("tags") };
export const pairs = structs(texts("name value"));
export const tolerations = structs({ ...texts("key operator value effect"), ...integers("tolerationSeconds") });
export const volumeMounts = structs({
  ...texts("name mountPath subPath subPathExpr mountPropagation"),
  ...flags("readOnly"),
});

/** The keys under which a map's own keys are a user's, and whose values are kept even when empty. */
const MAPS = /^(labels?|annotations?|nodeSelector|namespaceLabels)$/;

export function omitEmpty<T>(value: T): T {
  if (Array.isArray(value)) return value.map(omitEmpty) as T;
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, item]) => item && !(Array.isArray(item) && item.length === 0));
  return Object.fromEntries(entries.map(([key, item]) => [key, MAPS.test(key) ? item : omitEmpty(item)])) as T;
}
