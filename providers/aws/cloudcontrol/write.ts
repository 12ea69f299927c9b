import { formatExactJson, getOwn, type Values } from "../../core";
import { isApplied, nextBaseline } from "./applied";
import type { Comparison } from "./drift";
import { asList } from "./model";
import { comparisonFor, observedModel, type Models, type TypeContext } from "./observation";
import { identityOf, keyOf, unpaired } from "./pairing";
import { patchFor, type PatchOperation } from "./patch";
import { isDefaultRule } from "./sharedLists";
import type { Property } from "./typeSchema";

/** One update: what to send, and what to make of the reads that follow. */
export class Write {
  private constructor(
    private readonly root: Property,
    private readonly comparison: Comparison,
    /** The resource as the update found it. */
    private readonly found: Models,
    private readonly after: Values,
  ) {}

  static async plan(type: TypeContext, found: Models, after: Values): Promise<Write> {
    return new Write(type.schema.root, await comparisonFor(type, found, "trusted", after), found, after);
  }

  get patch(): PatchOperation[] {
    const { desired, live } = this.found;
    return patchFor(this.root, desired, this.after, live, (list) => this.itemsToKeep(list));
  }

  isShownBy(live: Values): boolean {
    const { desired: before, live: shownBefore } = this.found;
    return isApplied(this.comparison, this.root, { before, after: this.after, shownBefore, shownAfter: live });
  }

  /** The `properties` to store, when they cannot be `live` itself. */
  baselineFrom(live: Values): string | undefined {
    const { desired: before, baseline } = this.found;
    const observed = observedModel(this.comparison, this.root, this.found);
    const next = nextBaseline(this.root, { before, after: this.after, observed, baseline, live });
    return this.root.same(next, live) ? undefined : formatExactJson(next);
  }

  /** A list is sent whole, so it must hold what is not the program's. */
  private itemsToKeep(list: Property): unknown[] {
    const { comparison, found } = this;
    const [before, after, live, baseline] = [found.desired, this.after, found.live, found.baseline].map((model) =>
      asList(list.path.reduce(getOwn, model)),
    ) as [unknown[], unknown[], unknown[], unknown[]];
    const isShared = comparison.isShared(list);
    // What AWS put in a list that had no declared items is a default, which declared ones replace.
    if (list.isAttributeList ? after.length === 0 : !isShared && (before.length === 0 || after.length === 0)) return [];

    const { item } = list;
    const others = comparison.othersItems(list, before, live, baseline);
    const declared = new Set(after.map((entry) => identityOf(item, entry)));
    // AWS fills some lists up, as a VPN's to two tunnels. A further declared item then takes a filler's place.
    // https://github.com/go-to-k/cdk-real-drift/blob/c00ed98/tests/corpus/AWS__EC2__VPNConnection.Vpn.json
    const givesWay = (entry: unknown): boolean =>
      isShared
        ? before.length === 0 && isDefaultRule(list.path, entry)
        : after.length > before.length && keyOf(item, entry) === undefined;
    return unpaired(others, comparison.with("none").pairWithBaseline(list, after, others))
      .map((from) => others[from])
      .filter((entry) => !declared.has(identityOf(item, entry)) && !givesWay(entry))
      .map((entry) => item.without("readOnly", entry));
  }
}
