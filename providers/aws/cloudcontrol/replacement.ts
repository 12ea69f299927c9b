import { isRecord, getOwn, type Values } from "../../core";
import { Comparison } from "./drift";
import { embeddedDocument, keysOf } from "./model";
import type { Property, TypeSchema } from "./typeSchema";

/** An ARN or a queue's URL that holds nothing but the account and one name, which therefore decides it. */
const NAME_ALONE = /^(?:arn:[^:]*:[^:]*:[^:]*:[^:]*:(?:[^:/]+[:/])?|https:\/\/[^/]+\/\d{12}\/)([^:/]+)$/;

/**
 * Whether going from `before` to `after` changes a create-only value. `live` is the model as it was last read.
 * `isInFixedBlock` says that the property is inside one that is create-only as a whole.
 * https://github.com/aws-cloudformation/cloudformation-resource-schema/blob/d46e05a64c/README.md?plain=1#L36
 */
export function needsReplacement(
  property: Property,
  before: unknown,
  after: unknown,
  live: unknown,
  isInFixedBlock = false,
): boolean {
  const [old, wanted, actual] = [before, after, live].map((value) => property.only("createOnly", value));
  if (property.same(embeddedDocument(old) ?? old, embeddedDocument(wanted) ?? wanted)) return false;
  const isFixed = property.is("createOnly");
  const hasMembers = isFixed
    ? !property.isMap && [old ?? {}, wanted, actual].every(isRecord)
    : !Array.isArray(before ?? after);
  if (hasMembers) {
    return keysOf(old, wanted).some((name) =>
      needsReplacement(property.member(name), getOwn(before, name), getOwn(after, name), getOwn(live, name), isFixed),
    );
  }
  // An empty block can be the choice among several, as `Allow: {}` is.
  const saysNothing = (value: unknown): boolean => property.isImplied(value) && !(isInFixedBlock && isRecord(value));
  if (wanted === undefined) return !saysNothing(old);
  // Writing down what the resource already has, such as the name that AWS chose for it, must not cost the resource.
  if (actual === undefined) return old !== undefined || !saysNothing(wanted);
  if (property.only("writeOnly", wanted) !== undefined) return true;
  if (old === undefined) return !new Comparison({ baseline: "none" }).fits(property, wanted, actual);
  return !property.same(actual, wanted);
}

/** The identifier that a resource with these properties will have, when they decide it. */
export function chosenIdentifier(schema: TypeSchema, model: Values): string | undefined {
  return identifierIn(model, schema.primaryIdentifier);
}

/** Whether a resource made from `after` could not exist beside the one that is there. */
export function clashes(schema: TypeSchema, id: string, before: Values, after: Values, live: Values): boolean {
  if (schema.deletesFirst || chosenIdentifier(schema, after) === id) return true;
  const name = NAME_ALONE.exec(id)?.[1];
  const keepsName = (key: string): boolean =>
    key.endsWith("Name") &&
    schema.root.member(key).is("createOnly") &&
    after[key] === name &&
    (before[key] ?? live[key]) === name;
  if (name !== undefined && Object.keys(after).some(keepsName)) return true;
  return schema.identifiers.some((paths) => {
    const wanted = identifierIn(after, paths);
    return wanted !== undefined && [before, live].some((model) => identifierIn(model, paths) === wanted);
  });
}

function identifierIn(model: Values, paths: readonly (readonly string[])[]): string | undefined {
  const parts = paths.map((path) => path.reduce(getOwn, model));
  const isWhole =
    parts.length > 0 && parts.every((part) => part !== undefined && part !== "" && typeof part !== "object");
  return isWhole ? parts.join("|") : undefined;
}
