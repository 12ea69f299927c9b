import { allPages, path, type HttpClient, type Query } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity, Scope } from "../collection";
import { confirmingList, scopeExists } from "../confirmedByList";
import { isSameScope, scopeIn, type ScopeFields } from "../contents/lists";
import { expectList } from "../listing";
import { searchTermFor } from "../searchTerm";

const BASE = path`/har/api/v3/lifecycle/rules`;
const PAGE_SIZE = 100;

export interface LifecycleRule extends Entity, ScopeFields {
  id: string;
  name: string;
}

interface RulePage {
  items?: LifecycleRule[] | null;
  page: number;
  hasMore?: boolean;
}

function expectRule(reply: LifecycleRule): LifecycleRule {
  if (typeof reply.id === "string") return reply;
  throw new Error("Harness's reply holds no lifecycle rule. Check the endpoint.");
}

/** The rules of one scope that delete or protect artifacts. */
export class LifecycleRules {
  private readonly http: HttpClient;
  private readonly query: Query;

  constructor(
    private readonly client: HarnessClient,
    private readonly scope: Scope,
  ) {
    this.http = client.connect({ query: { account_identifier: client.accountId } });
    this.query = { org_identifier: scope.orgId || undefined, project_identifier: scope.projectId || undefined };
  }

  async find(id: string): Promise<LifecycleRule | undefined> {
    const found = await this.http.find<LifecycleRule>(path`${BASE}/${id}`, { query: this.query });
    if (found) return expectRule(found);
    const listed = await confirmingList("lifecycle rule", this.list(), () => scopeExists(this.client, this.scope));
    return listed.find((rule) => rule.id === id);
  }

  /** Without the rules that it inherits from the scopes above. A name narrows it, though not to that name alone. */
  async list(name?: string): Promise<LifecycleRule[]> {
    const query = { ...this.query, searchTerm: searchTermFor(name) };
    // No source says where the pages start, so the first is asked for with no number.
    const all = await allPages<LifecycleRule, number>(async (page) => {
      const reply = await this.http.get<RulePage>(BASE, { query: { ...query, page, size: PAGE_SIZE } });
      const items = expectList(reply.items ?? (reply.hasMore === undefined ? undefined : []), "lifecycle rules");
      return { items, next: reply.hasMore ? reply.page + 1 : undefined };
    });
    return all.filter((rule) => isSameScope(scopeIn(rule), this.scope));
  }

  async create(rule: Entity): Promise<LifecycleRule> {
    return expectRule(await this.http.post(BASE, rule, { query: this.query, expect: "json" }));
  }

  /** Replaces the whole rule. */
  update(id: string, rule: Entity): Promise<unknown> {
    return this.http.put(path`${BASE}/${id}`, rule, { query: this.query });
  }

  delete(id: string): Promise<unknown> {
    return this.http.delete(path`${BASE}/${id}`);
  }
}
