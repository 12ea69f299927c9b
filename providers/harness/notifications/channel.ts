import { notificationChannels } from "../../../clients/harness/v1Documents";
import { boolean, list, listOfOne, object, objectLookup, pick, set, string } from "../../core";
import { idOutput } from "../shared/lookup";
import { harness } from "../vendor";
import { centralDocument, centralListing, findCentral } from "./family";
import { centralOutputs, centralScope, CHANNEL_TYPES, named, status } from "./fields";

/** Whoever has one of these can post to the channel. */
const credential = { secret: true };

const channel = {
  /** For `EMAIL`: the addresses. */
  emailIds: set(string(), { wire: "email_ids" }),
  /** For `SLACK`: the webhooks' URLs. */
  slackWebhookUrls: set(string(), { ...credential, wire: "slack_webhook_urls" }),
  /** For `WEBHOOK`: the URLs. */
  webhookUrls: set(string(), { ...credential, wire: "webhook_urls" }),
  /** For `PAGERDUTY`: the integration keys. */
  pagerDutyIntegrationKeys: set(string(), { ...credential, wire: "pager_duty_integration_keys" }),
  /** For `MSTEAMS`: the webhooks' URLs. */
  msTeamKeys: set(string(), { ...credential, wire: "ms_team_keys" }),
  /** For `DATADOG`: the URLs of its events API. */
  datadogUrls: set(string(), { wire: "datadog_urls" }),
  /** For `DATADOG`: the API key. */
  apiKey: string({ ...credential, wire: "api_key" }),
  /** The user groups that are told, each by its own notification settings. */
  userGroups: set(
    object({
      /** The group's identifier. */
      identifier: string({ required: true, references: "platform.Usergroup" }),
    }),
    { key: "identifier", wire: "user_groups" },
  ),
  /** For `WEBHOOK` and `DATADOG`: headers to send. */
  headers: list(
    object({
      /** The header's name. */
      key: string({ required: true }),
      /** Its value. */
      value: string({ required: true }),
    }),
    credential,
  ),
  /** Whether a delegate sends the notifications, rather than Harness itself. */
  executeOnDelegate: boolean({ wire: "execute_on_delegate" }),
  /** The tags of the delegates that may send them. */
  delegateSelectors: set(string(), { wire: "delegate_selectors" }),
};

const settings = {
  /** How its notifications are sent. */
  notificationChannelType: string({ required: true, oneOf: CHANNEL_TYPES, wire: "notification_channel_type" }),
  /** Whether it is in use. */
  status,
};

/** Where the central notification rules of a scope can send to. */
export const centralNotificationChannel = centralDocument({
  type: "platform.CentralNotificationChannel",
  route: notificationChannels,
  inputs: {
    ...named,
    ...centralScope,
    ...settings,
    /** The recipients. */
    channel: object(channel, { required: true }),
  },
  outputs: centralOutputs,
  listing: centralListing(notificationChannels),
  override: (family) => ({
    create: (context) => family.create({ ...context, body: { ...context.body, account: context.client.accountId } }),
    update: (context) =>
      family.update({ ...context, merged: { ...context.merged, account: context.client.accountId } }),
  }),
});

/** Reads a central notification channel. */
export const getCentralNotificationChannel = objectLookup(harness, {
  name: "platform.getCentralNotificationChannel",
  address: { ...pick(named, "identifier"), ...centralScope },
  outputs: {
    ...named,
    ...settings,
    /** The recipients, as a list of one. */
    channels: list(object(channel), { ...listOfOne, wire: "channel" }),
    ...centralOutputs,
    ...idOutput,
  },
  expectable: ["name", "notificationChannelType", "status", "channels", "account", "created", "lastModified"],
  find: (client, address) => findCentral(client, notificationChannels, address),
});
