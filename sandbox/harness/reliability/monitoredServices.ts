import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "../core/account";
import { expectSame, HarnessError, invalid } from "../core/errors";
import { flag, required, tags, text, withDefault } from "../core/fields";
import type { Row } from "../core/kind";
import { resourceReply, scopeView, success, timestamps } from "../core/replies";
import { queryAddress, queryScope, readBody, requiredQuery, type Env } from "../core/request";
import { scopeIn, type Scope } from "../core/scope";
import { accountOf, addressed, anySpec, deleteUnlinked, expectRules, page, ruleRefs } from "./common";
import { monitoredServices, slos, type MonitoredService } from "./kinds";

const HEALTH_SOURCE_TYPES = (
  "AppDynamics NewRelic StackdriverLog Splunk Prometheus Stackdriver DatadogMetrics DatadogLog Dynatrace ErrorTracking " +
  "CustomHealthMetric CustomHealthLog SplunkMetric ElasticSearch CloudWatchMetrics AwsPrometheus SumologicMetrics " +
  "SumologicLogs SplunkSignalFXMetrics GrafanaLokiLogs AzureLogs AzureMetrics"
).split(" ");
const CHANGE_SOURCE_TYPES =
  "HarnessCDNextGen PagerDuty K8sCluster HarnessCD CustomDeploy CustomIncident CustomFF".split(" ");

const source = { name: required, identifier: required };

const healthSource = z.strictObject({
  ...source,
  type: z.enum(HEALTH_SOURCE_TYPES),
  version: text,
  spec: z.looseObject({ connectorRef: required, metricPacks: withDefault(z.array(anySpec), []) }),
});

const changeSource = z.strictObject({
  ...source,
  type: z.enum(CHANGE_SOURCE_TYPES),
  category: text,
  enabled: flag,
  spec: anySpec,
});

const dependency = z.strictObject({
  monitoredServiceIdentifier: required,
  type: withDefault(z.literal("KUBERNETES"), null),
  dependencyMetadata: withDefault(z.strictObject({ namespace: text, workload: text }), null),
});

const request = z.strictObject({
  ...addressed,
  type: z.enum(["Application", "Infrastructure"]),
  description: text,
  serviceRef: required,
  environmentRef: text,
  environmentRefList: withDefault(z.array(required), []),
  tags: tags.optional(),
  sources: z.strictObject({
    healthSources: withDefault(z.array(healthSource), []),
    changeSources: withDefault(z.array(changeSource), []),
  }),
  dependencies: withDefault(z.array(dependency), []),
  notificationRuleRefs: ruleRefs,
  template: withDefault(z.strictObject({ templateRef: required, versionLabel: required }), null),
  enabled: flag,
});

type Request = z.infer<typeof request>;

function toEntity(body: Request, old?: MonitoredService): MonitoredService {
  const { identifier, name, type, serviceRef, sources, dependencies, notificationRuleRefs } = body;
  const listed = body.environmentRefList.length > 0 ? body.environmentRefList : [body.environmentRef ?? ""];
  if (old && old.serviceRef !== serviceRef) throw invalid("serviceRef update is not allowed");
  if (old?.type === "Application" && old.environmentRefList.join() !== listed.join()) {
    throw invalid("environmentRef update is not allowed");
  }
  return {
    ...{ identifier, name, serviceRef, sources, dependencies, notificationRuleRefs },
    // An update keeps the next three when it leaves them out, and never changes the rest.
    description: body.description ?? old?.description ?? null,
    tags: body.tags ?? old?.tags ?? {},
    template: body.template ?? old?.template ?? null,
    type: old?.type ?? type,
    environmentRefList: old?.environmentRefList ?? listed,
    enabled: old?.enabled ?? false,
  };
}

