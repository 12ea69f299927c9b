import { notificationRules } from "../../../clients/harness/reliability";
import { list, object, parseJson, string, type Objection } from "../../core";
import { lookupOf } from "../shared/lookup";
import { address, reliabilityObject, wholeRequest } from "./family";
import { alwaysWithSpec, asDeclared, eachAsDeclared, spec } from "./specs";

const RECIPIENT_KEYS: Record<string, readonly string[]> = {
  Email: ["recipients", "userGroups"],
  Slack: ["webhookUrl", "userGroups"],
  PagerDuty: ["integrationKey", "userGroups"],
  MsTeams: ["msTeamKeys", "userGroups"],
};

/** Harness's own example has `webhook_url`, which it reads past, so that nobody is ever told. */
function unreadKeys({ type, spec: text }: { type: string; spec?: string }): Objection {
  const known = RECIPIENT_KEYS[type];
  if (!known || !text || Object.keys(Object(parseJson(text))).every((key) => known.includes(key))) return false;
  return { path: "spec", reason: `has a key with no effect: ${type} takes ${known.join(" and ")}`, isWarning: true };
}

const notificationMethod = object(
  {
    /** The channel. */
    type: string({ required: true, oneOf: Object.keys(RECIPIENT_KEYS) }),
    /** The recipients as JSON: `userGroups`, and `recipients`, `webhookUrl`, `integrationKey` or `msTeamKeys`. */
    spec: spec({ secret: true }),
  },
  { required: true, ...alwaysWithSpec, validate: unreadKeys },
);

const condition = object(
  {
    /** What is watched, such as `ErrorBudgetBurnRate`, `ErrorBudgetRemainingPercentage` or `HealthScore`. */
    type: string({ required: true }),
    /** Its threshold and period, as JSON. */
    spec: spec(),
  },
  alwaysWithSpec,
);

const request = object(
  {
    /** The name that Harness displays. */
    name: string({ required: true }),
    /** What can link to it: `MonitoredService` or `ServiceLevelObjective`. */
    type: string({ required: true, replaceOnChange: true }),
    /** When it alerts. */
    conditions: list(condition, { required: true }),
    /** Who is told, and how. */
    notificationMethod,
  },
  wholeRequest,
);

/** When to alert on a monitored service or an SLO, and whom. It takes effect once their `notificationRuleRefs` name it. */
export const notificationRule = reliabilityObject({
  type: "platform.NotificationRule",
  route: notificationRules,
  inputs: {
    ...address,
    /** Its settings. A new one needs them. */
    request,
  },
  holds: false,
  withDeclaredSpecs: (live, declared) => ({
    ...live,
    conditions: eachAsDeclared(live.conditions, declared.conditions),
    notificationMethod: asDeclared(live.notificationMethod, declared.notificationMethod),
  }),
});

/** Reads a notification rule of a monitored service or an SLO. */
export const getNotificationRule = lookupOf(notificationRule);
