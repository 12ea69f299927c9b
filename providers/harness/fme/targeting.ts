// The JSON text that says whom a flag or a rule-based segment targets, and what it means.
import { canonical, isRecord, json, mapValues, parseJson, pick } from "../../core";
import type { Objection, StringField, Values } from "../../core";

/** The top-level keys of one kind of document. */
export interface Grammar {
  /** Unset, each is empty. */
  keys: readonly string[];
  /** Unset, each is left as FME has it. */
  leftAlone: readonly string[];
  required: readonly string[];
}

/** They describe a change, and no read shows them. */
const NOTE = ["title", "comment"];
/** What a document that was copied from a reply has besides. */
const READ_ONLY = "id name environment trafficType creationTime lastUpdateTime lastTrafficReceivedAt".split(" ");
const UNORDERED = ["keys", "segments", "largeSegments", "ruleBasedSegments", "excludedKeys", "excludedSegments"];
const DEFAULTS: Values = { combiner: "AND", negate: false };

/** `undefined` for anything but the text of an object. The field's own rule says what is wrong with that. */
function documentIn(text: unknown): Values | undefined {
  try {
    const document = typeof text === "string" ? parseJson(text) : undefined;
    return isRecord(document) ? document : undefined;
  } catch {
    return undefined;
  }
}

const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

const sorted = (items: unknown[]): string[] => items.map((item) => canonical(item)).sort();

function meaningOf(value: unknown, key = ""): unknown {
  if (!isGiven(value) || value === "" || value === DEFAULTS[key]) return undefined;
  if (isRecord(value)) return mapValues(value, meaningOf);
  if (!Array.isArray(value)) return value;
  if (value.length === 0) return undefined;
  if (key === "flagSets") return sorted(value.map((set) => (Object(set) as Values).id));
  const items = value.map((item: unknown) => (isRecord(item) ? meaningOf(item) : item));
  return UNORDERED.includes(key) ? sorted(items) : items;
}

/** The input `name`, whose text is compared by what it has FME do. */
export function targeting(name: string, { keys, leftAlone, required }: Grammar): StringField<"required"> {
  return json({
    required: true,
    inBody: false,
    indirect: "its keys are those of the body",
    normalize(text, inputs) {
      const document = documentIn(text);
      if (!document) return text;
      const declared = documentIn(inputs[name]) ?? document;
      const managed = leftAlone.filter((key) => isGiven(declared[key]));
      // Where a key is left alone, an empty value says more than none.
      return [meaningOf(pick(document, ...keys, ...managed)), managed.filter((key) => isGiven(document[key]))];
    },
    validate(text): Objection {
      const document = documentIn(text);
      if (!document) return "must be a JSON object";
      const missing = required.filter((key) => !isGiven(document[key]));
      return missing.length > 0 && `must have ${missing.join(" and ")}`;
    },
  });
}

/** Warns of a key that no write takes, such as `killed: true`. The bridged package lets one pass, so it is no error. */
export const unsentKeys =
  (name: string, { keys, leftAlone }: Grammar) =>
  (inputs: Values): Objection => {
    const [known, document] = [[...keys, ...leftAlone, ...NOTE, ...READ_ONLY], documentIn(inputs[name]) ?? {}];
    const unsent = Object.keys(document).filter((key) => !known.includes(key) && document[key] !== false);
    return unsent.length > 0 && { path: name, reason: `has ${unsent.join(", ")}, which is not sent`, isWarning: true };
  };

/** The text for what a read showed. */
export const textOf = (live: Values, { keys, leftAlone }: Grammar): string =>
  JSON.stringify(pick(live, ...keys, ...leftAlone));

/** What to send for the program's text. A write replaces the whole, so it repeats what is left alone. */
export function bodyOf(text: string, { keys, leftAlone }: Grammar, live: Values = {}): Values {
  return { ...pick(live, ...leftAlone), ...pick(documentIn(text) ?? {}, ...keys, ...leftAlone, ...NOTE) };
}

export function noteIn(text: string | undefined): Record<string, string | undefined> {
  const document = documentIn(text) ?? {};
  return Object.fromEntries(NOTE.map((key) => [key, typeof document[key] === "string" ? document[key] : undefined]));
}
