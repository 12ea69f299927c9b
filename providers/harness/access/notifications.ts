import { boolean, object, pick, set, STABLE, string, type Values } from "../../core";

const SETTINGS: Record<string, readonly string[]> = {
  EMAIL: ["groupEmail", "sendEmailToAllUsers"],
  SLACK: ["slackWebhookUrl"],
  PAGERDUTY: ["pagerDutyKey"],
  MSTEAMS: ["microsoftTeamsWebhookUrl"],
};

const setting = {
  unusedWhen: (config: Values, name: string) =>
    !!config[name] && SETTINGS[config.type as string]?.includes(name) === false && `for ${String(config.type)}`,
};

export const notificationConfigs = set(
  object(
    {
      /** The channel. A group has at most one setting of each. */
      type: string({ oneOf: Object.keys(SETTINGS) }),
      /** For `EMAIL`: the group's own address. */
      groupEmail: string(setting),
      /** For `EMAIL`: whether each member is written to as well. */
      sendEmailToAllUsers: boolean({ ...setting, serverDefault: true }),
      /** For `SLACK`: the webhook's URL. */
      slackWebhookUrl: string({ ...setting, secret: true }),
      /** For `PAGERDUTY`: the integration key. */
      pagerDutyKey: string({ ...setting, secret: true }),
      /** For `MSTEAMS`: the webhook's URL. */
      microsoftTeamsWebhookUrl: string({ ...setting, secret: true }),
    },
    {
      // Unconfirmed: another channel's settings may be there, empty or false, and Harness knows them for that channel
      // only.
      encode(wire) {
        const config = wire as Values;
        const others = Object.entries(SETTINGS).flatMap(([type, names]) => (type === config.type ? [] : names));
        return pick(config, ...Object.keys(config).filter((name) => !others.includes(name)));
      },
      validate(config: Values) {
        const [needed] = SETTINGS[config.type as string] ?? [];
        if (!needed) return { path: "type", reason: "is required" };
        return config.type !== "EMAIL" && !config[needed] && { path: needed, reason: "is required" };
      },
    },
  ),
  { key: "type", cleared: [], ...STABLE },
);
