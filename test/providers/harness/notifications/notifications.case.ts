import type { LifecycleCase } from "../../../../testing";
import { needScopes } from "../support";
import { onlyValue } from "./support";

const IN_SHOP = { org: "acme", project: "shop" };
const replaces = ["identifier", "org", "project"];

const template = {
  templateRef: "account.brief",
  versionLabel: "v1",
  variables: [{ name: "team", value: "web", type: "string" }],
};

export const channel: LifecycleCase = {
  resource: "harness/platform:CentralNotificationChannel",
  async data(need) {
    await needScopes(need);
    const recipients = {
      emailIds: ["oncall@example.com"],
      slackWebhookUrls: ["https://chat.test/correct-horse"],
      webhookUrls: ["https://hooks.test/battery-staple"],
      pagerDutyIntegrationKeys: ["pager-horse"],
      msTeamKeys: ["https://teams.test/teams-horse"],
      datadogUrls: ["https://datadog.test/api/v1/events"],
      apiKey: "datadog-horse",
      userGroups: [{ identifier: "oncall" }],
      headers: [{ key: "X-Signed-By", value: "header-horse" }],
      executeOnDelegate: true,
      delegateSelectors: ["inside"],
    };
    return {
      examples: [
        {
          ...IN_SHOP,
          identifier: "alerts",
          name: "Alerts",
          notificationChannelType: "WEBHOOK",
          status: "DISABLED",
          channel: recipients,
        },
        { identifier: "mail", notificationChannelType: "EMAIL", channel: { emailIds: ["all@example.com"] } },
      ],
      replaces,
    };
  },
};

const ruleWith = (identifier: string, event: object) => ({
  ...IN_SHOP,
  identifier,
  name: "Failures",
  status: "DISABLED",
  notificationChannelRefs: ["account.mail"],
  notificationConditions: [
    { conditionName: "failed", notificationEventConfigs: [{ entityIdentifiers: ["deploy"], ...event }] },
  ],
  customNotificationTemplateRef: template,
});

const EVENT = "notificationConditions.notificationEventConfigs";

export const rule: LifecycleCase = {
  resource: "harness/platform:CentralNotificationRule",
  async data(need) {
    await needScopes(need);
    const type = "CHAOS_EXPERIMENT";
    const event = { notificationEntity: type, notificationEvent: "CHAOS_EXPERIMENT_STOPPED" };
    return {
      examples: [ruleWith("stopped", { ...event, notificationEventData: { type } })],
      replaces,
      changes: { [`${EVENT}.notificationEventData`]: { type, chaos_experiment_ids: "latency,loss" } },
    };
  },
};

export const pipelineRule: LifecycleCase = {
  resource: "harness/platform:PipelineCentralNotificationRule",
  async data(need) {
    await needScopes(need);
    const notificationEventDatas = [{ type: "PIPELINE", scopeIdentifiers: ["shop"] }];
    const event = { notificationEntity: "PIPELINE", notificationEvent: "PIPELINE_FAILED", notificationEventDatas };
    return {
      examples: [ruleWith("failures", event)],
      replaces,
      skip: onlyValue(`${EVENT}.notificationEventDatas.type`),
    };
  },
};

export const templateSet: LifecycleCase = {
  resource: "harness/platform:DefaultNotificationTemplateSet",
  data: {
    examples: [
      {
        identifier: "brief",
        name: "Brief",
        description: "Made by a test",
        notificationEntity: "PIPELINE",
        notificationChannelType: "EMAIL",
        eventTemplateConfigurationSets: [{ notificationEvents: ["PIPELINE_START"], template }],
        tags: { team: "web" },
      },
    ],
    replaces: ["identifier"],
    skip: onlyValue("notificationEntity"),
  },
};
