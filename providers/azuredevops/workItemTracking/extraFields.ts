// A work item has many fields, and a program speaks only for those that it names.
import { isRecord, parseJson, type Values } from "../../core";
import { entryNamed, sameName } from "../names";

export interface ExtraFields {
  customFields?: Record<string, string>;
  additionalFieldsJson?: string;
}

const CUSTOM = "Custom.";
const DATE = /^\d{4}-\d\d-\d\d(T|$)/;

const isBlank = (value: unknown): boolean => value === undefined || value === null || value === "";

const additionalIn = ({ additionalFieldsJson: text }: ExtraFields): Values => (text ? (parseJson(text) as Values) : {});

/** The values of both inputs, by reference name. */
export function extraValues(inputs: ExtraFields): Values {
  const custom = Object.entries(inputs.customFields ?? {}).map(([name, value]) => [CUSTOM + name, value]);
  return { ...Object.fromEntries(custom), ...additionalIn(inputs) };
}

export function fieldValue(fields: Values, referenceName: string): unknown {
  return entryNamed(fields, referenceName)?.[1];
}

/** The server gives a value back in its field's type: a number, a full timestamp, or an identity as an object. */
export function sameFieldValue(declared: unknown, live: unknown): boolean {
  if (isBlank(declared) || isBlank(live)) return isBlank(declared) && isBlank(live);
  if (isRecord(live)) {
    const { id, uniqueName, displayName } = live;
    const given = isRecord(declared) ? (declared.id ?? declared.uniqueName) : declared;
    const forms = [id, uniqueName, displayName, `${displayName} <${uniqueName}>`];
    return forms.some((form) => form !== undefined && sameName(String(form), String(given)));
  }
  if (typeof live === "number") return Number(declared) === live;
  if (typeof live === "boolean") return sameName(String(declared), String(live));
  const [given, shown] = [String(declared), String(live)];
  return given === shown || (DATE.test(given) && DATE.test(shown) && Date.parse(given) === Date.parse(shown));
}

/** What the server holds for the fields that state names, in state's spelling where the two agree. */
export function shownExtraFields(state: ExtraFields, fields: Values): ExtraFields {
  const shown = (known: Values, prefix: string): [string, unknown][] =>
    Object.entries(known).flatMap(([name, value]): [string, unknown][] => {
      const live = fieldValue(fields, prefix + name);
      if (sameFieldValue(value, live)) return [[name, value]];
      return isBlank(live) ? [] : [[name, isRecord(live) ? live.uniqueName : live]];
    });
  const everyCustom = Object.keys(fields).filter((name) => name.startsWith(CUSTOM));
  const customNames = Object.keys(state.customFields ?? {}).length
    ? state.customFields
    : Object.fromEntries(everyCustom.map((name) => [name.slice(CUSTOM.length), undefined]));
  const known = additionalIn(state);
  const additional = shown(known, "");
  const isAllGone = additional.length === 0 && Object.keys(known).length > 0;
  return {
    customFields: Object.fromEntries(shown(customNames ?? {}, CUSTOM).map(([name, value]) => [name, String(value)])),
    additionalFieldsJson:
      state.additionalFieldsJson && !isAllGone ? JSON.stringify(Object.fromEntries(additional)) : undefined,
  };
}
