// Keystone's objects belong to the whole cloud, but for a project's role assignments, limits and credentials.
import { path, ignoreErrors } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { getOwn, type Listed, type Listing } from "../../core";
import { byId, inAccount, inside, ofCloud, ofProject, type Context } from "../shared/listing";
import { isAdministrator, isOperator } from "../shared/login";
import { actorOf, builtInsOf, domainsOf, isBuiltInRole, isBuiltInService, listOf } from "./builtIn";
import { loginUserId } from "./keystone";

/**
 * With a directory behind a domain, Keystone lists users and groups only one domain at a time.
 * https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/server/flask/common.py#L1015
 */
function inEachDomain(context: Context, plural: string): Promise<Document[]> {
  return context.once(`${plural} of each domain`, async () => {
    const objects = [];
    for (const { id } of await domainsOf(context)) {
      objects.push(await listOf(context.client, plural, { domain_id: String(id) }));
    }
    return objects.flat();
  });
}

async function marked(context: Context, objects: Document[]): Promise<Listed[]> {
  const builtIns = await builtInsOf(context);
  return objects.map((object) => ({ ...byId(object), builtIn: builtIns.covers(object) }));
}

export const projectListing = inAccount(async (context) => {
  const { client } = context;
  if (!isOperator(client)) return client.projectId ? [{ id: client.projectId, builtIn: true }] : [];
  return marked(context, [...(await domainsOf(context)), ...(await listOf(client, "projects"))]);
});

export const userListing = ofCloud(async (context) => marked(context, await inEachDomain(context, "users")));

export const groupListing = ofCloud(async (context) => marked(context, await inEachDomain(context, "groups")));

export const roleListing = ofCloud(async (context) => {
  const roles = [...(await listOf(context.client, "roles")), ...(await inEachDomain(context, "roles"))];
  return roles.map((role) => ({ ...byId(role), builtIn: isBuiltInRole(context.client, role) }));
});

export const membershipListing = inside("identity.GroupV3", async (context) => {
  const builtIns = await builtInsOf(context);
  const users = await context.client.service("identity").list(path`/groups/${context.id}/users`, "users");
  return users.map((user) => ({
    id: `${user.id}/${context.id}`,
    name: `${user.name} in ${context.state.name}`,
    builtIn: builtIns.covers(user),
  }));
});

/** The filter for what the walk covers, or none for a login that could not change any of it. */
function coveredBy(client: Region, projectFilter: string): Record<string, string> | undefined {
  if (isOperator(client)) return {};
  return isAdministrator(client) && client.projectId ? { [projectFilter]: client.projectId } : undefined;
}

export const assignmentListing = (areInherited: boolean): Listing<Region> =>
  inAccount(async (context) => {
    const { client, once } = context;
    const filter = coveredBy(client, "scope.project.id");
    if (!filter) return [];
    const grants = await once("role assignments", () =>
      listOf(client, "role_assignments", { ...filter, include_names: true }),
    );
    const builtIns = await builtInsOf(context);
    return grants
      .filter(({ scope }) => !!getOwn(scope, "OS-INHERIT:inherited_to") === areInherited)
      .flatMap((grant): Listed[] => {
        const { scope, group, user, role } = grant;
        const [domain, project] = [getOwn(scope, "domain"), getOwn(scope, "project")];
        const id = [domain, project, group, user, role].map((part) => getOwn(part, "id") ?? "").join("/");
        const name = [user ?? group, role, project ?? domain].map((part) => getOwn(part, "name") ?? "system").join(" ");
        const builtIn =
          builtIns.has(actorOf(grant)) ||
          [project ?? domain, getOwn(project, "domain")].some((one) => builtIns.isForServices(getOwn(one, "id")));
        if (domain || project) return [{ id, name, builtIn }];
        return builtIn ? [] : [{ id, name, unsupported: "No resource stands for a role on the system." }];
      });
  });

export const serviceListing = ofCloud(async ({ client }) =>
  (await listOf(client, "services")).map((service) => ({ ...byId(service), builtIn: isBuiltInService(service) })),
);

export const endpointListing = inside("identity.ServiceV3", async ({ client, id, state }) =>
  (await listOf(client, "endpoints", { service_id: id })).map((endpoint) => ({
    ...byId(endpoint),
    name: `${state.name || state.type} ${endpoint.interface}`,
    builtIn: isBuiltInService(state),
  })),
);

const isInRegion = (client: Region, { region_id: region }: Document): boolean => !region || region === client.name;

const asLimit = (limit: Document): Listed => ({ ...byId(limit), name: `${limit.resource_name} limit` });

export const registeredLimitListing = ofCloud(async ({ client }) =>
  (await listOf(client, "registered_limits")).filter((limit) => isInRegion(client, limit)).map(asLimit),
);

/** For a project's token, `_list_limits` adds that project as a filter: https://opendev.org/openstack/keystone/src/branch/master/keystone/api/limits.py */
const LIMITS_OF_OTHERS: Listed = {
  id: "of other projects and domains",
  unsupported:
    "Keystone shows a login to a project only that project's limits. Log in to the system scope for the rest.",
};

export const limitListing = inAccount(async (context) => {
  const { client } = context;
  const filter = coveredBy(client, "project_id");
  const limits = filter ? await listOf(client, "limits", filter) : [];
  const listed = limits.filter((limit) => isInRegion(client, limit)).map(asLimit);
  return isOperator(client) && client.projectId ? [...listed, LIMITS_OF_OTHERS] : listed;
});

export const applicationCredentialListing = ofProject(async ({ client, projectId }) => {
  const at = path`/users/${loginUserId(client)}/application_credentials`;
  return (await client.service("identity").list(at, "application_credentials"))
    .filter((credential) => credential.project_id === projectId)
    .map(({ id }) => ({ id: String(id), builtIn: id === client.session.details.application_credential?.id }));
});

export const ec2CredentialListing = inAccount(async (context) => {
  const { client } = context;
  const keysOf = (userId: string): Promise<Document[]> =>
    client.service("identity").list(path`/users/${userId}/credentials/OS-EC2`, "credentials");
  const keys = (await keysOf(loginUserId(client))).filter((key) => key.tenant_id === client.projectId);
  const users = isOperator(client) ? await marked(context, await inEachDomain(context, "users")) : [];
  for (const { id, builtIn } of users) if (!builtIn) keys.push(...((await ignoreErrors("notFound", keysOf(id))) ?? []));
  // A key that acts through a trust was made by the service that holds the trust.
  return keys.map((key) => ({ id: String(key.access), at: { userId: key.user_id }, builtIn: !!key.trust_id }));
});
