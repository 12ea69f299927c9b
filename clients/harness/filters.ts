import { ApiError, ignoreErrors, path, type Dialect } from "../http";
import type { HarnessClient } from "./client";
import { scopeQuery, type Address, type Entity, type Route, type Scope } from "./collection";
import { unlessGone } from "./deletion";
import { dialect } from "./dialect";
import { BY_INDEX, classicList } from "./listing";

const UNEXPLAINED = "UNKNOWN_ERROR";

const filterDialect: Dialect = {
  ...dialect,
  // Unconfirmed: that some releases say it as an invalid request. Harness's source gives the usual not-found.
  isNotFound: (reply) =>
    dialect.isNotFound?.(reply) ||
    (reply.status === 400 && /No Filter exists with the identifier/i.test(String(Object(reply.body).message))),
};

/**
 * The cost service may answer for a missing filter with an unexplained server error, which no retry would end.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/ce-nextgen/service/src/main/java/io/harness/ccm/CENextGenApplication.java#L241
 */
const unretried: Dialect = {
  ...filterDialect,
  explain(reply) {
    const failure = dialect.explain?.(reply);
    return failure?.code === UNEXPLAINED ? { ...failure, kind: "rejected" } : failure;
  },
};

/** The service that keeps a filter. */
export type FilterService = "ng" | "pipeline" | "template" | "ccm";

/** One saved filter. Its type is part of its address. */
export class Filter {
  private readonly route: Route;
  private readonly address: Address;

  constructor(
    private readonly client: HarnessClient,
    private readonly service: FilterService,
    { orgId, projectId, identifier, type }: Address & { type: string },
  ) {
    const bare = ["request", "read", "saved"] as const;
    const base = path`/${service}/api/filters`;
    this.route = { base, wrapper: "filter", bare, addressInBody: true, dialect: filterDialect };
    this.address = { orgId, projectId, identifier, query: { type } };
  }

  async find(): Promise<Entity | undefined> {
    const { client, route, address } = this;
    try {
      return await client.collection(this.service === "ccm" ? { ...route, dialect: unretried } : route).find(address);
    } catch (error) {
      if (!(this.service === "ccm" && error instanceof ApiError && error.code === UNEXPLAINED)) throw error;
      const query = { ...scopeQuery(address), ...address.query };
      const listed = await classicList<Entity>(client.classic, route.base, BY_INDEX, query);
      return listed.find(({ identifier }) => identifier === address.identifier);
    }
  }

  async create(filter: Entity): Promise<void> {
    await this.client.collection(this.route).create(this.address, filter);
  }

  async update(filter: Entity): Promise<void> {
    await this.client.collection(this.route).update(this.address, filter);
  }

  async delete(): Promise<void> {
    if (this.service === "ccm" && !(await this.find())) return;
    await unlessGone(this.client.collection(this.route).delete(this.address), () => this.find());
  }
}

/** A list is of one type of filter, so each type that a service may keep is asked for. */
const TYPES: Record<FilterService, string> = {
  ng: "Connector Delegate DelegateProfile Environment EnvironmentGroup FileStore Override Secret",
  pipeline: "PipelineSetup PipelineExecution InputSet Trigger Deployment Template Environment EnvironmentGroup",
  template: "Template",
  ccm: "CCMRecommendation Anomaly RuleExecution Autocud RIInventory SPInventory CCMConnector CCMK8sConnector CCMBudget",
};

/**
 * Harness's Go SDK has these, and a server that is older refuses them.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/970-api-services-beans/src/main/java/io/harness/filter/FilterType.java
 */
const NEWER_TYPE = /^(Secret|Autocud|\w+Inventory|CCM\w*Connector|CCMBudget)$/;

/**
 * A scope's filters, but for the private ones of other users, which Harness does not show.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/955-filters-sdk/src/main/java/io/harness/filter/impl/FilterServiceImpl.java#L200
 */
export async function listFilters(
  { classic }: HarnessClient,
  service: FilterService,
  scope: Scope,
): Promise<{ identifier: string; type: string }[]> {
  const found: { identifier: string; type: string }[] = [];
  for (const type of TYPES[service].split(" ")) {
    const query = { ...scopeQuery(scope), type };
    const list = classicList<{ identifier: string }>(classic, path`/${service}/api/filters`, BY_INDEX, query);
    const filters = (await (NEWER_TYPE.test(type) ? ignoreErrors(["rejected", "notFound"], list) : list)) ?? [];
    found.push(...filters.map(({ identifier }) => ({ identifier, type })));
  }
  return found;
}
