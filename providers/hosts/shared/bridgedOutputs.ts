// Other resources read outputs, and so does the bridged plugin on the way back. To both, `""` and no value, or two orders
// of a set, are a change. So after a switch an output keeps the bridged package's form for as long as it means the same.
import { satisfies } from "../../core/diff/diff";
import type { Merged } from "../../core/diff/mergeObserved";
import { isBlank } from "../../core/diff/openings";
import { isAtom, pairItems, sameValue } from "../../core/fields/equality";
import { childField, isReadable, type Field, type ListField, type ObjectField } from "../../core/fields/field";
import { isServerMade } from "../../core/lifecycle/stableOutputs";
import { canonical, getOwn, isEmpty, isRecord, isUnset, mapValues, type Values } from "../../core/values";

/** A value before a step: as state shows it, and as the service knew it. */
export interface Before<T = unknown> extends Merged<T> {
  shown: T;
}

/** The outputs to show for `now`. `isSwitch` says that the bridged package wrote what state shows. */
export function inBridgedForm(
  schema: ObjectField,
  before: Before<Values>,
  now: Merged<Values>,
  isSwitch: boolean,
): Values {
  const form = new Form(now.outputs, isSwitch);
  return mapValues(schema.fields, (field, name) =>
    !isSwitch && canonical(before.outputs[name]) === canonical(now.outputs[name])
      ? before.shown[name]
      : form.ofField(field, partOf(before, name), partOf(now, name)),
  );
}

const ZEROS: Partial<Record<Field["kind"], unknown>> = { string: "", number: 0, boolean: false };

/** An output without the parts that the bridged package does not show. */
export function withoutHidden(field: Field | undefined, output: unknown, input: unknown): unknown {
  if (field?.hidden === "always" || (field?.hidden && isUnset(input))) return undefined;
  if (field?.kind === "list" && Array.isArray(output))
    return output.map((item, index) => withoutHidden(field.item, item, getOwn(input, index)));
  if (field?.kind !== "object" || !isRecord(output)) return output;
  // Beside a write-only input Terraform plans the whole block anew, and takes a missing value for a change.
  const isPlannedAnew = Object.keys(output).some(
    (name) => field.fields[name]?.hidden === "always" && !isUnset(output[name]),
  );
  return mapValues(field.fields, (child, name) =>
    withoutHidden(child, output[name] ?? (isPlannedAnew ? ZEROS[child.kind] : undefined), getOwn(input, name)),
  );
}

function partOf<T extends Merged>(whole: T, key: string | number | undefined): { [K in keyof T]: unknown } {
  const sides = Object.entries(whole).map(([side, value]) => [
    side,
    key === undefined ? undefined : getOwn(value, key),
  ]);
  return Object.fromEntries(sides) as T;
}

/** The bridge gives a block that is left out as a list of one with nothing in it, or as none. */
export const isHollow = (value: unknown): boolean =>
  isBlank(value) || (typeof value === "object" && Object.values(value as object).every(isHollow));

class Form {
  constructor(
    private readonly root: Values,
    private readonly isSwitch: boolean,
  ) {}

  ofField(field: Field, before: Before, now: Merged): unknown {
    if (field.hidden === "always" || (field.hidden && isUnset(now.inputs) && isHollow(before.shown)))
      return before.shown;
    const isNoOnes = isUnset(before.inputs) && isUnset(now.inputs);
    // The bridged package may store a mask for what it cannot read, or nothing.
    if (!isReadable(field) && canonical(before.inputs) === canonical(now.inputs) && this.isSwitch) return before.shown;
    if (isHollow(before.shown) && isHollow(now.outputs) && (isNoOnes || this.isSwitch)) return before.shown;
    // It has nothing, or an empty value, for what it never reads, and on the way back would clear any other. Where the
    // server makes the value, an empty one is more likely out of date, but for a deprecated input, which it does clear.
    const isUnread =
      isServerMade(field) && !field.deprecated ? isUnset(before.shown) && !field.readOnly : isHollow(before.shown);
    if (isNoOnes && this.isSwitch && isUnread) return before.shown;
    // It repeats an input that has no effect, or that only the server may set.
    if (isNoOnes && field.unusedWhen && isUnset(now.outputs) && this.isSwitch) return before.shown;
    if (field.readOnly && field.deprecated && isEmpty(now.outputs)) return before.shown;
    return this.of(field, before, now);
  }

  private of(field: Field, before: Before, now: Merged): unknown {
    const [old, value] = [before.shown, now.outputs];
    if (isUnset(old) || isUnset(value) || typeof old !== typeof value || Array.isArray(old) !== Array.isArray(value)) {
      return value;
    }
    if (isAtom(field)) return sameValue(field, old, value, this.root, true) ? old : value;
    if (field.kind === "list") return this.ofList(field, before, now);
    return mapValues(field.kind === "object" ? field.fields : (value as Values), (_, key) => {
      const of = field.kind === "object" ? this.ofField : this.of;
      return of.call(this, childField(field, key) as Field, partOf(before, key), partOf(now, key));
    });
  }

  private ofList(field: ListField, before: Before, now: Merged): unknown[] {
    const items = now.outputs as unknown[];
    const partnersIn = (others: unknown): (number | undefined)[] =>
      pairItems(field, items, Array.isArray(others) ? others : [], this.root, (index, from) =>
        satisfies(
          field.item,
          getOwn(others, from),
          readable(field.item, getOwn(now.inputs, index) ?? items[index]),
          this.root,
        ),
      );
    const [shown, known] = [partnersIn(before.shown), partnersIn(before.inputs)];
    const order = [...items.keys()];
    if (!field.ordered && !shown.includes(undefined)) order.sort((a, b) => (shown[a] as number) - (shown[b] as number));
    return order.map((index) => {
      const old = { ...partOf(before, known[index]), shown: partOf(before, shown[index]).shown };
      return this.of(field.item, old, partOf(now, index));
    });
  }
}

/** A value without the parts that the bridged package could not read either. */
function readable(field: Field | undefined, value: unknown): unknown {
  if (!field || !isReadable(field)) return undefined;
  if (Array.isArray(value)) return value.map((item, index) => readable(childField(field, index), item));
  return typeof value === "object" && value
    ? mapValues(value as Values, (item, key) => readable(childField(field, key), item))
    : value;
}
