import { formatPath, isEmpty, isRecord, getOwn, sameIgnoringCase, type Values } from "../../core";
import { asList, embeddedDocument, keysOf, mapMembers, opened } from "./model";
import { identityOf, keepsOrder, keyOf, pairFitting, pairSimilar, unpaired, type Partners } from "./pairing";
import { isArn, isKnownSpelling, isSameValue, mayBeSpelling } from "./spelling";
import type { Forms } from "./transforms";
import type { Property } from "./typeSchema";

/** The names of lists of plain values in which order has a meaning. */
const SEQUENCE = /Command|Arg(ument)?s|EntryPoint|Order|Priorit|Preference|Step|Column|Key(s|Schema)$|Servers|Layers/i;

export interface Evidence {
  /**
   * What the earlier read, the baseline, is worth. A `trusted` one is how AWS spells the declared model: it was read just
   * after our write, or by a refresh that put any drift in that model. A `doubted` one may hold drift. With `none`,
   * nothing says that the model was ever written.
   */
  baseline: "trusted" | "doubted" | "none";
  forms?: Forms;
  /** The top-level lists to which other resources add items. */
  shared?: readonly string[];
}

/** Holds a declared model against what AWS shows. `earlier` is always the same place of the baseline. */
export class Comparison {
  constructor(private readonly evidence: Evidence) {}

  with(baseline: Evidence["baseline"]): Comparison {
    return new Comparison({ ...this.evidence, baseline });
  }

  /** What `live` has for all that `desired` sets, in the spelling of `desired` wherever the two mean the same. */
  shownAs(property: Property, desired: unknown, live: unknown, earlier?: unknown): unknown {
    if (property.is("writeOnly") || property.is("readOnly")) return desired;
    // A create-only value that reads differently is only AWS's spelling of it. As drift it would replace the resource.
    if (property.is("createOnly") && this.evidence.baseline !== "none") return desired;
    const shown = this.compare(property, desired, live, earlier);
    const isForm = (form: unknown): boolean =>
      typeof form === "object" && property.same(this.compare(property, form, live, earlier), form);
    return this.evidence.forms?.(property, desired).some(isForm) ? desired : shown;
  }

  fits(property: Property, desired: unknown, live: unknown, earlier?: unknown): boolean {
    return property.same(this.shownAs(property, desired, live, earlier), desired);
  }

  /** Pairs declared items with those of a read that is their baseline. */
  pairWithBaseline(list: Property, desired: unknown[], read: unknown[]): Partners {
    const { item } = list;
    const plain = this.with("none");
    const sure = pairFitting(list, desired, read, (index, from) => plain.fits(item, desired[index], read[from]));
    return pairSimilar(desired, read, sure, (index, from) => {
      const [wanted, shown] = [desired[index], read[from]].map((entry) => keyOf(item, entry)?.toLowerCase());
      return (wanted === undefined || wanted === shown) && this.fits(item, desired[index], read[from], read[from]);
    });
  }

  /** The items of a live list that are not the program's: AWS added them to a write, or another resource did. */
  othersItems(list: Property, desired: unknown[], live: unknown[], earlier: unknown): unknown[] {
    const visible = withoutAwsTags(list, live);
    return this.sortOut(list, desired, visible, earlier).others.map((from) => visible[from]);
  }

  isShared(list: Property): boolean {
    return list.isAttributeList || (list.path.length === 1 && !!this.evidence.shared?.includes(list.path[0] as string));
  }

  private compare(property: Property, desired: unknown, live: unknown, earlier: unknown): unknown {
    if (live === undefined || live === null) return this.whenAbsent(property, desired);
    if (desired === live) return desired;
    const document = embeddedDocument(desired);
    if (document && typeof opened(live) === "object")
      return this.isSameDocument(property, document, live, earlier) ? desired : live;

    const [actual, before] = typeof desired === "object" ? [opened(live), opened(earlier)] : [live, earlier];
    if (isRecord(desired) && isRecord(actual)) return this.members(property, desired, actual, before);
    if (Array.isArray(desired) && Array.isArray(actual)) return this.items(property, desired, actual, before);
    // Policies come back with a list of one as its item, or the other way round.
    const isSame =
      Array.isArray(desired) || Array.isArray(actual)
        ? property.same(this.items(property, [desired].flat(), asList(actual), before), [desired].flat())
        : isSameValue(desired, actual) || this.isSpelling(property, desired, actual, before);
    return isSame ? desired : property.without("readOnly", actual);
  }

  private isSpelling(property: Property, desired: unknown, live: unknown, earlier: unknown): boolean {
    const { baseline, forms } = this.evidence;
    if (baseline !== "none" && !property.same(live, earlier)) return false;
    if (isKnownSpelling(property, desired, live, forms?.(property, desired) ?? [])) return true;
    if (baseline === "none") return false;
    if (property.is("rewritten") && typeof live === "string") return true;
    return (baseline === "trusted" || (isArn(live) && !isArn(desired))) && mayBeSpelling(property, desired, live);
  }

  /** A document given as text must match in full, but for keys that AWS added, as it adds `Version` to a policy. */
  private isSameDocument(property: Property, document: object, live: unknown, earlier: unknown): boolean {
    if (!this.fits(property, document, live, earlier)) return false;
    if ("Statement" in document || typeof live !== "string") return true;
    const isAsBefore = this.evidence.baseline === "trusted" && property.same(opened(live), opened(earlier));
    return isAsBefore || this.with("none").fits(property, opened(live), document);
  }

