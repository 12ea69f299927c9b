// Roles on endpoints, variable groups and the library are entries that their own permission types list.
import type { AzureDevOps } from "../../../clients/azuredevops";
import type { ListContext, Listed, Listing } from "../../core";
import { identitiesBy } from "../identities/identities";
import { DEFAULT_GRANTS, bareNameOf, mayBeDefault } from "../security/defaultGrants";
import { assignmentsPath, type Assignment } from "./assignments";

type Context = ListContext<AzureDevOps>;

/**
 * The scopes of roles, by the type of what they are on. The spec names none. Unconfirmed: all but those of environments
 * and pools.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/website/docs/r/securityrole_assignment.html.markdown?plain=1#L36
 * https://github.com/microsoft/terraform-provider-azuredevops/issues/1592
 */
const SCOPES: Record<string, string[]> = {
  Project: ["distributedtask.globalagentqueuerole", "distributedtask.globalenvironmentreferencerole"],
  Environment: ["distributedtask.environmentreferencerole"],
  Queue: ["distributedtask.agentqueuerole"],
  DeploymentGroup: ["distributedtask.machinegrouprole"],
  Pool: ["distributedtask.agentpoolrole"],
  ElasticPool: ["distributedtask.agentpoolrole"],
};

const IN_A_PROJECT = ["Environment", "Queue", "DeploymentGroup"];

export const assignedRoles: Listing<AzureDevOps> = {
  within: Object.keys(SCOPES),
  async run(context) {
    const { parent } = context;
    if (!parent) return [];
    const projectId = IN_A_PROJECT.includes(parent.type) ? String(parent.state.projectId) : undefined;
    const resourceId = projectId ? `${projectId}_${parent.id}` : parent.id;
    const owner = parent.type === "Project" ? parent.id : (projectId ?? "the organization");
    const scopes = SCOPES[parent.type] ?? [];
    return (await Promise.all(scopes.map((scope) => rolesOn(context, { scope, resourceId }, owner)))).flat();
  },
};

async function rolesOn(
  { client, once }: Context,
  target: { scope: string; resourceId: string },
  owner: string,
): Promise<Listed[]> {
  const assigned = (await client.securityRoles.list<Assignment>(assignmentsPath(target))).filter(
    ({ access }) => access !== "inherited",
  );
  const identities = await identitiesBy(
    client,
    "identityIds",
    assigned.map(({ identity }) => identity.id),
  );
  const known = new Map(identities.map((identity) => [identity.id, identity]));
  const listed = assigned.flatMap(({ identity: { id }, role }): Listed | [] => {
    const identity = known.get(id);
    const at = { ...target, identityId: id };
    if (!identity) return { id, at, unsupported: "It is for a user or group that is no longer in the organization." };
    const standing = {
      descriptor: identity.descriptor,
      administers: role.name === "Administrator",
      isWhereDefaultsAre: true,
    };
    return mayBeDefault(standing, identity) ? [] : { id, at, name: `${bareNameOf(identity)} ${role.name}` };
  });
  if (listed.length === assigned.length) return listed;
  // Nearly every object has such a role, so it is said once for a project.
  const told = await once("owners of default roles", async () => new Set<string>());
  if (told.has(owner)) return listed;
  told.add(owner);
  return [...listed, { id: owner, unsupported: DEFAULT_GRANTS }];
}
