import { createHash, randomUUID } from "node:crypto";
import type { ResourceDefinition } from "../declaration";
import { someField, type AutoName, type Field } from "../fields/field";
import { parsePath, valuesAt } from "../propertyPath";
import { UNKNOWN, canonical, hasUnknown, isUnset, mapValues, type Values } from "../values";
import { splitName } from "../vendor";
import type { GoalOptions } from "./state";

const SUFFIX_LENGTH = 7;
const RANDOM_PART = /\$\{(?:(hex|alphanum|string|num)\((\d+)\)|uuid)\}/g;
const [DIGITS, LETTERS] = ["0123456789", "abcdefghijklmnopqrstuvwxyz"];
const ALPHABETS: Record<string, string> = {
  hex: `${DIGITS}abcdef`,
  alphanum: LETTERS + DIGITS,
  string: LETTERS,
  num: DIGITS,
};

export function autoNamedField({ inputs }: ResourceDefinition): string | undefined {
  return Object.entries(inputs).find(([, field]) => field.kind === "string" && field.autoName)?.[0];
}

/** The field that is to get an auto-name, if any is. `olds` are the inputs in state. */
export function fieldToAutoName(definition: ResourceDefinition, inputs: Values, olds?: Values): string | undefined {
  const name = autoNamedField(definition);
  if (name === undefined || !isUnset(inputs[name])) return undefined;
  const { unless } = rulesOf(definition.inputs[name]);
  return unless && (unless(inputs) || (olds && isUnset(olds[name]))) ? undefined : name;
}

const rulesOf = (field: Field | undefined): AutoName =>
  field?.kind === "string" && typeof field.autoName === "object" ? field.autoName : {};

/**
 * By default, the logical name and a suffix. The suffix follows from the URN, so that a run after a crash meets the
 * object that the last one made, and from the values that replace, so that a replacement does not collide with the old
 * object. A forced replacement changes none of those, so `isTaken` says which name the old object has.
 */
export function autoName(
  definition: ResourceDefinition,
  nameField: string,
  inputs: Values,
  options: GoalOptions,
  isTaken?: (name: string) => boolean,
): string {
  const { [nameField]: field, ...others } = definition.inputs;
  const rules = rulesOf(field);
  const rest = { ...inputs, [nameField]: undefined };
  const replacing = [
    mapValues(others, (other, name) =>
      someField(other, (inner) => !!inner.replaceOnChange) ? inputs[name] : undefined,
    ),
    (options.replaceOnChanges ?? []).map((path) => valuesAt(rest, parsePath(path))),
  ];
  const logical = options.name ?? splitName(definition.declaration.type).name;
  const { naming } = options;
  if (naming && "disabled" in naming) throw new Error(`${nameField} is required, as pulumi:autonaming is disabled.`);
  if (naming && "proposed" in naming) return fitted(naming.proposed, naming, rules);
  if (hasUnknown(replacing) && (!naming || naming.pattern.search(RANDOM_PART) >= 0)) return UNKNOWN;

  const nameFrom = (seed: unknown[]): string => {
    const hash = createHash("sha256").update(canonical(seed)).digest("hex");
    if (naming) {
      const name = expand(naming.pattern, hash).replaceAll("${name}", () => logical);
      return fitted(name, naming, rules);
    }
    const stem = (rules.fit?.(logical) ?? logical).slice(0, (rules.maxLength ?? 255) - SUFFIX_LENGTH - 1);
    return `${stem}${rules.separator ?? "-"}${hash.slice(0, SUFFIX_LENGTH)}`;
  };
  const seed = [options.seed ?? randomUUID(), replacing];
  return nameFrom(isTaken?.(nameFrom(seed)) ? [...seed, "again"] : seed);
}

const fitted = (name: string, { enforce }: { enforce?: boolean }, { fit }: AutoName): string =>
  enforce || !fit ? name : fit(name);

/** Fills in the parts of an `autonaming` pattern that the engine would make at random. */
function expand(pattern: string, hash: string): string {
  return pattern.replace(RANDOM_PART, (_, kind: string | undefined, count: string | undefined, offset: number) => {
    const bytes = createHash("shake256", { outputLength: Number(count ?? 32) })
      .update(`${hash} ${offset}`)
      .digest();
    const alphabet = ALPHABETS[kind ?? "hex"] as string;
    const text = [...bytes].map((byte) => alphabet[byte % alphabet.length]).join("");
    return kind ? text : text.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  });
}
