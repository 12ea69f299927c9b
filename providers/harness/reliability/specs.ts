// A `spec` is JSON text in a program, and an object on the wire whose keys depend on the `type` beside it.
import { getOwn, isRecord, json, largestMatching, mapValues, parseJson } from "../../core";
import type { Given, PresenceOf, StringField, StringOptions } from "../../core";

export function spec<R extends boolean = false>(
  options?: StringOptions & Given<R, undefined>,
): StringField<NoInfer<PresenceOf<R, undefined>>> {
  return json<R>({
    encode: (text) => parseJson(text as string),
    decode: (document) => JSON.stringify(document),
    emptyIsUnset: true,
    ...options,
    validate: [(text) => !/^\s*\{/.test(text) && "must be a JSON object", ...[options?.validate ?? []].flat()],
  });
}

/** The options of an item whose `spec` a program may leave out. Harness needs one beside every `type`. */
export const alwaysWithSpec = {
  encode: (item: unknown): unknown => ({ ...(item as object), spec: getOwn(item, "spec") ?? {} }),
};

/**
 * Whether Harness shows what a spec declares. It keeps a spec as typed objects, so it adds defaults, turns `"true"` into
 * `true`, reorders sets, and leaves out what it does not know. A key that it knows and has no value for is `null`.
 */
export function shows(live: unknown, declared: unknown): boolean {
  if (declared === null || live === undefined) return true;
  if (isRecord(declared)) {
    if (live !== null && !isRecord(live)) return false;
    return Object.entries(declared).every(([key, value]) => shows(live && getOwn(live, key), value));
  }
  if (Array.isArray(declared)) {
    const items = live ?? [];
    if (!Array.isArray(items) || items.length !== declared.length) return false;
    const fits = (index: number, from: number): boolean => shows(items[from], declared[index]);
    return !largestMatching(declared.length, items.length, fits).includes(undefined);
  }
  if (live === null) return declared === "" || declared === false;
  if (typeof live === "number") return declared !== "" && Number(declared) === live;
  return typeof live !== "object" && String(live) === String(declared);
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  return isRecord(value) ? mapValues(value, (item) => withoutNulls(item) ?? undefined) : value;
}

/** A part of a reply, with the program's own text at `key` if that is what Harness shows there. */
export function asDeclared(part: unknown, declared: unknown, key = "spec"): unknown {
  const [live, text] = [getOwn(part, key), getOwn(declared, key)];
  if (!isRecord(live)) return part;
  const document = typeof text === "string" && text !== "" ? parseJson(text) : undefined;
  return { ...(part as object), [key]: document && shows(live, document) ? document : withoutNulls(live) };
}

/** `asDeclared` for each item of a list. Items pair up by the field `by`, or else by position. */
export function eachAsDeclared(parts: unknown, declared: unknown, by?: string, key?: string): unknown {
  if (!Array.isArray(parts)) return parts;
  const items: unknown[] = Array.isArray(declared) ? declared : [];
  return parts.map((part, index) => {
    const partner = by ? items.find((one) => getOwn(one, by) === getOwn(part, by)) : items[index];
    return asDeclared(part, partner, key);
  });
}
