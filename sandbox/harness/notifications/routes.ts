// The central notifications. Nothing is sent, and channels, templates and user groups are not looked up.
// Unconfirmed: the answer for what is missing, and that a channel's keys and URLs read back as they were sent.
import { Hono } from "hono";
import { z } from "zod";
import { flag, identifier, name, required, tags, text, unread, withDefault } from "../core/fields";
import type { Row } from "../core/kind";
import { atEveryScope, type Env } from "../core/request";
import { documentRoutes } from "./documents";

const missing = "RESOURCE_NOT_FOUND_EXCEPTION";

const texts = withDefault(z.array(z.string()), []);
const amount = withDefault(z.number(), null);
const channelType = z.enum(["EMAIL", "SLACK", "PAGERDUTY", "MSTEAMS", "WEBHOOK", "DATADOG"]);

const central = {
  identifier,
  name,
  status: withDefault(z.enum(["ENABLED", "DISABLED"]), "ENABLED"),
  // The path and the header say where it is.
  ...{ account: unread, org: unread, project: unread, created: unread, last_modified: unread },
};

const pair = z.strictObject({ key: text, value: text });

const channel = z.strictObject({
  ...central,
  notification_channel_type: channelType,
  channel: z.strictObject({
    email_ids: texts,
    slack_webhook_urls: texts,
    webhook_urls: texts,
    pager_duty_integration_keys: texts,
    ms_team_keys: texts,
    datadog_urls: texts,
    api_key: text,
    user_groups: withDefault(z.array(z.strictObject({ identifier: required, org: text, project: text })), []),
    headers: withDefault(z.array(pair), []),
    delegate_selectors: texts,
    execute_on_delegate: flag,
  }),
});

const template = z.strictObject({
  template_ref: required,
  version_label: required,
  variables: withDefault(z.array(z.strictObject({ name: required, value: z.string(), type: text })), []),
});

const eventData = z.discriminatedUnion("type", [
  z.strictObject({ type: z.enum(["PIPELINE", "STO_EXEMPTION"]), scope_identifiers: texts }),
  z.strictObject({ type: z.literal("CHAOS_EXPERIMENT"), chaos_experiment_ids: texts }),
  z.strictObject({ type: z.literal("DELEGATE"), delegate_group_ids: texts, frequency: withDefault(pair, null) }),
  z.strictObject({
    type: z.literal("SERVICE_LEVEL_OBJECTIVE"),
    error_budget_remaining_percentage: amount,
    error_budget_remaining_minutes: amount,
    error_budget_burn_rate_percentage: amount,
    error_budget_burn_rate_lookback_duration: amount,
  }),
]);

const eventConfig = z.strictObject({
  notification_entity: required,
  notification_event: required,
  notification_event_data: withDefault(eventData, null),
  entity_identifiers: texts,
});

const rule = z.strictObject({
  ...central,
  notification_channel_refs: texts,
  notification_conditions: withDefault(
    z.array(z.strictObject({ condition_name: required, notification_event_configs: z.array(eventConfig) })),
    [],
  ),
  custom_notification_template_ref: withDefault(template, null),
});

const templateSet = z.strictObject({
  identifier,
  name,
  description: text,
  notification_entity: z.literal("PIPELINE"),
  notification_channel_type: channelType,
  event_template_configuration_set: z.array(z.strictObject({ notification_events: z.array(required), template })),
  tags,
});

const centralView = ({ entity, org, project, created, updated }: Row, account: string): object => ({
  ...entity,
  ...{ tags: undefined, account, org: org ?? null, project: project ?? null, created, last_modified: updated },
});

const templateSetView = ({ entity, org, project, created, updated }: Row): object => ({
  default_notification_template_set: { ...entity, org_identifier: org ?? null, project_identifier: project ?? null },
  created,
  updated,
});

const FAMILIES = [
  { name: "NotificationChannel", path: "/notification-channels", body: channel, view: centralView },
  { name: "CentralNotificationRule", path: "/notification-rules", body: rule, view: centralView },
  {
    name: "NotificationTemplateSet",
    path: "/default-notification-template-set",
    body: templateSet,
    view: templateSetView,
  },
];

export const centralNotificationRoutes = FAMILIES.reduce(
  (routes, { name: kind, path, ...family }) =>
    routes.route("/", documentRoutes({ ...family, kind: { name: kind, missing }, bases: atEveryScope(path) })),
  new Hono<Env>(),
);
