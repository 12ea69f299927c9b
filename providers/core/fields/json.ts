import { nestsTooDeep } from "../../../clients/http/limits";
import { string, type Given, type PresenceOf } from "./builders";
import { DocumentError, TOO_DEEP, clean, comparedBy, position } from "./documents";
import type { StringField, StringOptions } from "./field";

const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])(-?\d{16,})(?![\d.eE])/g;
const MARKED_INTEGER = /^"\\u0000(-?\d{16,})"$/;

/** JSON text, compared by what it says. */
export function json<R extends boolean = false, D extends string | undefined = undefined>(
  options?: StringOptions & Given<R, D>,
): StringField<NoInfer<PresenceOf<R, D>>> {
  return string(comparedBy(parseExactJson, options)) as StringField<never>;
}

export function parseJson(text: string): unknown {
  const source = clean(text);
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch (error) {
    const offset = /at position (\d+)/.exec((error as Error).message)?.[1];
    throw new DocumentError(`is not valid JSON${offset ? ` at ${position(source, Number(offset))}` : ""}`);
  }
  if (nestsTooDeep(value)) throw new DocumentError(TOO_DEEP);
  return value;
}

/** Past 15 digits an integer does not survive being a number, so it becomes marked text. */
export function parseExactJson(text: string): unknown {
  // Only this gives an error the place that it has in the user's text.
  parseJson(text);
  return JSON.parse(clean(text).replace(STRING_OR_LONG_INTEGER, (all, long) => (long ? `"\\u0000${long}"` : all)));
}

/** JSON text for what `parseExactJson` gave, or for anything made of its parts. */
export function formatExactJson(value: unknown): string {
  return JSON.stringify(value).replace(STRING_OR_LONG_INTEGER, (token) => token.replace(MARKED_INTEGER, "$1"));
}
