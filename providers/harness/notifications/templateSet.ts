import { notificationTemplateSets as route, V1Documents } from "../../../clients/harness/v1Documents";
import { map, object, objectLookup, omit, pick, set, string } from "../../core";
import { inEveryScope } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { harness } from "../vendor";
import { centralDocument, findCentral } from "./family";
import { centralScope, CHANNEL_TYPES, named, templateFields, times } from "./fields";

const inputs = {
  ...named,
  /** What it is for. */
  description: string(),
  /** What the events happen to, such as `PIPELINE`. */
  notificationEntity: string({ required: true, wire: "notification_entity" }),
  /** The kind of channel that the templates are for. */
  notificationChannelType: string({ required: true, oneOf: CHANNEL_TYPES, wire: "notification_channel_type" }),
  /** Which template is for which events. */
  eventTemplateConfigurationSets: set(
    object({
      /** The events, such as `PIPELINE_START`. */
      notificationEvents: set(string(), { required: true, wire: "notification_events" }),
      /** Their template. */
      template: object(templateFields, { required: true }),
    }),
    { required: true, wire: "event_template_configuration_set" },
  ),
  /** Labels. */
  tags: map(string()),
};

const outputs = {
  ...times,
  /** When it last changed, in milliseconds since 1970. */
  lastModified: { ...times.lastModified, readFrom: "updated" },
};

const REPLY_ONLY = ["account", "created", "updated", "org_identifier", "project_identifier"];
const ACCOUNT_ONLY = "the resource has no input for an organization or a project";

/** The templates that the account's notifications use where a rule names none. */
export const defaultNotificationTemplateSet = centralDocument({
  type: "platform.DefaultNotificationTemplateSet",
  route,
  inputs,
  outputs,
  listing: inEveryScope(async ({ client, scope }) =>
    (await new V1Documents(client, route, scope).list()).map(({ identifier }) => ({
      identifier,
      unsupported: scope.orgId && ACCOUNT_ONLY,
    })),
  ),
  override: (family) => ({
    update: (context) => family.update({ ...context, merged: omit(context.merged, ...REPLY_ONLY) }),
  }),
});

/** Reads a set of default notification templates, of any scope. */
export const getDefaultNotificationTemplateSet = objectLookup(harness, {
  name: "platform.getDefaultNotificationTemplateSet",
  address: { ...pick(named, "identifier"), ...centralScope },
  outputs: { ...inputs, ...outputs, ...idOutput },
  expectable: [
    "name",
    "description",
    "notificationEntity",
    "notificationChannelType",
    "eventTemplateConfigurationSets",
    "tags",
  ],
  find: (client, wanted) => findCentral(client, route, wanted),
});
