// Options for values whose shape in a program is not their shape on the wire.
import {
  plainText,
  withoutByteOrderMark,
  isRecord,
  parseJson,
  type ListOptions,
  type MapOptions,
  type StringOptions,
} from "../../core";

/** A list that the API refuses when it is empty. */
export const omittedWhenEmpty = {
  encode: (items: unknown[]) => (items.length > 0 ? items : undefined),
} satisfies ListOptions<unknown>;

/** A map that the API has as a list of names and values. */
export const nameValuePairs = {
  encode: (values: Record<string, string>) => Object.entries(values).map(([name, value]) => ({ name, value })),
  decode: (pairs: { name: string; value?: string }[]) =>
    Object.fromEntries(pairs.map(({ name, value }) => [name, value ?? ""])),
} satisfies MapOptions<string>;

/** JSON text that the API has as an object. */
export const embeddedJson = {
  validate: (text) => !isRecord(parseJson(text)) && "must be a JSON object",
  encode: parseJson,
  decode: (value: unknown) => JSON.stringify(value),
} satisfies StringOptions;

/** Text that is read from a file, and means the same however that was saved. */
export const fileText = {
  normalize: plainText,
  encode: withoutByteOrderMark,
} satisfies StringOptions;
