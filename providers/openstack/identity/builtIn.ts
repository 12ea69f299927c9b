// What the cloud itself, or this login, cannot do without. None of it is ever adopted.
import { path, type Query } from "../../../clients/http";
import { SERVICES, type Document, type Region } from "../../../clients/openstack";
import { getOwn } from "../../core";
import type { Context } from "../shared/listing";
import { loginUserId } from "./keystone";

/** The names in the installation guides, and the plural that some distributions use. */
const SERVICE_PROJECTS = ["service", "services"];
const SERVICE_DOMAINS = /^(heat|magnum|service)(_|$)/i;

/** The roles of Keystone's bootstrap, and those that the services' default policies and settings name. */
const ROLES =
  /^(admin|manager|member|reader|service|_member_|creator|observer|audit|ResellerAdmin|swiftoperator|(key-manager:|load-balancer_|heat_stack_).+)$/i;

export const listOf = (client: Region, plural: string, query?: Query): Promise<Document[]> =>
  client.service("identity").list(path`/${plural}`, plural, query);

export const domainsOf = ({ client, once }: Context): Promise<Document[]> =>
  once("domains", () => listOf(client, "projects", { is_domain: true }));

export interface BuiltIns {
  /** Whether the user, group, project or domain with this id is one. */
  has(id: unknown): boolean;
  /** Whether this one is, or is in a domain that a service fills. */
  covers(object: Document): boolean;
  /** Whether this is a project or a domain where the services' own users have their roles. */
  isForServices(id: unknown): boolean;
}

export function builtInsOf(context: Context): Promise<BuiltIns> {
  const { client, once } = context;
  return once("built into Keystone", async () => {
    const { user, project, domain } = client.session.details;
    const groups = await client.service("identity").list(path`/users/${loginUserId(client)}/groups`, "groups");
    const administrators = [
      ...(await listOf(client, "users", { name: "admin", domain_id: "default" })),
      ...(await listOf(client, "projects", { name: "admin", domain_id: "default" })),
    ];
    const domains = (await domainsOf(context)).filter(({ name }) => SERVICE_DOMAINS.test(String(name)));
    const forServices = new Set(domains.map(({ id }) => id));
    const ids = new Set(
      [user, user?.domain, project, project?.domain, domain, { id: "default" }, ...groups, ...administrators].map(
        (one) => one?.id,
      ),
    );
    const addActors = async (filter: Query): Promise<void> => {
      for (const grant of await listOf(client, "role_assignments", filter)) ids.add(actorOf(grant));
    };
    for (const name of SERVICE_PROJECTS) {
      for (const { id } of await listOf(client, "projects", { name })) {
        forServices.add(id);
        await addActors({ "scope.project.id": String(id) });
      }
    }
    for (const { id } of await listOf(client, "roles", { name: "service" })) await addActors({ "role.id": String(id) });
    const has = (id: unknown): boolean => !!id && (ids.has(id) || forServices.has(id));
    return {
      has,
      covers: (object) => has(object.id) || forServices.has(object.domain_id) || isImmutable(object),
      isForServices: (id) => forServices.has(id),
    };
  });
}

export const actorOf = ({ user, group }: Document): unknown => getOwn(user ?? group, "id");

const isImmutable = ({ options }: Document): boolean => !!getOwn(options, "immutable");

export const isBuiltInRole = ({ session }: Region, role: Document): boolean =>
  (!role.domain_id && ROLES.test(String(role.name))) ||
  isImmutable(role) ||
  !!session.details.roles?.some(({ id }) => id === role.id);

/**
 * A service that is switched on is in the catalog, by which all of the cloud's users find it.
 * https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/catalog/backends/sql.py#L300
 */
export const isBuiltInService = ({ enabled, type }: Document): boolean =>
  enabled !== false || Object.values(SERVICES).some(({ types }) => types.includes(String(type)));
