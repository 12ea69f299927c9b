import type { Node } from "./graphql";
import { Objects, type Identified } from "./objects";

// An update replaces permissions and notification settings whole, so this reads even the parts that no input has.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/graphql/datafetcher/userGroup/UpdateUserGroupDataFetcher.java#L103
const GROUP = {
  missing: /No User Group exists/i,
  selection: `
    id name description importedByScim isSSOLinked
    ssoSetting {
      __typename ssoProviderId ... on LDAPSettings { groupName groupDN } ... on SAMLSettings { groupName }
    }
    notificationSettings {
      groupEmailAddresses microsoftTeamsWebhookUrl pagerDutyIntegrationKey sendMailToNewMembers
      sendNotificationToMembers slackNotificationSetting { slackChannelName slackWebhookURL }
    }
    permissions {
      accountPermissions { accountPermissionTypes }
      appPermissions {
        permissionType actions applications { filterType appIds }
        services { filterType serviceIds } provisioners { filterType provisionerIds }
        templates { filterType templateIds } environments { filterTypes envIds } deployments { filterTypes envIds }
        workflows { filterTypes envIds workflowIds } pipelines { filterTypes envIds pipelineIds }
      }
    }
  `,
};

/** A link to an SSO provider is shown as an interface, and given as one of two blocks. */
function inInputTerms(group: Identified): Identified {
  if (!group.ssoSetting) return group;
  const { __typename, ...link } = group.ssoSetting as Node;
  return { ...group, ssoSetting: { [__typename === "LDAPSettings" ? "ldapSettings" : "samlSettings"]: link } };
}

export class UserGroups extends Objects {
  byId(id: string): Promise<Identified | undefined> {
    return this.read("userGroup", "userGroupId", id);
  }

  list(): Promise<Identified[]> {
    return this.graphql.list({ field: "userGroups", selection: "id name importedByScim isSSOLinked" });
  }

  byName(name: string): Promise<Identified | undefined> {
    return this.read("userGroupByName", "name", name);
  }

  create(input: Node): Promise<string> {
    return this.created("createUserGroup", "userGroup", input);
  }

  update(userGroupId: string, input: Node): Promise<unknown> {
    return this.graphql.mutate("updateUserGroup", { ...input, userGroupId }, { idempotent: true });
  }

  protected remove(userGroupId: string): Promise<unknown> {
    return this.graphql.mutate("deleteUserGroup", { userGroupId });
  }

  private async read(field: string, parameter: string, value: string): Promise<Identified | undefined> {
    const query = { ...GROUP, field, parameters: { [parameter]: "String!" } };
    const group = await this.graphql.find<Identified>(query, { [parameter]: value });
    return group && inInputTerms(group);
  }
}
