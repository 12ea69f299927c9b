import { set, string, type ListField, type ListOptions, type StringField, type Values } from "../../core";

export type TagMap = Record<string, string>;

/**
 * The value is everything after the first colon. The bridged package drops what follows a second one.
 * https://github.com/harness/terraform-provider-harness/blob/v0.45.0/helpers/tags.go#L13
 */
function splitTag(tag: string): [key: string, value: string] {
  const [key = "", ...rest] = tag.split(":");
  return [key, rest.join(":")];
}

export const tagMap = (tags: readonly string[]): TagMap => Object.fromEntries(tags.map(splitTag));

export const tagList = (tags: TagMap): string[] =>
  Object.entries(tags).map(([key, value]) => (value ? `${key}:${value}` : key));

/**
 * Harness keeps one value a key. We send the last, and the bridged package whichever its hash puts last, so any of the
 * values that a program gives for a key stands for all of them.
 */
function normalTag(tag: string, declared: unknown): unknown {
  const [key, value] = splitTag(tag);
  const given = (Array.isArray(declared) ? declared : []).map((one) => splitTag(String(one)));
  const values = new Set(given.flatMap(([other, otherValue]) => (other === key ? otherValue : [])));
  return [key, ...(values.has(value) ? [...values].sort() : [value])];
}

interface TagOptions extends ListOptions<string> {
  /** Its value among all the inputs. Default: their `tags`. */
  within?: (inputs: Values) => unknown;
}

/** `key:value` and `key` strings in a program, and a map on the wire. */
export function tags({ within = (inputs) => inputs.tags, ...options }: TagOptions = {}): ListField<
  StringField<"optional">,
  "optional"
> {
  return set(string({ normalize: (tag, inputs) => normalTag(tag, within(inputs)) }), {
    encode: (list) => tagMap(list as string[]),
    decode: (map) => tagList(map as TagMap),
    cleared: {},
    validate(list) {
      const map = tagMap(list);
      const lost = list.map(splitTag).findIndex(([key, value]) => map[key] !== value);
      return (
        lost >= 0 && {
          path: `[${lost}]`,
          reason: "has the key of a later tag, and Harness keeps one value a key",
          isWarning: true,
        }
      );
    },
    ...options,
  });
}
