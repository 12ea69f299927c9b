import { ignoreErrors, isFailure, path } from "../../../clients/http";
import { log, precaution } from "../../../operation";
import type { Document, Region } from "../../../clients/openstack";
import { STABLE, boolean, pick, set, string, type Values } from "../../core";
import { named } from "../shared/fields";
import { regionalLookup } from "../shared/regional";
import { restObject } from "../shared/restObject";
import { collectionOf, filterQuery, matching, theOnly } from "../shared/route";
import { asArguments, idOutput, idsOf, idsOutput, pattern } from "../shared/search";
import { withoutUsual } from "../shared/derived";
import { assignments, inDomainOf } from "./contents";
import { domainOf, inDomain, loginUserId, routeOf, sameInEveryRegion, switchable } from "./keystone";
import { projectListing } from "./listings";

const route = routeOf("project");

const inputs = {
  ...named,
  /** Its name, which is unique in its domain. */
  name: string({ autoName: { maxLength: 64 }, maxLength: 64 }),
  ...inDomain,
  ...switchable,
  /** Makes it a domain: the top of a tree of projects, with users and groups of its own. */
  isDomain: boolean({ default: false, replaceOnChange: true, wire: "is_domain" }),
  /** The id of the project above it. Unset, its domain. */
  parentId: string({
    ...STABLE,
    emptyIsUnset: true,
    serverDefault: true,
    replaceOnChange: true,
    wire: "parent_id",
    references: "identity.Project",
  }),
  /** Labels to find it by. */
  tags: set(string({ pattern: [/^[^,/]+$/, "hold no comma and no slash"], maxLength: 255 }), { cleared: [] }),
};

/** A project, or a domain. Its servers, networks and the like stay behind when it is deleted. */
export const project = restObject({
  type: "identity.Project",
  route,
  inputs,
  validate: ({ isDomain, parentId }) =>
    isDomain === true && !!parentId && { path: "parentId", reason: "cannot be set for a domain" },
  identity: ["name", "domainId", "isDomain"],
  findQuery: ({ client, inputs: { isDomain, parentId, domainId } }) => ({
    // Under a parent it is in the parent's domain.
    ...(parentId ? { parent_id: parentId } : !isDomain && { domain_id: domainOf(client, domainId) }),
  }),
  holds: "its id, and with that whatever it owns in any service",
  contents: ({ client, id, state }) =>
    state.isDomain ? inDomainOf(client, id) : assignments(client, { "scope.project.id": id }),
  judge: sameInEveryRegion,
  // A move to another parent keeps the name, so the old project goes first.
  async vetReplacement({ client, inputs: { parentId, domainId }, state }) {
    const { project: scope, user, domain } = client.session.details;
    if (state.isDomain && [scope?.domain, user?.domain, domain].some((used) => used && used.name === state.name)) {
      throw new Error("the provider is logged in to this domain, and could not go on once it is deleted.");
    }
    if (state.name === scope?.name && state.domainId === scope?.domain?.id) {
      throw new Error("the provider is logged in to this project, and could not go on once it is deleted.");
    }
    const parent = parentId && (await collectionOf(client, route, {}).find(parentId));
    if (parentId && !parent) throw new Error("parentId names no project.");
    if (parent && parent.name === state.name && parent.domain_id === state.domainId) {
      throw new Error("parentId names the project itself.");
    }
    if (parent && !parent.enabled) throw new Error("parentId names a project that is disabled.");
    if (parent && domainId && ![parent.id, parent.domain_id].includes(domainId)) {
      throw new Error("parentId names a project of another domain than domainId.");
    }
  },
  listing: projectListing,
  // Keystone shows the domain as the parent of a project that has none.
  // https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/api/projects.py#L220
  deriveInputs: (derived) => withoutUsual(derived, { parentId: derived.domainId }),
  override: (family) => ({
    async delete(context) {
      const { client, id, state } = context;
      if (!state.isDomain) return family.delete(context);
      // Keystone deletes only a domain that is disabled. One that it then keeps must not stay locked.
      // https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/resource/core.py#L919
      const switchTo = (enabled: boolean): Promise<void> => collectionOf(client, route, {}).update(id, { enabled });
      const wasEnabled = (await precaution(() => collectionOf(client, route, {}).find(id)))?.enabled ?? state.enabled;
      await switchTo(false);
      return family.delete(context).catch(async (error: unknown) => {
        if (wasEnabled && !isFailure(error, "notFound")) {
          await ignoreErrors("notFound", switchTo(true)).catch(() => log.warn("the domain is left disabled."));
        }
        throw error;
      });
    },
  }),
});

const filters = asArguments(pick(inputs, "name", "domainId", "enabled", "isDomain", "parentId"));

/** Enabled projects that are not domains, unless the arguments say otherwise. */
async function projectsLike(client: Region, given: Values, query: Values = {}): Promise<Document[]> {
  const wanted = { enabled: true, isDomain: false, ...given };
  const all = { ...filterQuery(filters, wanted), ...query } as Record<string, string>;
  // Only an administrator may list all projects. Anyone may list their own.
  // https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/common/policies/project.py#L91
  const listed =
    (await ignoreErrors("forbidden", collectionOf(client, route, {}).list(all))) ??
    (await client.service("identity").list(path`/users/${loginUserId(client)}/projects`, "projects"));
  return matching(listed, filters, wanted);
}

/** Finds one project. It must be enabled and no domain, unless the arguments say otherwise or give its id. */
export const getProject = regionalLookup({
  name: "identity.getProject",
  service: "identity",
  inputs: {
    ...filters,
    /** Its id. */
    projectId: string(),
  },
  outputs: {
    ...asArguments(inputs),
    ...idOutput,
    /** Its id. */
    projectId: string({ readFrom: "id" }),
  },
  async run({ client, inputs }) {
    if (!inputs.projectId) return theOnly(await projectsLike(client, inputs));
    const found = await collectionOf(client, route, {}).find(inputs.projectId);
    return found && matching([found], filters, inputs)[0];
  },
});

/** Lists the ids of projects: those that are enabled and no domains, unless the arguments say otherwise. */
export const getProjectIds = regionalLookup({
  name: "identity.getProjectIdsV3",
  service: "identity",
  inputs: {
    ...filters,
    /** A regular expression that their names must hold a match of. */
    nameRegex: pattern(),
    /** Tags that they must all have. */
    tags: set(string()),
  },
  atMostOne: [["name", "nameRegex"]],
  outputs: {
    ...idsOutput,
    /** Always empty, as in the bridged package. */
    description: string(),
  },
  async run({ client, inputs }) {
    const { nameRegex = "", tags = [] } = inputs;
    const projects = await projectsLike(client, inputs, { tags: tags.join() || undefined });
    const isWanted = (one: Document): boolean =>
      new RegExp(nameRegex).test(String(one.name)) && tags.every((tag) => (one.tags as string[]).includes(tag));
    return idsOf(projects.filter(isWanted));
  },
});
