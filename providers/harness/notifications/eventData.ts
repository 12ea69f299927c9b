// `notificationEventData` is a map of texts in a program, and on the wire an object with lists, numbers and a block.
import { getOwn, isEmpty, isRecord, map, mapValues, string, type Objection, type Values } from "../../core";

interface Form {
  /** What the text must be, in words that follow "must be". */
  words: string;
  /** Gives `undefined` for text that is not of the form. */
  parse(text: string): unknown;
}

const TEXT: Form = { words: "text", parse: (text) => text };
const LIST: Form = {
  words: "identifiers with commas between",
  parse: (text) => text.split(",").flatMap((item) => item.trim() || []),
};
const NUMBER: Form = { words: "a number", parse: (text) => (/^\d+(\.\d+)?$/.test(text) ? Number(text) : undefined) };
const WHOLE: Form = { words: "a whole number", parse: (text) => (/^\d+$/.test(text) ? Number(text) : undefined) };
const PAIR: Form = {
  words: "of the form key:value",
  parse(text) {
    const [, key, value] = /^([^:]+):(.+)$/.exec(text) ?? [];
    return key && { key, value };
  },
};

const FORMS: Record<string, Form> = {
  type: TEXT,
  scope_identifiers: LIST,
  chaos_experiment_ids: LIST,
  delegate_group_ids: LIST,
  frequency: PAIR,
  error_budget_remaining_percentage: NUMBER,
  error_budget_remaining_minutes: WHOLE,
  error_budget_burn_rate_percentage: NUMBER,
  error_budget_burn_rate_lookback_duration: WHOLE,
};

const formOf = (key: string): Form | undefined => getOwn(FORMS, key) as Form | undefined;

/** Harness shows a setting that was never made as null, empty or 0. */
const isNothing = (value: unknown): boolean => isEmpty(value) || value === 0;

const toWire = (data: unknown): Values =>
  mapValues(data as Record<string, string>, (text, key) => {
    const value = formOf(key)?.parse(text);
    return isNothing(value) ? undefined : value;
  });

const fromWire = (data: unknown): Values =>
  mapValues(data as Values, (value, key) => {
    if (!formOf(key) || isNothing(value)) return undefined;
    return isRecord(value) ? `${String(value.key)}:${String(value.value)}` : String(value);
  });

function malformed(data: Record<string, string>): Objection {
  const [key] = Object.entries(data).find(([name, text]) => text && formOf(name)?.parse(text) === undefined) ?? [];
  const form = key === undefined ? undefined : formOf(key);
  return form && { path: key as string, reason: `must be ${form.words}` };
}

export const notificationEventData = map(string(), {
  wire: "notification_event_data",
  keys: Object.keys(FORMS),
  validate: malformed,
  unusedWhen: (config, name) => !isEmpty(config[name]) && !getOwn(config[name], "type") && "without a type",
  normalize: toWire,
  encode: (data) => (isEmpty(data) ? undefined : toWire(data)),
  decode: fromWire,
});
