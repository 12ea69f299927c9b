import type { Need } from "../../../../testing";
import { SHOP } from "../support";

export const MONITORED_SERVICE = "harness/platform:MonitoredService";
export const SLO = "harness/platform:Slo";
export const RULE = "harness/platform:NotificationRule";

export const json = JSON.stringify;

export const prometheus = (query = "up") => ({
  identifier: "metrics",
  name: "Metrics",
  type: "Prometheus",
  spec: json({
    connectorRef: "account.prometheus",
    metricDefinitions: [{ identifier: "up", metricName: "Up", query, sli: { enabled: true } }],
  }),
});

export const service = (identifier: string, more: object = {}, scope: object = SHOP) => ({
  ...scope,
  identifier,
  request: { name: identifier, type: "Application", serviceRef: identifier, environmentRef: "live", ...more },
});

export const simpleSpec = (thresholdValue = 1) =>
  json({
    monitoredServiceRef: "web",
    healthSourceRef: "metrics",
    serviceLevelIndicators: [
      {
        name: "Up",
        identifier: "up",
        type: "Window",
        spec: {
          type: "Threshold",
          spec: { metric1: "up", thresholdValue, thresholdType: ">=" },
          sliMissingDataType: "Good",
        },
      },
    ],
  });

export const objective = (identifier: string, more: object = {}) => ({
  ...SHOP,
  identifier,
  request: {
    name: identifier,
    userJourneyRefs: ["checkout"],
    sloTarget: { type: "Rolling", sloTargetPercentage: 99.5, spec: json({ periodLength: "28d" }) },
    type: "Simple",
    spec: simpleSpec(),
    ...more,
  },
});

export const rule = (identifier: string, type = "ServiceLevelObjective", more: object = {}) => ({
  ...SHOP,
  identifier,
  request: {
    name: identifier,
    type,
    conditions: [
      type === "MonitoredService"
        ? { type: "HealthScore", spec: json({ threshold: 33, period: "30m" }) }
        : { type: "ErrorBudgetBurnRate", spec: json({ threshold: 2, lookBackDuration: "60m" }) },
    ],
    notificationMethod: { type: "Slack", spec: json({ webhookUrl: "https://chat.test/correct-horse" }) },
    ...more,
  },
});

export const linkTo = (...rules: string[]) => ({
  notificationRuleRefs: rules.map((notificationRuleRef) => ({ notificationRuleRef, enabled: true })),
});

/** In acme/shop, and in the scopes that a lifecycle check moves to. */
export async function needEverywhere(need: Need, type: string, inputs: object) {
  for (const scope of [SHOP, { ...SHOP, orgId: "acme2" }, { ...SHOP, projectId: "shop2" }]) {
    await need(type, { ...inputs, ...scope });
  }
}
