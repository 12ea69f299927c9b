import { path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { STABLE, integer, pick, string, type CreateContext } from "../../core";
import { named } from "../shared/fields";
import { restObject } from "../shared/restObject";
import { routeOf } from "./keystone";
import { registeredLimitListing, limitListing } from "./listings";

const UNLIMITED = -1;

/** A limit holds in the resource's own region. */
const inRegion = ({ client }: { client: Region }): { region_id: string | undefined } => ({
  region_id: client.name || undefined,
});

/**
 * Keystone makes limits in batches only.
 * https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/api/limits.py#L120
 */
async function createOne(plural: string, context: CreateContext<Region, unknown>): Promise<string> {
  const batch = { [plural]: [{ ...context.body, ...inRegion(context) }] };
  const reply = await context.client
    .service("identity")
    .post<Record<string, Document[]>>(path`/${plural}`, batch, { expect: "json" });
  return reply[plural]?.[0]?.id as string;
}

/** The limit on one of a service's resources for every project that has no `LimitV3` of its own. */
export const registeredLimit = restObject({
  type: "identity.RegisteredLimitV3",
  route: routeOf("registered_limit"),
  inputs: {
    /** The id of the service that enforces it. */
    serviceId: string({ required: true, wire: "service_id", references: "identity.ServiceV3" }),
    /** What is limited, in the service's words, such as `cores`. */
    resourceName: string({ required: true, wire: "resource_name" }),
    /** How many a project may have. -1 is no limit. */
    defaultLimit: integer({ required: true, min: UNLIMITED, wire: "default_limit" }),
    ...pick(named, "description"),
  },
  identity: ["serviceId", "resourceName"],
  holds: false,
  findQuery: inRegion,
  listing: registeredLimitListing,
  override: () => ({ create: (context) => createOne("registered_limits", context) }),
});

/** One project's or domain's own limit, in place of a registered one. */
export const limit = restObject({
  type: "identity.LimitV3",
  route: routeOf("limit"),
  inputs: {
    /** The id of the service that enforces it. */
    serviceId: string({ required: true, replaceOnChange: true, wire: "service_id", references: "identity.ServiceV3" }),
    /** What is limited. There must be a registered limit on it. */
    resourceName: string({
      required: true,
      replaceOnChange: true,
      wire: "resource_name",
      references: { type: "identity.RegisteredLimitV3", output: "resourceName" },
    }),
    /** The project that it is for. */
    projectId: string({
      ...STABLE,
      emptyIsUnset: true,
      replaceOnChange: true,
      alwaysShown: true,
      wire: "project_id",
      references: "identity.Project",
    }),
    /** The domain that it is for. */
    domainId: string({
      ...STABLE,
      emptyIsUnset: true,
      replaceOnChange: true,
      alwaysShown: true,
      wire: "domain_id",
      references: "identity.Project",
    }),
    /** How many it may have. -1 is no limit. */
    resourceLimit: integer({ required: true, min: UNLIMITED, wire: "resource_limit" }),
    /** What it is for. Keystone cannot clear it. */
    description: string({ ...STABLE, serverDefault: true }),
  },
  exactlyOne: [["projectId", "domainId"]],
  identity: ["serviceId", "resourceName", "projectId", "domainId"],
  holds: false,
  findQuery: inRegion,
  listing: limitListing,
  override: () => ({ create: (context) => createOne("limits", context) }),
});