function expectLinks(account: Account, scope: Scope, { dependencies, notificationRuleRefs }: MonitoredService): void {
  expectRules(account, scope, notificationRuleRefs, "MonitoredService");
  for (const { monitoredServiceIdentifier: identifier, dependencyMetadata } of dependencies) {
    if (!dependencyMetadata) continue;
    const { changeSources } = account.get(monitoredServices, { ...scope, identifier }).entity.sources;
    if (!changeSources.some(({ type }) => type === "K8sCluster")) {
      throw invalid(`the dependency [${identifier}] has no change source of type K8sCluster`);
    }
  }
}

/** Refuses to drop a health source that an SLO measures. Harness goes by its metrics. */
function expectUnmeasured(account: Account, row: Row<MonitoredService>, kept: readonly { identifier: string }[]): void {
  const slo = account
    .list(slos, row)
    .filter(({ entity }) => entity.spec.monitoredServiceRef === row.identifier)
    .find(({ entity }) => {
      const isMeasured = ({ identifier }: { identifier: string }): boolean =>
        identifier === entity.spec.healthSourceRef;
      return row.entity.sources.healthSources.some(isMeasured) && !kept.some(isMeasured);
    });
  if (slo) throw invalid(`its metrics are used in the SLIs of [${slo.identifier}], which must be deleted first`);
}

function show(row: Row<MonitoredService>): object {
  const environmentRef = row.entity.environmentRefList[0];
  return { ...timestamps(row), monitoredService: { ...row.entity, ...scopeView(row), environmentRef } };
}

/** Under `/cv/api/monitored-service`. Services, environments, connectors and templates are not looked up. */
export const monitoredServiceRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const [account, body] = [accountOf(c), await readBody(c, request)];
    const [scope, entity] = [scopeIn(body), toEntity(body)];
    const isTwin = ({ entity: other }: Row<MonitoredService>): boolean =>
      other.serviceRef === entity.serviceRef && other.environmentRefList.includes(body.environmentRef ?? "");
    if (entity.type === "Application" && account.list(monitoredServices, scope).some(isTwin)) {
      throw new HarnessError(
        "DUPLICATE_FIELD",
        "A monitored service for this service and environment is already present",
      );
    }
    expectLinks(account, scope, entity);
    return resourceReply(c, show(account.create(monitoredServices, scope, entity)));
  })
  .get("/", (c) => {
    const service = c.req.query("serviceIdentifier");
    const rows = accountOf(c)
      .list(monitoredServices, queryScope(c))
      .filter(({ entity }) => !service || entity.serviceRef === service);
    return page(c, "offset", rows, ({ entity }) => {
      const { identifier, name, type, serviceRef, enabled } = entity;
      return { identifier, name, type, serviceRef, healthMonitoringEnabled: enabled };
    });
  })
  .get("/:identifier", (c) => success(c, show(accountOf(c).get(monitoredServices, queryAddress(c)))))
  .put("/:identifier", async (c) => {
    const [account, body] = [accountOf(c), await readBody(c, request)];
    expectSame("identifier", c.req.param("identifier"), body.identifier);
    const scope = scopeIn(body);
    const old = account.get(monitoredServices, { ...scope, identifier: body.identifier });
    const entity = toEntity(body, old.entity);
    expectUnmeasured(account, old, entity.sources.healthSources);
    expectLinks(account, scope, entity);
    deleteUnlinked(account, scope, old.entity.notificationRuleRefs, entity.notificationRuleRefs);
    return resourceReply(c, show(account.update(monitoredServices, old, entity)));
  })
  .put("/:identifier/health-monitoring-flag", (c) => {
    const [account, enabled] = [accountOf(c), requiredQuery(c, "enable") === "true"];
    const row = account.get(monitoredServices, queryAddress(c));
    account.update(monitoredServices, row, { ...row.entity, enabled });
    return resourceReply(c, { identifier: row.identifier, healthMonitoringEnabled: enabled });
  })
  .delete("/:identifier", (c) => {
    const account = accountOf(c);
    const row = account.get(monitoredServices, queryAddress(c));
    expectUnmeasured(account, row, []);
    deleteUnlinked(account, row, row.entity.notificationRuleRefs);
    account.delete(monitoredServices, row);
    return resourceReply(c, true);
  });
