import { z } from "zod";
import { invalid } from "./errors";

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, root: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw invalid([root, ...(issue?.path ?? [])].map(String).join("."), issue?.message ?? "is not valid");
}

/**
 * One of the spec's models: a property that it lacks is refused. `serverOwned` names the properties that the vendor
 * fills in itself, which a client may send back as it read them.
 */
export function model<Shape extends z.ZodRawShape>(shape: Shape, serverOwned = ""): z.ZodObject<Shape, z.core.$strict> {
  const names = serverOwned.split(" ").filter(Boolean);
  const echoed = Object.fromEntries(names.map((name) => [name, z.unknown().optional()]));
  return z.strictObject({ ...echoed, ...shape }) as unknown as z.ZodObject<Shape, z.core.$strict>;
}

/** The vendor reads null as absent. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

export function withDefault<Value>(schema: z.ZodType<Value>, fallback: Value): z.ZodType<Value> {
  return schema.nullish().transform((value) => value ?? structuredClone(fallback));
}

/** One of some names, in any case. */
export function oneOf<Name extends string>(...names: Name[]): z.ZodType<Name> {
  const canonical = (value: unknown): unknown =>
    typeof value === "string" ? (names.find((name) => sameName(name, value)) ?? value) : value;
  return z.preprocess(canonical, z.enum(names));
}

/** A .NET enum: its name, or its number, which is what Microsoft's Node client sends. */
export function enumeration<Name extends string>(numbers: Record<Name, number>): z.ZodType<Name> {
  const names = Object.keys(numbers) as Name[];
  const named = (value: unknown): unknown =>
    names.find((name) => numbers[name] === value || String(numbers[name]) === value) ?? value;
  return z.preprocess(named, oneOf(...names));
}

/** The vendor compares names without case. */
export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export const guid = z.guid().toLowerCase();
export const nonBlank = z.string().regex(/\S/, "must not be blank");
export const falseByDefault = withDefault(z.boolean(), false);

export const timestamp = z.iso.datetime({ offset: true });

/** The naming rules that projects and repositories share. */
export const pathSafeName = nonBlank
  .max(64)
  .regex(/^[^\\/:*?"<>|;#${},+=[\]\p{Cc}]*$/u, "holds a character that a name may not have")
  .regex(/^[^_.]/, "must not begin with an underscore or a period")
  .regex(/[^.]$/, "must not end with a period");

// Query parameters.
export const flag = z.stringbool({ truthy: ["true"], falsy: ["false"] }).default(false);
export const wholeNumber = z.string().regex(/^\d+$/, "must be a whole number").transform(Number);
export const unsupported = z.never("the sandbox does not support this").optional();

export function commaList<Item>(item: z.ZodType<Item, string>): z.ZodType<Item[]> {
  return z
    .string()
    .transform((text) => text.split(","))
    .pipe(z.array(item));
}
