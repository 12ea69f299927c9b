import { path } from "../../../clients/http";
import { type Region, type Document } from "../../../clients/openstack";
import {
  STABLE,
  hasUnknown,
  integer,
  isEmpty,
  map,
  pick,
  sameIgnoringCase,
  set,
  string,
  omit,
  type Objection,
  type ValuesOf,
} from "../../core";
import { inUtc } from "../shared/instants";
import { regionalLookup } from "../shared/regional";
import { collectionOf, filterQuery, matching, theOnly, type Route } from "../shared/route";
import { asArguments, idOutput } from "../shared/search";
import { byId, isOwn, ofProject } from "../shared/listing";
import { acrossProjects, actingFor, designateObject } from "./designateObject";
import { DOMAIN_NAME, MAX_TTL, awaited, described, extensible, owned } from "./fields";

const route: Route = { service: "dns", base: path`/zones`, plural: "zones", updateMethod: "PATCH" };

const inputs = {
  ...described,
  ...owned,
  ...extensible,
  ...awaited,
  /** The domain, with a dot at the end. It is required. */
  name: string(DOMAIN_NAME),
  /** `SECONDARY` for a copy of a zone that is kept elsewhere. Unset, `PRIMARY`. */
  type: string({
    ...STABLE,
    oneOf: ["PRIMARY", "SECONDARY"],
    serverDefault: true,
    emptyIsUnset: true,
    replaceOnChange: true,
  }),
  /** Whom to write to about it. A primary zone needs one, and a secondary one gets the cloud's. */
  email: string({ changesWith: ["masters"], serverDefault: true, emptyIsUnset: true }),
  /** Seconds for which its records may be cached, where a record set does not say. */
  ttl: integer({ changesWith: ["masters"], min: 0, max: MAX_TTL, serverDefault: true }),
  /** The servers to copy a secondary zone from, as `host` or `host:port`. */
  masters: set(string({ normalize: (master) => master.replace(/^([^:]*):53$/, "$1") }), { emptyIsUnset: true }),
  /** Hints for choosing the pool of name servers that serves it. */
  attributes: map(string(), { replaceOnChange: true }),
};

/**
 * Whether someone added a record set to the zone of this name. Designate makes the SOA, and the NS at the top.
 * https://github.com/openstack/designate/blob/9f82089b27/designate/central/service.py#L430
 */
export const wasAdded = ({ type, name, action }: Document, apex: string | undefined): boolean =>
  type !== "SOA" && action !== "DELETE" && (type !== "NS" || !sameIgnoringCase(String(name), apex));

/** Those that Designate did not make, and is not deleting. A secondary zone's are copies. */
async function recordSetsIn(client: Region, id: string, state: Partial<ValuesOf<typeof inputs>>): Promise<string[]> {
  if (state.type === "SECONDARY") return [];
  const listed = await actingFor(client, state.projectId)
    .service("dns")
    .list(path`/zones/${id}/recordsets`, "recordsets");
  return listed
    .filter((one) => wasAdded(one, state.name))
    .map(({ type, name }) => `record set ${String(name)} ${String(type)}`);
}

/** A DNS zone. */
export const zone = designateObject({
  type: "dns.Zone",
  noun: "zone",
  ready: ["ACTIVE"],
  route,
  inputs,
  validate: missingPart,
  identity: ["name"],
  // Under a new name the stack's own record sets move first, and `contents` then guards the rest.
  async holds({ client, id, state, inputs }) {
    if (inputs && !hasUnknown(inputs.name) && !sameIgnoringCase(inputs.name, state.name)) return false;
    return (await recordSetsIn(client, id, state)).length > 0 && "its record sets";
  },
  contents: ({ client, id, state }) => recordSetsIn(client, id, state),
  importId: ["{id}", "{id}:{projectId}"],
  async vetReplacement({ client, inputs: { projectId } }) {
    // The old zone goes first, so the login must be able to act for the new one's project.
    if (projectId)
      await actingFor(client, projectId)
        .service("dns")
        .get(path`/zones`, { query: { limit: 1 } });
  },
  // A zone that another project shares with this one is in the list too.
  // https://github.com/openstack/designate/blob/9f82089b27/designate/storage/sqlalchemy/base.py#L168
  listing: ofProject(async ({ client }) =>
    (await collectionOf(client, route, {}).list())
      .filter(({ action }) => action !== "DELETE")
      .map((one) => ({ ...byId(one), builtIn: !isOwn(client, one) })),
  ),
  // A secondary zone takes these from its masters.
  // https://github.com/openstack/designate/blob/9f82089b27/designate/objects/zone.py#L117
  deriveInputs: (derived) => (derived.type === "SECONDARY" ? omit(derived, "email", "ttl") : omit(derived, "type")),
});

function missingPart({ name, type, email, masters, valueSpecs = {} }: ValuesOf<typeof inputs>): Objection {
  if (!name) return { path: "name", reason: "is required" };
  if (type === "SECONDARY" && email) return { path: "email", reason: "is only for a primary zone" };
  if (type === "SECONDARY") return isEmpty(masters) && { path: "masters", reason: "is required for a secondary zone" };
  if (!isEmpty(masters)) return { path: "masters", reason: "is only for a secondary zone" };
  return !email && !valueSpecs.email && { path: "email", reason: "is required for a primary zone" };
}

const serverFilters = asArguments({
  ...pick(inputs, "name", "type", "email", "ttl", "description"),
  /** Its state, such as `ACTIVE`. */
  status: string(),
});

const filters = asArguments({
  ...serverFilters,
  ...pick(inputs, "masters", "attributes", "projectId"),
  /** The pool of name servers that serves it. */
  poolId: string({ wire: "pool_id" }),
  /** The serial number in its SOA record. */
  serial: integer(),
  /** A number that grows with each change. */
  version: integer(),
  /** When it was made. */
  createdAt: string({ wire: "created_at", decode: inUtc, normalize: inUtc }),
  /** When it last changed. */
  updatedAt: string({ wire: "updated_at", decode: inUtc, normalize: inUtc }),
  /** When a secondary zone was last copied. */
  transferredAt: string({ wire: "transferred_at", decode: inUtc, normalize: inUtc }),
});

/** Finds one zone. */
export const getDnsZone = regionalLookup({
  name: "dns.getDnsZone",
  service: "dns",
  inputs: {
    ...filters,
    /** `"true"` to look in all projects, as an administrator. */
    allProjects: string(),
  },
  outputs: { ...filters, ...idOutput },
  async run({ client, inputs: wanted }) {
    const acting = acrossProjects(actingFor(client, wanted.projectId), wanted.allProjects);
    const listed = await collectionOf(acting, route, {}).list(filterQuery(serverFilters, wanted));
    // As on the server, a name with * in it is a pattern.
    // https://github.com/openstack/designate/blob/9f82089b27/designate/api/v2/controllers/rest.py#L65
    const exact = { ...wanted, name: wanted.name?.includes("*") ? undefined : wanted.name };
    return theOnly(matching(listed, filters, exact));
  },
});
