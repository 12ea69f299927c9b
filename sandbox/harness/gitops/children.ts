// What belongs to an agent. A row's identifier starts with its agent's address, and the rest is the API's identifier.
import type { Account } from "../core/account";
import { HarnessError } from "../core/errors";
import type { Entity, Kind, Link, Row } from "../core/kind";
import { classicAccount, queryScope, type Call } from "../core/request";
import { resolveReference, sameScope, type Scope } from "../core/scope";
import { agentOf, type Agent } from "./agents";

export interface Child<T> extends Entity {
  /** What Argo CD tells it apart by: a URL, or a name. */
  argoKey: string;
  value: T;
}

export const childKind = <T>(name: string): Kind<Child<T>> => ({ name, missing: "ENTITY_NOT_FOUND" });

/** The children of one kind that a request reaches. */
export class Children<T> {
  readonly account: Account;
  readonly agent: Row<Agent>;
  private readonly prefix: string;
  private readonly scope: Scope;

  /** Argo CD's projects are the agent's own, from whatever scope they are reached. */
  constructor(
    private readonly c: Call,
    private readonly kind: Kind<Child<T>>,
    home: "scope" | "agent" = "scope",
    [account, scope]: [Account, Scope] = [classicAccount(c), queryScope(c)],
  ) {
    this.account = account;
    this.agent = agentOf(c, account, scope);
    const { org = "", project = "", identifier } = this.agent;
    this.prefix = `${[org.toLowerCase(), project.toLowerCase(), identifier].map(encodeURIComponent).join("/")}/`;
    this.scope = home === "scope" ? scope : this.agent;
  }

  /** In every scope. */
  all(): Row<Child<T>>[] {
    return this.account.list(this.kind, {}, { below: true }).filter((row) => row.identifier.startsWith(this.prefix));
  }

  /** `id` may have the prefix of a wider scope. Default: the one in the path. */
  get(id: string = this.c.req.param("id") ?? ""): Row<Child<T>> {
    const address = resolveReference(id, this.scope);
    return this.account.get(this.kind, { ...address, identifier: this.prefix + address.identifier });
  }

  /** With `upsert`, one of that identifier is overwritten. Unconfirmed: that one of another identifier never is. */
  create(id: string, argoKey: string, value: T, upsert?: boolean, uses: Link[] = []): Row<Child<T>> {
    const isIt = (row: Row): boolean => row.identifier === this.prefix + id && sameScope(row, this.scope);
    const old = upsert ? this.all().find(isIt) : undefined;
    if (old) return this.update(old, argoKey, value, uses);
    this.expectFree(argoKey);
    const entity = { identifier: this.prefix + id, name: id, tags: {}, argoKey, value };
    return this.account.create(this.kind, this.scope, entity, [this.agent, ...uses]);
  }

  update(old: Row<Child<T>>, argoKey: string, value: T, uses: Link[] = []): Row<Child<T>> {
    if (argoKey !== old.entity.argoKey) this.expectFree(argoKey);
    return this.account.update(this.kind, old, { ...old.entity, argoKey, value }, [this.agent, ...uses]);
  }

  delete(row: Row<Child<T>>, force = false): Response {
    this.account.delete(this.kind, row, force);
    return this.c.json({});
  }

  private expectFree(argoKey: string): void {
    if (!this.all().some(({ entity }) => entity.argoKey === argoKey)) return;
    throw new HarnessError("DUPLICATE_FIELD", `${this.kind.name} [${argoKey}] already exists in this agent`);
  }
}
