import type { JsonObject } from "../core/json";
import type { Bindings } from "../core/service";
import { notFound } from "./errors";
import type { Kind, Link, Row } from "./kind";

export interface Scope {
  org: string;
  gvc?: string;
}

/**
 * The objects of one kind in one org or GVC. They are stored by name, in the table `cpln/{org}/{kind}` or
 * `cpln/{org}/gvc/{gvc}/{kind}`.
 */
export class Collection<Fields extends JsonObject = JsonObject> {
  readonly scope: Scope;
  readonly rows: Map<string, Row<Fields>>;

  constructor(
    readonly env: Bindings,
    readonly kind: Kind<Fields>,
    { org, gvc }: Scope,
  ) {
    this.scope = kind.inGvc ? { org, gvc } : { org };
    this.rows = this.table(kind.name);
    this.seed();
  }

  /** A table in this collection's org or GVC. */
  table<Value>(name: string): Map<string, Value> {
    const { org, gvc } = this.scope;
    return this.env.store.table("cpln", org, ...(gvc === undefined ? [] : ["gvc", gvc]), name);
  }

  /** The collection of another kind in the same org. */
  of<Other extends JsonObject>(kind: Kind<Other>, gvc = this.scope.gvc): Collection<Other> {
    return new Collection(this.env, kind, { org: this.scope.org, gvc });
  }

  get parentLink(): string {
    const { org, gvc } = this.scope;
    return gvc === undefined ? `/org/${org}` : `/org/${org}/gvc/${gvc}`;
  }

  linkTo(name: string): string {
    return this.kind.name === "org" ? this.parentLink : `${this.parentLink}/${this.kind.name}/${name}`;
  }

  get(name: string): Row<Fields> {
    const row = this.rows.get(name);
    if (!row) throw notFound(this.linkTo(name));
    return row;
  }

  /** The object as a client sees it. */
  view(row: Row<Fields>): JsonObject {
    const self = this.linkTo(row.name);
    const links: Link[] = [
      { rel: "self", href: self },
      { rel: "org", href: `/org/${this.scope.org}` },
      ...(this.kind.inGvc ? [{ rel: "gvc", href: this.parentLink }] : []),
      ...(this.kind.children ?? []).map((rel) => ({ rel, href: `${self}/${rel}` })),
    ];
    return { ...(this.kind.present?.(row, this) ?? row), links };
  }

  views(): JsonObject[] {
    return [...this.rows.values()].map((row) => this.view(row));
  }

  /** Marked per kind, so that state saved before a kind existed still gets that kind's built-in objects. */
  private seed(): void {
    if (!this.kind.seed) return;
    const seeded = this.table<boolean>("seeded");
    if (seeded.has(this.kind.name)) return;
    seeded.set(this.kind.name, true);
    for (const row of this.kind.seed(this.scope.org)) if (!this.rows.has(row.name)) this.rows.set(row.name, row);
  }
}
