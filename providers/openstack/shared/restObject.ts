import type { ApiError, Query } from "../../../clients/http";
import { onceUnused, type Document, type Region } from "../../../clients/openstack";
import {
  asObject,
  isEmpty,
  mapValues,
  pick,
  toWire,
  type CreateContext,
  type Fields,
  type NoFields,
  type UpdateContext,
  type Values,
  type ValuesOf,
} from "../../core";
import { regional, type RegionalDeclaration, type RegionalResource } from "./regional";
import { collectionOf, filterQuery, matching, type Route } from "./route";
import { hasFailed, untilGone, untilReady, type Status } from "./status";

type Calls = "read" | "find" | "create" | "complete" | "update" | "delete";
type Declared<I extends Fields, O extends Fields> = RegionalDeclaration<I, O>;

/** The calls of a plain object, for a declaration that wraps one of them. */
export type PlainCalls<I extends Fields, O extends Fields> = Required<Pick<Declared<I, O>, Calls>>;

export interface RestDeclaration<I extends Fields, O extends Fields> extends Omit<Declared<I, O>, Calls | "service"> {
  route: Route<ValuesOf<NoInfer<I>>>;
  /** For an object that is made, changed or deleted after the call returns. */
  status?: Status;
  /** More filters for the look-up before a create, such as the project: an administrator's lists span all of them. */
  findQuery?(context: CreateContext<Region, ValuesOf<NoInfer<I>>>): Query;
  /** Whether a refused delete may succeed once something else has gone. */
  isInUse?(error: ApiError): boolean;
  /** The calls that differ from the plain ones. `update: undefined` makes every change replace. */
  calls?(plain: PlainCalls<NoInfer<I>, NoInfer<O>>): Partial<Pick<Declared<NoInfer<I>, NoInfer<O>>, Calls>>;
}

/** An object with an `id`, in a collection. It is looked up by its `lookalikes` or its `identity`. */
export function restObject<I extends Fields, O extends Fields = NoFields>(
  declared: RestDeclaration<I, O>,
): RegionalResource<I, O> {
  const whole = declared as unknown as RestDeclaration<Fields, Fields>;
  const { route, status, findQuery, isInUse, calls, ...declaration } = whole;
  const plain = plainCalls(whole);
  return regional<Fields, Fields>({
    service: route.service,
    importId: "{id}",
    isBeyondRepair: status && ((live) => hasFailed(status, live)),
    ...declaration,
    ...plain,
    ...calls?.(plain),
  }) as RegionalResource<I, O>;
}

function plainCalls(declaration: RestDeclaration<Fields, Fields>): PlainCalls<Fields, Fields> {
  const { route, status, inputs: fields, findQuery, isInUse = () => false } = declaration;
  const telling = pick(fields, ...(declaration.lookalikes ?? declaration.identity ?? []));
  const what = (id: string): string => `the ${route.key ?? "object"} ${id}`;
  return {
    read: ({ client, id, state }) => collectionOf(client, route, state).find(id),
    async find(context) {
      const { client, inputs } = context;
      const query = { ...filterQuery(telling, inputs), ...findQuery?.(context) };
      return matching(await collectionOf(client, route, inputs).list(query), telling, inputs).map(idOf);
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
      // An update may be what mends a failed object, so only one that is busy is waited for.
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

/** Only the fields that changed: an update is partial, and policy can refuse a field even when it stays the same. */
export function changedBody<Inputs>(fields: Fields, context: UpdateContext<Region, Inputs, Document>): Values {
  const { inputs, prior, changed } = context as UpdateContext<Region, Values, Document>;
  const moved = mapValues(fields, (field, name) => (changed(name) ? field : undefined));
  return toWire(asObject(moved), inputs, { prior });
}
