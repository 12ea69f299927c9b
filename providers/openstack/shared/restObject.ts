import type { ApiError, Query } from "../../../clients/http";
import { onceUnused, type Document, type Region } from "../../../clients/openstack";
import {
  asObject,
  extend,
  isEmpty,
  mapValues,
  pick,
  toWire,
  type CreateContext,
  type Fields,
  type Hooks,
  type MemberHooks,
  type NoFields,
  type UpdateContext,
  type Values,
  type ValuesOf,
} from "../../core";
import { regional, type RegionalDeclaration, type RegionalMember, type RegionalResource } from "./regional";
import { collectionOf, filterQuery, matching, type Route } from "./route";
import { hasFailed, untilGone, untilReady, type Status } from "./status";

export interface RestOptions<I extends Fields> {
  route: Route<ValuesOf<NoInfer<I>>>;
  /** For an object that is made, changed or deleted after the call returns. */
  status?: Status;
  /** More filters for the look-up before a create, such as the project: an administrator's lists span all of them. */
  findQuery?(context: CreateContext<Region, ValuesOf<NoInfer<I>>>): Query;
  /** Whether a refused delete may succeed once something else has gone. */
  isInUse?(error: ApiError): boolean;
}

export type RestMember<I extends Fields, O extends Fields> = RestOptions<I> & RegionalMember<I, O>;

/** What all the objects of one service add to the REST calls. */
export type ServiceHooks = MemberHooks<Region, Fields, Fields, Document>;

/** An object with an `id`, in a collection. It is looked up by its `lookalikes` or its `identity`. */
export const restObject = <I extends Fields, O extends Fields = NoFields>(
  declared: RestMember<I, O>,
): RegionalResource<I, O> => regional(restDeclaration(declared));

/** For a family that is built on this one. Its members extend the calls as `shared` leaves them. */
export function restDeclaration<I extends Fields, O extends Fields>(
  declared: RestMember<I, O>,
  shared: ServiceHooks = {},
): RegionalDeclaration<I, O> {
  const { route, status, findQuery, isInUse, ...member } = declared;
  const family = extend<Region, I, Fields, Fields, Document>(restHooks(declared), {
    ...shared,
    type: member.type,
    inputs: member.inputs,
  });
  return { service: route.service, ...extend<Region, Fields, I, O, Document>(family, member) };
}

function restHooks<I extends Fields, O extends Fields>(declared: RestMember<I, O>): Hooks<Region, I, Fields, Document> {
  const { route, status, inputs: fields, findQuery, isInUse = () => false } = declared;
  const searched = pick<Fields, string>(fields, ...(declared.lookalikes ?? declared.identity ?? []));
  const what = (id: string): string => `the ${route.key ?? "object"} ${id}`;
  return {
    importId: "{id}",
    isBeyondRepair: status && ((live) => hasFailed(status, live)),
    read: ({ client, id, state }) => collectionOf(client, route, state).find(id),
    async find(context) {
      const { client, inputs } = context;
      const query = { ...filterQuery(searched, inputs), ...findQuery?.(context) };
      return matching(await collectionOf(client, route, inputs).list(query), searched, inputs).map(idOf);
    },
    async create({ client, inputs, body }) {
      const reply = await collectionOf(client, route, inputs).create(body);
      return { id: idOf(reply), reply };
    },
    async complete({ client, id, inputs, live }) {
      if (status) await untilReady(what(id), status, () => collectionOf(client, route, inputs).find(id), live);
    },
    async update(context) {
      const { client, id, inputs, live } = context;
      const collection = collectionOf(client, route, inputs);
      const changes = changedBody(fields, context);
      if (isEmpty(changes)) return;
      // A failed object never becomes ready by itself, and this update may mend it, so it is not waited for.
      if (status && !hasFailed(status, live)) await untilReady(what(id), status, () => collection.find(id), live);
      await collection.update(id, changes);
      if (status) await untilReady(what(id), status, () => collection.find(id));
    },
    async delete({ client, id, state }) {
      const collection = collectionOf(client, route, state);
      const before = status && (await collection.find(id));
      await onceUnused(what(id), isInUse, () => collection.delete(id));
      if (status && before) await untilGone(what(id), status, () => collection.find(id), before);
    },
  };
}

const idOf = ({ id }: Document): string => (typeof id === "number" ? String(id) : (id as string));

/** The context with these keys laid over its body. `undefined` takes one out. */
export const withBody = <Context extends { body: Values }>(context: Context, keys: Values): Context => ({
  ...context,
  body: { ...context.body, ...keys },
});

/**
 * Only the fields that changed: an update is partial, and policy can refuse a field even when it stays the same.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/policy.py#L122
 */
export function changedBody<Inputs>(fields: Fields, context: UpdateContext<Region, Inputs, Document>): Values {
  const { inputs, prior, changed } = context as UpdateContext<Region, Values, Document>;
  const moved = mapValues(fields, (field, name) => (changed(name) ? field : undefined));
  return toWire(asObject(moved), inputs, { prior });
}
