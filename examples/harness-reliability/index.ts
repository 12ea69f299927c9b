import * as pulumi from "@pulumi/pulumi";
import * as harness from "pulumi-direct/harness";

const { platform } = harness;
const config = new pulumi.Config();

const organization = new platform.Organization("retail", { identifier: "retail" });
const project = new platform.Project("shop", { identifier: "shop", orgId: organization.id });
const scope = { orgId: organization.id, projectId: project.id };

// What is monitored, and where its metrics are.
const service = new platform.Service("storefront", { ...scope, identifier: "storefront" });
const environment = new platform.Environment("live", { ...scope, identifier: "live", type: "Production" });
const prometheus = new platform.PrometheusConnector("metrics", {
  ...scope,
  identifier: "metrics",
  url: "https://prometheus.example.com/",
});

const metric = (identifier: string, query: string) => ({
  identifier,
  metricName: identifier,
  groupName: "Requests",
  query,
  isManualQuery: true,
  sli: { enabled: true },
});

const monitored = new platform.MonitoredService("storefront-live", {
  ...scope,
  identifier: "storefront_live",
  request: {
    name: "Storefront in production",
    type: "Application",
    serviceRef: service.id,
    environmentRef: environment.id,
    healthSources: [
      {
        identifier: "requests",
        name: "Requests",
        type: "Prometheus",
        spec: pulumi.jsonStringify({
          connectorRef: prometheus.id,
          metricDefinitions: [
            metric("answered", 'sum(increase(http_requests_total{code!~"5.."}[1m]))'),
            metric("received", "sum(increase(http_requests_total[1m]))"),
          ],
        }),
      },
    ],
  },
});

// Whom to tell when the error budget runs low.
const budgetLow = new platform.NotificationRule("budget-low", {
  ...scope,
  identifier: "budget_low",
  request: {
    name: "Error budget low",
    type: "ServiceLevelObjective",
    conditions: [
      { type: "ErrorBudgetRemainingPercentage", spec: JSON.stringify({ threshold: 25 }) },
      { type: "ErrorBudgetBurnRate", spec: JSON.stringify({ threshold: 10, lookBackDuration: "60m" }) },
    ],
    notificationMethod: {
      type: "Slack",
      spec: pulumi.jsonStringify({
        webhookUrl: config.getSecret("slackWebhook") ?? "https://chat.example.com/example-slack-webhook",
      }),
    },
  },
});

// What is promised: a share of requests answered, over any 28 days.
const availability = new platform.Slo("availability", {
  ...scope,
  identifier: "availability",
  request: {
    name: "Storefront availability",
    userJourneyRefs: ["checkout"],
    sloTarget: {
      type: "Rolling",
      sloTargetPercentage: config.getNumber("target") ?? 99.9,
      spec: JSON.stringify({ periodLength: "28d" }),
    },
    type: "Simple",
    spec: pulumi.jsonStringify({
      monitoredServiceRef: monitored.id,
      healthSourceRef: "requests",
      serviceLevelIndicators: [
        {
          identifier: "answered",
          name: "Answered",
          type: "Request",
          spec: { eventType: "Good", metric1: "answered", metric2: "received" },
        },
      ],
    }),
    notificationRuleRefs: [{ notificationRuleRef: budgetLow.id, enabled: true }],
  },
});

export const sloId = availability.id;
