// An environment's overrides and inputs are sent as YAML, and kept and shown as values.
import { isEmpty, isRecord, plainText, yaml, yamlLibrary } from "../../core";
import type { Given, Objection, PresenceOf, StringField, StringOptions } from "../../core";

const syntaxRules = [yaml().validate ?? []].flat();

/** Harness turns each tab into two spaces before it parses the text. */
const asParsed = (text: string): string => plainText(text).replaceAll("\t", "  ");

const syntaxFault = (text: string): Objection => syntaxRules.map((rule) => rule(asParsed(text))).find(Boolean);

/** `blank` is what Harness keeps for an empty text. */
export function environmentValues<R extends boolean = false>(
  blank: object,
  options: StringOptions & Given<R, undefined>,
): StringField<PresenceOf<R, undefined>> {
  const valuesIn = (text: string): unknown =>
    yamlLibrary().parse(asParsed(text), { uniqueKeys: false, logLevel: "error" }) ?? blank;
  const meaning = (text: string): unknown => (syntaxFault(text) ? text : valuesIn(text));
  const field = yaml<R>({
    // An update takes an empty text for "no change".
    encode: (text) => (meaning(String(text)) === blank ? JSON.stringify(blank) : plainText(String(text))),
    decode: (values) => (isEmpty(values) && isEmpty(blank) ? undefined : yamlLibrary().stringify(values)),
    ...options,
  });
  const validate = (text: string): Objection => syntaxFault(text) || (!isRecord(valuesIn(text)) && "must be a map");
  return { ...field, validate, normalize: meaning, normalizeEcho: meaning };
}
