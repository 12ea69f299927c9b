import type { Scope } from "../../../clients/harness";
import { sameIgnoringCase, type StringOptions, type Values } from "../../core";

/**
 * Above a project, a bare reference means the same as one with the referrer's scope in front.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/970-ng-commons/src/main/java/io/harness/utils/identifierref/IdentifierRefHelper.java#L374
 */
export function qualified(reference: string, { orgId, projectId }: Scope): string {
  return projectId || reference.includes(".") ? reference : `${orgId ? "org" : "account"}.${reference}`;
}

/** For a reference that is part of an entity's address. */
export const addressPart = {
  replaceOnChange: true,
  normalize: (reference: string, inputs: Values) => reference && qualified(reference, inputs),
} satisfies StringOptions;

/** A form of an import id at each of the three scopes. */
export const atEveryScope = (form: string): string[] => [form, `{orgId}/${form}`, `{orgId}/{projectId}/${form}`];

export const sameScope = (a: Scope, b: Scope): boolean =>
  (["orgId", "projectId"] as const).every((level) => sameIgnoringCase(a[level] ?? "", b[level] ?? ""));

/** For a read by `X.get`, which may be given too little to go by. */
export function expectAddress(state: Values, ...names: string[]): void {
  const missing = names.filter((name) => !state[name]);
  if (missing.length > 0) throw new Error(`its id alone does not say where it is: give ${missing.join(" and ")} too.`);
}
