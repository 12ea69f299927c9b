import { under, type Document } from "../../../clients/openstack";
import { isEmpty, pick, type Fields, type NoFields, type Values, type ValuesOf } from "../../core";
import { labelled } from "../shared/contents";
import { regional, type RegionalResource } from "../shared/regional";
import { changedBody, restDeclaration, type RestMember, type ServiceHooks } from "../shared/restObject";
import { collectionOf, type Route } from "../shared/route";
import { untilGone, untilReady } from "../shared/status";
import { routes } from "./routes";
import { fetchOne, loadBalancerIdOf, provisioning, unlessFailed, writeUnder } from "./locking";
import { ownListing } from "./listings";

interface ChildOptions<I extends Fields> {
  /** Inputs that Octavia checks as a whole, so that all are sent when one changes. */
  sentTogether?: readonly NoInfer<keyof I & string>[];
  /** An input whose old value Octavia checks other changes against, even in the call that removes it. */
  clearedFirst?: NoInfer<keyof I & string>;
}

type Child<I extends Fields, O extends Fields> = ChildOptions<I> & RestMember<I, O>;

/** Configuration under a load balancer. Its writes hold that load balancer's lock. */
export function child<I extends Fields, O extends Fields = NoFields>(declared: Child<I, O>): RegionalResource<I, O> {
  const { sentTogether, clearedFirst, listing = ownListing(declared.route as Route), ...member } = declared;
  return regional(restDeclaration<I, O>({ ...member, listing, status: provisioning }, childHooks(declared)));
}

/**
 * Names the children that Octavia lists under `key` of an object, and deletes with it.
 * https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/db/models.py#L352
 */
export const childrenIn = (object: Document, key: string, noun: string): string[] =>
  labelled(noun, under<Document[]>(object, key));

function childHooks<I extends Fields, O extends Fields>(declared: Child<I, O>): ServiceHooks {
  const { inputs: fields, clearedFirst, claims } = declared;
  const route = declared.route as Route;
  const sentTogether: readonly string[] = declared.sentTogether ?? [];
  const what = (id: string): string => `the ${route.key} ${id}`;
  return {
    holds: false,
    async vetReplacement({ client, inputs }) {
      const loadBalancer = await fetchOne(client, routes.loadBalancers, await loadBalancerIdOf(client, inputs));
      expectSameProject(inputs, unlessFailed(loadBalancer));
    },
    override: (family) => ({
      async create(context) {
        const { client, inputs } = context;
        return writeUnder(client, await loadBalancerIdOf(client, inputs), (loadBalancer) => {
          expectSameProject(inputs, loadBalancer);
          return family.create(context);
        });
      },
      async update(context) {
        const { client, id, inputs } = context;
        const collection = collectionOf(client, route, inputs);
        const changed = (name: string): boolean =>
          sentTogether.includes(name) ? context.changed(...sentTogether) : context.changed(name);
        const changes = changedBody(fields, { ...context, changed });
        if (isEmpty(changes)) return;
        const first = clearedFirst && changedBody(pick<Fields, string>(fields, clearedFirst), context);
        const isRemoval = first && Object.values(first).includes(null) && Object.keys(changes).length > 1;
        for (const body of isRemoval ? [first, changes] : [changes]) {
          await writeUnder(client, await loadBalancerIdOf(client, inputs), () => collection.update(id, body));
        }
        await untilReady(what(id), provisioning, () => collection.find(id));
      },
      async delete({ client, id, state, entries }) {
        if (claims?.(state as ValuesOf<I>, id).some((key) => !entries.release(key))) return;
        const collection = collectionOf(client, route, state);
        if (!(await collection.find(id))) return;
        await writeUnder(client, await loadBalancerIdOf(client, state), () => collection.delete(id));
        // The load balancer is free again, so an error state is this delete's, even for an object that had one before.
        await untilGone(what(id), provisioning, () => collection.find(id), {});
      },
    }),
  };
}

/**
 * Given another project, Octavia silently uses the load balancer's.
 * https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/api/v2/controllers/listener.py#L386
 */
function expectSameProject({ tenantId }: Values, { id, project_id: projectId }: Document): void {
  if (tenantId === undefined || tenantId === projectId) return;
  throw new Error(`tenantId must be ${projectId}, the project of the load balancer ${id}, or be left out.`);
}