  /** Reads leave out what is empty, false, zero or the default, and a block that holds nothing else. */
  private whenAbsent(property: Property, desired: unknown): unknown {
    if (desired === 0 || property.isImplied(desired)) return desired;
    const left = isRecord(desired) ? this.members(property, desired, {}, undefined) : undefined;
    return isEmpty(left) ? undefined : left;
  }

  private members(property: Property, desired: Values, live: Values, earlier: unknown): Values {
    const declared = mapMembers(desired, (value, name) =>
      this.shownAs(property.member(name), value, memberOf(property, live, name), memberOf(property, earlier, name)),
    );
    // A program that sets a map or a document owns all of it, but for the keys that AWS added to the write.
    const isOwned = property.isMap || (property.isFreeForm && isRecord(earlier));
    const isExtra = (name: string): boolean =>
      isOwned &&
      !Object.hasOwn(desired, name) &&
      !isAwsTag(property, name) &&
      !(this.trustsExtras(property) && getOwn(earlier, name) !== undefined);
    return { ...declared, ...mapMembers(live, (value, name) => (isExtra(name) ? value : undefined)) };
  }

  private items(list: Property, desired: unknown[], all: unknown[], earlier: unknown): unknown[] {
    const { item } = list;
    const live = withoutAwsTags(list, all);
    const { partners, baselines, extras, wasInOrder } = this.sortOut(list, desired, live, earlier);
    const kept = partners.flatMap((from, index) =>
      from === undefined ? [] : [{ from, value: this.shownAs(item, desired[index], live[from], baselines[index]) }],
    );
    const shown = [...kept, ...extras.map((from) => ({ from, value: item.without("readOnly", live[from]) }))];
    const showsOrder = this.evidence.baseline === "none" ? !looksLikeSet(list, live) : wasInOrder;
    if (hasOrder(list) && showsOrder) shown.sort((a, b) => a.from - b.from);
    return shown.map(({ value }) => value);
  }

  /** Sorts live items into the declared ones' `partners`, `extras` that are drift, and `others` that are not. */
  private sortOut(list: Property, desired: unknown[], live: unknown[], earlier: unknown): SortedItems {
    const { item } = list;
    const before = withoutAwsTags(list, asList(earlier));
    const written = this.pairWithBaseline(list, desired, before);
    const baselines = written.map((from) => (from === undefined ? undefined : before[from]));
    // While a declared item is not accounted for, a spare one may be that item with drift.
    const added = this.trustsExtras(list) && !written.includes(undefined) ? unpaired(before, written) : [];
    const addedByAws = new Set(added.map((from) => identityOf(item, before[from])));
    const isOthers = (from: number): boolean => this.isShared(list) || addedByAws.has(identityOf(item, live[from]));

    const fitting = pairFitting(list, desired, live, (index, from) =>
      this.fits(item, desired[index], live[from], baselines[index]),
    );
    const edited = pairSimilar(
      desired,
      live,
      fitting,
      (index, from) => identityOf(item, baselines[index] ?? desired[index]) === identityOf(item, live[from]),
    );
    const partners = pairSimilar(desired, live, edited, (_, from) => !isOthers(from));
    const spare = unpaired(live, partners);
    const [extras, others] = [spare.filter((from) => !isOthers(from)), spare.filter(isOthers)];
    return { partners, baselines, extras, others, wasInOrder: keepsOrder(written) };
  }

  private trustsExtras(property: Property): boolean {
    const { baseline } = this.evidence;
    return baseline === "trusted" || (baseline === "doubted" && !property.isTags);
  }
}

interface SortedItems {
  partners: Partners;
  /** What the baseline has for each declared item. */
  baselines: unknown[];
  extras: number[];
  others: number[];
  /** AWS kept the order that was written, so another order is drift. */
  wasInOrder: boolean;
}

/** The properties at which two models differ, as `Configuration.Logging`. */
export function differingPaths(property: Property, a: unknown, b: unknown): string[] {
  if (!isRecord(a) || !isRecord(b)) return property.same(a, b) ? [] : [formatPath(property.path)];
  return keysOf(a, b).flatMap((name) => differingPaths(property.member(name), getOwn(a, name), getOwn(b, name)));
}

/** Some handlers take a member in either case and show it in one. The keys of a map are the user's, and exact. */
export function memberOf(property: Property, shown: unknown, name: string): unknown {
  const value = getOwn(shown, name);
  if (value !== undefined || property.isMap) return value;
  return getOwn(shown, keysOf(shown).find((key) => sameIgnoringCase(key, name)) ?? name);
}

/** No list in a policy has an order, and IAM gives principals back in any. */
export const hasOrder = (list: Property): boolean =>
  list.isOrdered && !(list.item.isFreeForm && list.path.includes("Statement"));

/**
 * A list is ordered unless its schema says otherwise, and many fail to. With no baseline to tell, its content decides.
 * https://github.com/aws-cloudformation/cloudformation-resource-schema/blob/d46e05a64c/README.md?plain=1#L177
 */
export function looksLikeSet(list: Property, live: unknown[]): boolean {
  if (list.says("insertionOrder", true)) return false;
  if (live.some(isRecord))
    return live.every((entry) => keyOf(list.item, entry) && getOwn(entry, "Value") !== undefined);
  return new Set(live).size === live.length && !SEQUENCE.test(list.path.at(-1) ?? "");
}

/** AWS adds the tags that begin with `aws:` and nobody can remove them, so they are not drift. */
const isAwsTag = (property: Property, key: unknown): boolean =>
  (property.isTags || /Tags$/.test(property.path.at(-1) ?? "")) && String(key).startsWith("aws:");

const withoutAwsTags = (list: Property, items: unknown[]): unknown[] =>
  items.filter((entry) => !isAwsTag(list, getOwn(entry, "Key")));
