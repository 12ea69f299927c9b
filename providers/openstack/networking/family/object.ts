import { path, type ApiError, type Query } from "../../../../clients/http";
import { log } from "../../../../operation";
import { onceUnused, type Document, type Region } from "../../../../clients/openstack";
import {
  canonical,
  isEmpty,
  mapValues,
  type CreateContext,
  type Fields,
  type NoFields,
  type Values,
} from "../../../core";
import { regional, type RegionalResource } from "../../shared/regional";
import { changedBody, restDeclaration, withBody, type RestMember, type ServiceHooks } from "../../shared/restObject";
import { collectionOf, type Route } from "../../shared/route";
import type { Status } from "../../shared/status";
import { DECLARED_TAGS } from "./fields";
import { listAt, withOurPart } from "../../shared/items";
import { isAdministrator } from "../../shared/login";
import { closeByPolicy, flagsIn, withoutSingleGrants } from "./sharing";
import { neutronListing } from "./listing";

/** An object with nothing plugged into it stays `DOWN`, so that counts as ready. */
export const UP_OR_DOWN: Status = { ready: ["ACTIVE", "DOWN", "N/A"] };

export const isInUse = ({ status, code = "" }: ApiError): boolean => status === 409 && code.includes("InUse");

interface NeutronOptions {
  /**
   * Neutron refuses an update that turns `shared` off.
   * https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/address_scope_db.py#L95
   */
  unsharesByPolicyOnly?: boolean;
}

/**
 * One of Neutron's objects. This sees to the owning project, `tags`, `valueSpecs`, `shared`, `external`, and deletes of
 * what is in use. It is configuration that a program can make again, unless its declaration says what it `holds`.
 * A member's `create` and `update` get the `body` that is to be sent: with no empty values, or only with what changed.
 */
export function neutronObject<I extends Fields, O extends Fields = NoFields>(
  declared: NeutronOptions & RestMember<I, O>,
): RegionalResource<I, O> {
  const { unsharesByPolicyOnly = false, findQuery = inOwningProject, ...member } = declared;
  const { inputs, importHints = [] } = member;
  const shared = neutronHooks(member.route as Route, member.inputs, unsharesByPolicyOnly);
  const { create, update, ...declaration } = restDeclaration<I, O>({ ...member, findQuery }, shared);
  return regional<I, O>({
    ...declaration,
    listing: member.listing ?? neutronListing(member.route as Route, "shared" in inputs ? ["shared"] : []),
    importHints: "tags" in inputs ? [...importHints, "tags"] : importHints,
    // A cloud refuses the attributes of an extension that it lacks, even empty ones.
    create: (context) =>
      create({ ...context, body: mapValues(context.body, (value) => (isEmpty(value) ? undefined : value)) }),
    update: update && ((context) => update({ ...context, body: changedBody(member.inputs, context) })),
  });
}

function inOwningProject({ client, inputs, body }: CreateContext<Region, Values>): Query {
  const { project_id: project, tenant_id: tenant } = { ...body, ...specsOf(inputs) };
  return { project_id: (project ?? tenant ?? client.projectId) as string | undefined };
}

function neutronHooks(route: Route, fields: Fields, unsharesByPolicyOnly: boolean): ServiceHooks {
  const flags = flagsIn(fields);
  return {
    holds: false,
    override: (family) => ({
      async read(context) {
        const { client, state } = context;
        const live = await family.read(context);
        if (!live) return context.isRefresh ? warnIfHidden(client, state) : undefined;
        const declared = state.tags as string[] | undefined;
        const tags = declared && listAt<string>(live, "tags").filter((tag) => declared.includes(tag));
        return { ...live, [DECLARED_TAGS]: tags, ...(await withoutSingleGrants(context, flags, live)) };
      },
      create: (context) => family.create(withBody(context, specsOf(context.inputs))),
      async complete(context) {
        await family.complete(context);
        await retag(context.client, route, context.live, {}, context.inputs);
      },
      // Neutron takes an update or a delete in any status, and has stored it when it replies.
      async update(context) {
        const { client, id, inputs, prior, live, body } = context;
        const changes = { ...body, ...(await closeByPolicy(context, flags, unsharesByPolicyOnly)) };
        if (canonical(changes) !== "{}") await collectionOf(client, route, inputs).update(id, changes);
        await retag(client, route, live, prior, inputs);
      },
      delete: ({ client, id, state }) =>
        onceUnused(`the ${route.key} ${id}`, isInUse, () => collectionOf(client, route, state).delete(id)),
    }),
  };
}

/**
 * Neutron says "not found" of another project's object to all but administrators, and nothing can tell the two apart.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/pecan_wsgi/hooks/policy_enforcement.py#L198
 */
function warnIfHidden(client: Region, { tenantId, projectId }: Values): undefined {
  const owner = tenantId || projectId;
  if (!owner || owner === client.projectId || isAdministrator(client)) return;
  log.warn(`it is taken to be gone, but may only be hidden from this login, as project ${owner} owns it.`);
}

function specsOf({ valueSpecs = {} }: Values): Values {
  return mapValues(valueSpecs as Values, (text) => (text === "true" || text === "false" ? text === "true" : text));
}

async function retag(client: Region, { plural }: Route, live: Document, before: Values, after: Values): Promise<void> {
  const present = listAt<string>(live, "tags");
  const tags = withOurPart(present, listAt<string>(before, "tags"), listAt<string>(after, "tags"));
  if (canonical(tags) === canonical(present)) return;
  // Tags are served with no prefix: under /qos, Neutron refuses this call.
  await client.service("network").put(path`/${plural.replaceAll("_", "-")}/${live.id as string}/tags`, { tags });
}
