import type { LifecycleCase } from "../../../../testing";
import { onlyValue } from "../notifications/support";
import { needScopes } from "../support";
import { json, linkTo, MONITORED_SERVICE, needEverywhere, objective, prometheus, rule, RULE } from "./support";
import { service, simpleSpec, SLO } from "./support";

const ADDRESS = ["identifier", "orgId", "projectId"];
const labels = { description: "Made by a test", tags: ["team:web", "tier:1"] };
const withRequest = (more: object) => (example) => ({ ...example, request: { ...example.request, ...more } });

const cluster = {
  identifier: "cluster",
  name: "Cluster",
  type: "K8sCluster",
  category: "Infrastructure",
  enabled: true,
  spec: json({ connectorRef: "account.cluster" }),
};

export const monitoredService: LifecycleCase = {
  resource: MONITORED_SERVICE,
  async data(need) {
    await needScopes(need);
    await need(RULE, rule("unhealthy", "MonitoredService"));
    await needEverywhere(need, MONITORED_SERVICE, service("nodes", { changeSources: [cluster] }));
    await need(MONITORED_SERVICE, service("nodes2", { changeSources: [cluster] }));
    const dependencyMetadata = json({ namespace: "shop", workload: "web" });
    return {
      examples: [
        service("web", {
          ...labels,
          ...linkTo("unhealthy"),
          healthSources: [{ ...prometheus(), version: "v2" }],
          changeSources: [cluster],
          dependencies: [{ monitoredServiceIdentifier: "nodes", type: "KUBERNETES", dependencyMetadata }],
          templateRef: "account.monitoring",
          versionLabel: "v1",
          enabled: true,
        }),
        service("mesh", { type: "Infrastructure", environmentRefLists: ["live", "test"] }),
      ],
      replaces: [
        ...ADDRESS,
        ...["type", "serviceRef", "environmentRef", "environmentRefLists"].map((one) => `request.${one}`),
      ],
      changes: {
        "request.healthSources.type": "AwsPrometheus",
        "request.healthSources.spec": prometheus("up > 0").spec,
        "request.changeSources.type": "PagerDuty",
        "request.changeSources.spec": json({ connectorRef: "account.other" }),
        "request.dependencies.dependencyMetadata": json({ namespace: "shop", workload: "api" }),
      },
      skip: onlyValue("request.dependencies.type"),
    };
  },
};

export const slo: LifecycleCase = {
  resource: SLO,
  async data(need) {
    await needScopes(need);
    await need(RULE, rule("burning"));
    await needEverywhere(need, MONITORED_SERVICE, service("web", { healthSources: [prometheus()] }));
    const monthly = json({ type: "Monthly", spec: { dayOfMonth: 5 } });
    return {
      examples: [objective("available", { ...labels, ...linkTo("burning") })],
      replaces: [...ADDRESS, "request.type"],
      changes: {
        "request.spec": simpleSpec(2),
        "request.type": withRequest({ type: "Composite", spec: json({ serviceLevelObjectivesDetails: [] }) }),
        "request.sloTarget.type": withRequest({
          sloTarget: { type: "Calender", sloTargetPercentage: 99.5, spec: monthly },
        }),
        "request.sloTarget.sloTargetPercentage": 99.9,
        "request.sloTarget.spec": json({ periodLength: "7d" }),
      },
    };
  },
};

export const notificationRule: LifecycleCase = {
  resource: RULE,
  async data(need) {
    await needScopes(need);
    return {
      examples: [rule("burning")],
      replaces: [...ADDRESS, "request.type"],
      changes: {
        "request.type": "MonitoredService",
        "request.conditions.type": "ErrorBudgetRemainingMinutes",
        "request.conditions.spec": json({ threshold: 10, lookBackDuration: "30m" }),
        "request.notificationMethod.type": withRequest({
          notificationMethod: { type: "Email", spec: json({ recipients: ["oncall@example.com"] }) },
        }),
        "request.notificationMethod.spec": json({ webhookUrl: "https://chat.test/battery-staple" }),
      },
    };
  },
};
