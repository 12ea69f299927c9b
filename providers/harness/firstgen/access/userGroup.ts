import {
  STABLE,
  boolean,
  isEmpty,
  object,
  pick,
  set,
  string,
  toWire,
  type Objection,
  type Values,
} from "../../../core";
import { nameField, withoutBlanks } from "../shared/fields";
import { inAccount } from "../shared/listing";
import { graphQlObject, lookupByIdOrName } from "../shared/objects";
import { declarablePart, permissionClaims, permissionFields, permissionsWrite } from "./permissions";

/** https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/400-rest/src/main/java/software/wings/beans/security/UserGroup.java#L136 */
const DEFAULT_GROUPS = ["Account Administrator", "Production Support", "Non-Production Support", "ReadOnlyUserGroup"];

const link = {
  /** The group's name at the provider. */
  groupName: string(),
  /** The id of the SSO provider. */
  ssoProviderId: string(),
};

const ldapLink = {
  ...link,
  /** The group's distinguished name. */
  groupDn: string({ wire: "groupDN" }),
};

/** The bridged package's types make these optional, and Harness does not. */
const requiresAll =
  (fields: object) =>
  (settings: Values): Objection => {
    const missing = Object.keys(fields).find((name) => isEmpty(settings[name]));
    return missing && { path: missing, reason: "is required" };
  };

const notificationSettings = object({
  /** Addresses that get the group's notifications. */
  groupEmailAddresses: set(string()),
  /** A Microsoft Teams webhook that gets them. */
  microsoftTeamsWebhookUrl: string({ secret: true }),
  /** Whether new members are told that they were added. */
  sendMailToNewMembers: boolean(),
  /** Whether each member gets them. */
  sendNotificationsToMembers: boolean({ wire: "sendNotificationToMembers" }),
  /** The Slack channel that gets them. */
  slackChannel: string({ wire: "slackNotificationSetting.slackChannelName" }),
  /** The webhook of that channel. */
  slackWebhookUrl: string({ secret: true, wire: "slackNotificationSetting.slackWebhookURL" }),
});

/** A FirstGen user group. */
export const firstGenUserGroup = graphQlObject((firstGen) => firstGen.userGroups, {
  type: "UserGroup",
  inputs: {
    ...nameField,
    /** What it is for. */
    description: string({ cleared: "" }),
    /** Takes its members from an LDAP group. Removing the link removes the members. */
    ldapSettings: object(ldapLink, {
      wire: "ssoSetting.ldapSettings",
      grantsAccess: true,
      validate: requiresAll(ldapLink),
    }),
    /** Takes its members from a SAML group. Removing the link removes the members. */
    samlSettings: object(link, { wire: "ssoSetting.samlSettings", grantsAccess: true, validate: requiresAll(link) }),
    /** Where its notifications go. */
    notificationSettings: { ...notificationSettings, hidden: "whenUnset" },
    /** What its members may do. */
    permissions: object(permissionFields, { hidden: "whenUnset" }),
  },
  outputs: {
    /** Whether it was made through SCIM. */
    importedByScim: boolean(STABLE),
    /** Whether it is linked to an SSO provider's group. */
    isSsoLinked: boolean({ changesWith: ["ldapSettings", "samlSettings"], readFrom: "isSSOLinked" }),
  },
  atMostOne: [["ldapSettings", "samlSettings"]],
  holds: "its members",
  listing: {
    ...inAccount(({ userGroups }) => userGroups.list()),
    isBuiltIn: (_, { name }) => DEFAULT_GROUPS.includes(String(name)),
  },
  deriveInputs: ({ permissions, ...derived }) => ({ ...derived, permissions: declarablePart(permissions) }),
  claims: ({ permissions }, id) => (id ? permissionClaims(id, permissions) : []),
  lock: (_, id) => id && `user group ${id}`,

  override: () => ({
    // Only changed parts are sent: Harness replaces each one whole, and syncs the members whenever it is sent a link.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/400-rest/src/main/java/software/wings/graphql/datafetcher/userGroup/UpdateUserGroupDataFetcher.java#L133
    update({ client, id, inputs, prior, live, body, entries, changed }) {
      const input: Values = pick(body, "name", "description");
      if (changed("ldapSettings", "samlSettings")) input.ssoSetting = body.ssoSetting ?? {};
      if (changed("notificationSettings")) {
        const existing = { prior: prior.notificationSettings, live: live.notificationSettings };
        input.notificationSettings = withoutBlanks(
          toWire(notificationSettings, inputs.notificationSettings ?? {}, existing),
        );
      }
      if (changed("permissions")) {
        const change = { groupId: id, wanted: inputs.permissions, prior: prior.permissions, live: live.permissions };
        input.permissions = permissionsWrite({ ...change, entries }).permissions;
      }
      return client.firstGen.userGroups.update(id, input);
    },
  }),
});

/** Finds a FirstGen user group. */
export const getFirstGenUserGroup = lookupByIdOrName("getUserGroup", (firstGen) => firstGen.userGroups, nameField);
