// Cloud asset governance: rules, rule sets and enforcements. Each belongs to the account, and has a unique name.
import { allPages, path, type Dialect, type HttpClient, type Path } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { dialect } from "../dialect";
import { expectList } from "../listing";
import { searchTextOf } from "./search";

const PAGE_SIZE = 100;
const BASE = path`/ccm/api/governance`;

export type GovernanceKind = "rule" | "ruleSet" | "enforcement";

/** What all three kinds show in a list. */
interface Summary extends Entity {
  uuid: string;
  name: string;
  /** Harness supplies it to every account. */
  isOOTB?: boolean;
}

/** The key that holds the object in a write. */
const WRAPPERS = { rule: "rule", ruleSet: "ruleSet", enforcement: "ruleEnforcement" };

/** The keys of a list's filter, of the ids in that, and of the items in the reply. */
const LISTS = {
  rule: { filter: "query", ids: "policyIds", items: "rules" },
  ruleSet: { filter: "ruleSet", ids: "ruleSetIds", items: "ruleSet" },
};

// Servers of 2024 call a missing object an invalid request, and spell a duplicate "already exits".
const governanceDialect: Dialect = {
  isNotFound(reply) {
    const { code, message } = Object(reply.body) as Entity;
    const saysSo = /No such (rule|rules pack|rule enforcement) exists/.test(String(message));
    return (code === "INVALID_REQUEST" && saysSo) || !!dialect.isNotFound?.(reply);
  },
  explain(reply) {
    const failure = dialect.explain?.(reply);
    return /name already exits/.test(failure?.message ?? "") ? { ...failure, kind: "duplicate" } : failure;
  },
};

export class AssetGovernance {
  private readonly http: HttpClient;
  private readonly base: Path;

  constructor(
    client: HarnessClient,
    private readonly kind: GovernanceKind,
  ) {
    this.http = client.speaking(governanceDialect);
    this.base = path`${BASE}/${kind}`;
  }

  /** An enforcement comes with names of its own for most fields, and with its rules' names by their ids. */
  async find(uuid: string): Promise<Entity | undefined> {
    if (this.kind !== "enforcement") {
      const { items } = await this.page(this.kind, { [LISTS[this.kind].ids]: [uuid] });
      return items.find((one) => one.uuid === uuid);
    }
    const query = { enforcementId: uuid };
    const reply = await this.http.find<{ data?: Entity }>(path`${this.base}/details`, { query });
    if (reply && !reply.data?.enforcementName) throw new Error("Harness's reply holds no enforcement.");
    return reply && { ...reply.data, uuid };
  }

  async named(name: string): Promise<Summary | undefined> {
    return (await this.list(searchTextOf(name))).find((one) => one.name === name);
  }

  /** The account's own, without those that Harness supplies. `search` is a part of their names, which enforcements cannot be asked by. */
  async list(search?: string): Promise<Summary[]> {
    const { kind } = this;
    if (kind === "enforcement") {
      return expectList((await this.http.get<{ data?: Summary[] }>(path`${this.base}/list`)).data, "enforcements");
    }
    const all = await allPages<Summary, number>(async (offset = 0) => {
      const { items, total } = await this.page(kind, { isOOTB: false, search, limit: PAGE_SIZE, offset });
      const next = offset + items.length;
      return { items, next: items.length > 0 && next < total ? next : undefined };
    });
    return all.filter(({ isOOTB }) => !isOOTB);
  }

  async create(fields: Entity): Promise<string> {
    const reply = await this.http.post<{ data?: Summary }>(this.base, this.wrap(fields), { expect: "json" });
    return reply.data?.uuid as string;
  }

  /** A key that is left out stays as it is. */
  update(uuid: string, fields: Entity): Promise<unknown> {
    return this.http.put(this.base, this.wrap({ ...fields, uuid }));
  }

  delete(uuid: string): Promise<unknown> {
    return this.http.delete(path`${this.base}/${uuid}`);
  }

  private wrap(fields: Entity): Entity {
    return { [WRAPPERS[this.kind]]: this.kind === "enforcement" ? fields : { ...fields, isOOTB: false } };
  }

  private async page(kind: keyof typeof LISTS, filter: Entity): Promise<{ items: Summary[]; total: number }> {
    const keys = LISTS[kind];
    const body = { [keys.filter]: filter };
    const { data } = await this.http.post<{ data?: Entity }>(path`${this.base}/list`, body, { readsOnly: true });
    const items = data?.[keys.items] ?? (data?.totalItems === 0 ? [] : undefined);
    return { items: expectList(items as Summary[], `${kind}s`), total: Number(data?.totalItems) };
  }
}
