import { optionsOf, type Field } from "../../providers/core/fields/field";
import { mapValues, stringsIn, type Values } from "../../providers/core/values";
import type { Input } from "./inputs";
import type { Sent } from "./trial";

const TEXTS = new WeakMap<Sent, string>();

function textOf(request: Sent): string {
  const { url, headers, body } = request;
  if (!TEXTS.has(request)) TEXTS.set(request, `${decodeURIComponent(url)} ${JSON.stringify([headers, body])}`);
  return TEXTS.get(request) as string;
}

/** Whether any of these requests carries the example's value of an input. */
export function showsUp(input: Input, example: Values, requests: readonly Sent[]): boolean {
  const isSent = (text: string): boolean => requests.some((request) => textOf(request).includes(text));
  const value = input.valueIn(example);
  const texts = (form: unknown): boolean => stringsIn(form).every((text) => isSent(JSON.stringify(text).slice(1, -1)));
  if (stringsIn(value).length > 0) return texts(value) || texts(encoded(input.field, value));
  // A number or a flag could be anything's, so look for its wire name.
  const wire = input.field.wire ?? (input.names.at(-1) as string);
  const key = (typeof wire === "string" ? wire.split(".") : wire).at(-1);
  const tags = Object.values(input.field.variant ?? {});
  return [`"${key}":`, `${key}=`, `\\n${key}: `, ` ${key}: `].some(isSent) || (tags.length > 0 && texts(tags));
}

function encoded(field: Field, value: unknown): unknown {
  let inner = value;
  if (field.kind === "list") inner = (value as unknown[]).map((item) => encoded(field.item, item));
  if (field.kind === "map") inner = mapValues(value as Values, (item) => encoded(field.item, item));
  const wire = optionsOf(field).encode?.(inner, undefined) ?? inner;
  return stringsIn(wire).length > 0 ? wire : JSON.stringify(wire);
}
