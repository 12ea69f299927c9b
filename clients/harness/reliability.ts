// Service Reliability Management, under `/cv/api`. All its objects belong to a project.
import { ignoreErrors, path, type Dialect, type HttpClient, type Path, type Query } from "../http";
import type { HarnessClient } from "./client";
import { scopeQuery, type Entity, type Scope } from "./collection";
import { unlessGone } from "./deletion";
import { dialect } from "./dialect";
import { classicList, expectList, type Paging } from "./listing";

export interface ReliabilityEntity extends Entity {
  identifier: string;
  notificationRuleRefs?: { notificationRuleRef: string }[] | null;
}

/** One kind of object. */
export interface ReliabilityRoute {
  /** The key that holds it in a reply. */
  wrapper: string;
  base(accountId: string, scope: Scope): Path;
  /** What comes between the base and an identifier. */
  member?: string;
  /** `offset` is a page's number, and not an item's. */
  paging: Paging;
  /** The query parameter that narrows its list to an identifier, if there is one. */
  identifierFilter?: string;
}

export const monitoredServices: ReliabilityRoute = {
  wrapper: "monitoredService",
  base: () => path`/cv/api/monitored-service`,
  paging: ["offset", "pageSize"],
};

export const slos: ReliabilityRoute = {
  wrapper: "serviceLevelObjectiveV2",
  base: (accountId, { orgId = "", projectId = "" }) =>
    path`/cv/api/account/${accountId}/org/${orgId}/project/${projectId}/slo/v2`,
  member: "identifier",
  paging: ["offset", "pageSize"],
  identifierFilter: "identifiers",
};

export const notificationRules: ReliabilityRoute = {
  wrapper: "notificationRule",
  base: () => path`/cv/api/notification-rule`,
  paging: ["pageNumber", "pageSize"],
  identifierFilter: "notificationRuleIdentifiers",
};

/** A read of a monitored service has its reply in `data`, and every other call in `resource`. */
type Envelope = Partial<Record<"data" | "resource", Record<string, ReliabilityEntity | undefined> | null>>;

/** No answer of this service is taken for "not found" by itself: most are the same as for a bad request. */
const reliabilityDialect: Dialect = { ...dialect, isNotFound: () => false };

/** The objects of one kind in one project. */
export class ReliabilityObjects {
  private readonly http: HttpClient;
  private readonly base: Path;
  private readonly query: Query;

  constructor(
    client: HarnessClient,
    private readonly route: ReliabilityRoute,
    scope: Scope,
  ) {
    this.http = client.connect({ ...reliabilityDialect, query: { accountId: client.accountId } });
    this.base = route.base(client.accountId, scope);
    this.query = scopeQuery(scope);
  }

  /** Gives `undefined` only when the read is refused and the project's list, as `filter` narrows it, lacks it too. */
  async find(identifier: string, filter?: Query): Promise<ReliabilityEntity | undefined> {
    const read = this.http.get<Envelope>(this.pathOf(identifier), { query: this.query });
    const reply = await unlessGone(read, () => this.listed(identifier, filter));
    return reply === undefined ? undefined : this.unwrap(reply);
  }

  async list(filter?: Query): Promise<ReliabilityEntity[]> {
    const { wrapper, paging } = this.route;
    const items = await classicList<Entity>(this.http, this.base, paging, { ...this.query, ...filter });
    // The list of monitored services has summaries, which stand alone.
    return items.map((item) => (item[wrapper] ?? item) as ReliabilityEntity);
  }

  async create(entity: Entity): Promise<ReliabilityEntity> {
    return this.unwrap(await this.http.post<Envelope>(this.base, entity, { expect: "json" }));
  }

  /** Makes it, unless one with its identifier is there. */
  async ensure(entity: Entity): Promise<void> {
    await ignoreErrors("duplicate", this.http.post(this.base, entity, { expect: "json", idempotent: true }));
  }

  async update(identifier: string, entity: Entity): Promise<void> {
    await this.http.put(this.pathOf(identifier), entity, { query: this.query, expect: "json" });
  }

  async delete(identifier: string): Promise<void> {
    const request = this.http.delete(this.pathOf(identifier), { query: this.query, expect: "json" });
    await unlessGone(request, () => this.listed(identifier));
  }

  /** For a monitored service. Harness reads past `enabled` in a create or an update. */
  async setMonitoring(identifier: string, enable: boolean): Promise<void> {
    const query = { ...this.query, enable };
    await this.http.put(path`${this.pathOf(identifier)}/health-monitoring-flag`, undefined, { query, expect: "json" });
  }

  /** For an SLO: the times that someone has added to its error budget. */
  async budgetResets(identifier: string): Promise<Entity[]> {
    const history = path`/cv/api/slo/${identifier}/errorBudgetResetHistory`;
    const { resource } = await this.http.get<{ resource?: Entity[] }>(history, { query: this.query });
    return expectList(resource, "error budget resets");
  }

  private async listed(identifier: string, filter?: Query): Promise<ReliabilityEntity | undefined> {
    const { identifierFilter } = this.route;
    const candidates = await this.list(identifierFilter ? { ...filter, [identifierFilter]: identifier } : filter);
    return candidates.find((one) => one.identifier === identifier);
  }

  private unwrap({ data, resource }: Envelope): ReliabilityEntity {
    const entity = (resource ?? data)?.[this.route.wrapper];
    if (entity) return entity;
    throw new Error(`Harness's reply holds no ${this.route.wrapper}. Check the endpoint.`);
  }

  private pathOf(identifier: string): Path {
    const { member } = this.route;
    return member ? path`${this.base}/${member}/${identifier}` : path`${this.base}/${identifier}`;
  }
}
