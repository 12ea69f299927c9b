// Harness deletes an organization or a project whatever is in it, and has no call that says what is.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/impl/ProjectServiceImpl.java#L719
import { listServiceAccounts } from "../access/credentials";
import * as accessRoutes from "../access/routes";
import { UserGroups } from "../access/userGroups";
import type { HarnessClient } from "../client";
import type { Route, Scope } from "../collection";
import { FileStoreNode, ROOT_FOLDER } from "../fileStore";
import { fmeContents } from "../fme/contents";
import { listGitxWebhooks } from "../gitxWebhooks";
import { Iacm } from "../iacm";
import { BY_PAGE, type Paging } from "../listing";
import * as routes from "../routes";
import { environments, listOverrides, listPipelines, services } from "../stored";
import { chaosLists } from "./chaos";
import { inModule } from "./licenses";
import { describeAll, listEntities, type Item, type Lists } from "./lists";
import { listAgents, listFlagObjects, listRepositories, listVariableSets, listWorkspaces } from "./modules";
import { ifViewable } from "./optional";
import { listDelegateTokens, listEnvironmentGroups, listFreezes, listPolicies, listTemplates } from "./platform";
import { portalLists } from "./portal";
import { reliabilityLists } from "./reliability";

/**
 * What is in an organization or a project. Users and role assignments are left out: they mean nothing without the
 * scope, and Harness makes some itself.
 */
export async function scopeContents(client: HarnessClient, scope: Scope): Promise<string[]> {
  const { orgId = "", projectId } = scope;
  const found = projectId
    ? await client.collection(routes.projects).find({ orgId, identifier: projectId })
    : await client.collection(routes.organizations).find({ identifier: orgId });
  // Each module has its own way to refuse the list of a scope that is gone.
  if (!found) return [];
  const lists = await Promise.all([
    describeAll({ ...platformLists(client, scope), ...moduleLists(client, scope) }),
    projectId ? fmeContents(client, scope) : [],
  ]);
  return lists.flat();
}

function platformLists(client: HarnessClient, scope: Scope): Lists {
  const wrapped = (route: Route, paging?: Paging) => (): Promise<Item[]> => listEntities(client, route, scope, paging);
  return {
    ...(scope.projectId ? { pipeline: () => listPipelines(client.v1, scope) } : { project: wrapped(routes.projects) }),
    secret: wrapped(routes.secrets),
    connector: wrapped(routes.connectors),
    service: wrapped(services, BY_PAGE),
    environment: wrapped(environments, BY_PAGE),
    "environment group": () => listEnvironmentGroups(client, scope),
    override: () => listOverrides(client, scope),
    template: () => listTemplates(client, scope, "STABLE_TEMPLATE"),
    variable: wrapped(routes.variables),
    freeze: () => listFreezes(client, scope),
    "file or folder": () => new FileStoreNode(client, { ...scope, ...ROOT_FOLDER }).children(ROOT_FOLDER.name),
    "Git webhook": () => listGitxWebhooks(client, scope),
    "service account": () => listServiceAccounts(client, scope),
    "user group": () => new UserGroups(client, scope).list(),
    role: wrapped(accessRoutes.roles),
    "resource group": wrapped(accessRoutes.resourceGroups),
    "delegate token": () => listDelegateTokens(client, scope, "ACTIVE"),
    policy: () => listPolicies(client, "policies", scope),
    "policy set": () => listPolicies(client, "policysets", scope),
  };
}

function moduleLists(client: HarnessClient, scope: Scope): Lists {
  return {
    ...portalLists(client, scope),
    ...chaosLists(client, scope),
    repository: () => inModule(client, "CODE", () => listRepositories(client, scope)),
    "GitOps agent": () => inModule(client, "CD", () => listAgents(client, scope)),
    "variable set": () => inModule(client, "IACM", () => listVariableSets(client, scope)),
    ...reliabilityLists(client, scope),
    ...(scope.projectId && {
      workspace: () => inModule(client, "IACM", () => listWorkspaces(client, scope)),
      "Ansible inventory": () =>
        ifViewable("Ansible inventories", () =>
          inModule(client, "IACM", () => new Iacm(client, scope).inventories.list()),
        ),
      "Ansible playbook": () =>
        ifViewable("Ansible playbooks", () => inModule(client, "IACM", () => new Iacm(client, scope).playbooks.list())),
      "feature flag": () => inModule(client, "CF", () => listFlagObjects(client, "features", scope)),
    }),
  };
}
