// Two types for the same rules. They differ only in how an event's further settings are written.
import { centralNotificationRules as route, type V1Document } from "../../../clients/harness/v1Documents";
import { getOwn, list, object, objectLookup, pick, set, string, type Values } from "../../core";
import { block } from "../shared/block";
import { idOutput } from "../shared/lookup";
import { harness } from "../vendor";
import { notificationEventData } from "./eventData";
import { centralDocument, centralListing, findCentral } from "./family";
import { centralOutputs, centralScope, named, status, templateFields, type CentralScope } from "./fields";

const PIPELINE = "PIPELINE";
const CHANNEL = "platform.CentralNotificationChannel";

const prefixOf = ({ org, project }: CentralScope): string => (project ? "" : org ? "org." : "account.");

const settings = {
  ...named,
  /** Whether it is in force. */
  status,
  /** The channels that are told, with `account.` or `org.` in front for one of a higher scope. */
  notificationChannelRefs: set(string({ references: [{ type: CHANNEL, prefix: prefixOf }, { type: CHANNEL }] }), {
    required: true,
    wire: "notification_channel_refs",
  }),
  /** The template of its notifications, in place of the default one. */
  customNotificationTemplateRef: object(templateFields, { wire: "custom_notification_template_ref" }),
};

const event = {
  /** What the event happens to, such as `PIPELINE`, `DELEGATE` or `SERVICE_LEVEL_OBJECTIVE`. */
  notificationEntity: string({ required: true, wire: "notification_entity" }),
  /** The event, such as `PIPELINE_FAILED`. */
  notificationEvent: string({ required: true, wire: "notification_event" }),
  /** The entities that count. Unset, all in the rule's scope do. */
  entityIdentifiers: set(string(), { wire: "entity_identifiers" }),
};

const conditionName = string({ required: true, wire: "condition_name" });
const eventList = { required: true, wire: "notification_event_configs" } as const;
const conditionList = { required: true, wire: "notification_conditions" } as const;

const anyEvent = object({
  ...event,
  /** The event's further settings, by Harness's names. `type` is the entity. A list has commas, and `frequency` is `key:value`. */
  notificationEventData,
});

const anyRule = {
  ...settings,
  /** When it notifies. */
  notificationConditions: list(
    object({
      /** The name that Harness displays. */
      conditionName,
      /** The events that meet it. */
      notificationEventConfigs: list(anyEvent, eventList),
    }),
    conditionList,
  ),
};

const pipelineEvent = object(
  {
    ...event,
    /** The event's further settings. */
    notificationEventDatas: block(
      {
        /** The kind of settings. */
        type: string({ default: PIPELINE, oneOf: [PIPELINE] }),
        /** The organizations or projects whose pipelines count. Unset, all do. */
        scopeIdentifiers: set(string(), { wire: "scope_identifiers" }),
      },
      { wire: "notification_event_data", emptyIsUnset: true },
    ),
  },
  {
    // Harness may show null for settings that hold only their type.
    decode(wire) {
      const config = wire as Values;
      const isBare = config.notification_entity === PIPELINE && !config.notification_event_data;
      return isBare ? { ...config, notification_event_data: { type: PIPELINE } } : config;
    },
  },
);

const pipelineRule = {
  ...settings,
  /** When it notifies. */
  notificationConditions: list(
    object({
      /** The name that Harness displays. */
      conditionName,
      /** The events that meet it. */
      notificationEventConfigs: list(pipelineEvent, eventList),
    }),
    conditionList,
  ),
};

const itemsOf = (parent: unknown, key: string): unknown[] => [getOwn(parent, key) ?? []].flat();

const isAboutPipelines = (rule: V1Document): boolean =>
  itemsOf(rule, conditionList.wire)
    .flatMap((condition) => itemsOf(condition, eventList.wire))
    .every((config) => getOwn(config, "notification_entity") === PIPELINE);

/** Which events of a scope go to which channels. For pipelines' events, prefer `PipelineCentralNotificationRule`. */
export const centralNotificationRule = centralDocument({
  type: "platform.CentralNotificationRule",
  route,
  inputs: { ...anyRule, ...centralScope },
  outputs: centralOutputs,
  listing: centralListing(route, (rule) => !isAboutPipelines(rule)),
});

/** Which events of a scope's pipelines go to which channels. */
export const pipelineCentralNotificationRule = centralDocument({
  type: "platform.PipelineCentralNotificationRule",
  route,
  inputs: { ...pipelineRule, ...centralScope },
  outputs: centralOutputs,
  listing: centralListing(route, isAboutPipelines),
});

const address = { ...pick(named, "identifier"), ...centralScope };
const expectable = [
  "name",
  "status",
  "notificationChannelRefs",
  "notificationConditions",
  "customNotificationTemplateRef",
] as const;

/** Reads a central notification rule. */
export const getCentralNotificationRule = objectLookup(harness, {
  name: "platform.getCentralNotificationRule",
  address,
  outputs: { ...anyRule, ...centralOutputs, ...idOutput },
  expectable,
  find: (client, wanted) => findCentral(client, route, wanted),
});

/** Reads a central notification rule for pipelines. */
export const getPipelineCentralNotificationRule = objectLookup(harness, {
  name: "platform.getPipelineCentralNotificationRule",
  address,
  outputs: { ...pipelineRule, ...centralOutputs, ...idOutput },
  expectable,
  find: (client, wanted) => findCentral(client, route, wanted),
});
