import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import {
  extend,
  object,
  pick,
  type Fields,
  type Hooks,
  type Member,
  type NoFields,
  type ObjectField,
  type ResourceDefinition,
} from "../../core";
import { azuredevops } from "../vendor";
import { hookListing } from "./listing";
import { SUBSCRIPTIONS, twinsOf, type Settings, type Subscription } from "./twins";

/** In `inputs`, a secret has the same name as among the consumer's settings. */
interface ServiceHook<I extends Fields> extends Member<AzureDevOps, I, NoFields, Subscription> {
  /** What every subscription of this kind says. */
  fixed: { publisherId: string; consumerId: string; consumerActionId: string; resourceVersion?: string };
  /** The inputs that say where events are sent, the narrowest last. Each has the same name among the consumer's settings. */
  destination: readonly (keyof I & string)[];
}

/** One of the events that a hook can listen to. Each writes a new `publisherInputs`, so declare it before `projectId`. */
export function event<F extends Fields>(eventType: string, filters: F): ObjectField<F, "optional"> {
  return object(filters, { wire: "publisherInputs", variant: { eventType } });
}

/** A kind of service hook: a publisher's events, sent to one consumer. */
export function subscription<I extends Fields>(kind: ServiceHook<I>): ResourceDefinition<I, NoFields> {
  const { fixed, destination, ...member } = kind;
  const fields: Fields = member.inputs;
  const events = Object.keys(fields).filter((name) => fields[name]?.variant);
  const secrets = Object.keys(fields).filter((name) => fields[name]?.writeOnly);
  const { publisherId, consumerId } = fixed;
  const family: Hooks<AzureDevOps, Fields, Fields, Subscription> = {
    exactlyOne: [events],
    identity: ["projectId", ...destination, ...events],
    importId: "{id}",
    listing: hookListing({ ...fixed, eventTypes: events.map((name) => fields[name]?.variant?.eventType) }),
    holds: false,

    async find({ client, body }) {
      const wanted = body as Pick<Subscription, "eventType" | "publisherInputs" | "consumerInputs">;
      return (await twinsOf(client, { ...fixed, ...wanted }, destination)).map(({ id }) => id);
    },

    async read({ client, id }) {
      const found = await client.hooks.find<Subscription>(path`${SUBSCRIPTIONS}/${id}`);
      if (!found || (found.publisherId === publisherId && found.consumerId === consumerId)) return found;
      throw new Error(`hook ${id} is of another kind: it sends ${found.publisherId} events to ${found.consumerId}.`);
    },

    create: async ({ client, body }) =>
      (await client.hooks.post<Subscription>(SUBSCRIPTIONS, { ...fixed, ...body })).id,

    update({ client, id, inputs, live, merged, changed }) {
      // A secret may have been rotated on the server, so one that did not change goes back as the mask it reads as.
      // Unconfirmed: the server then keeps it.
      // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/hooks/7.1/httpExamples/subscriptions/GET__hooks_subscriptions_.json#L69
      const spared = secrets.filter((name) => inputs[name] && !changed(name) && live.consumerInputs[name]);
      const consumerInputs = { ...(merged.consumerInputs as Settings), ...pick(live.consumerInputs, ...spared) };
      return client.hooks.put(path`${SUBSCRIPTIONS}/${id}`, { ...merged, consumerInputs });
    },

    delete: ({ client, id }) => client.hooks.delete(path`${SUBSCRIPTIONS}/${id}`),
  };
  return azuredevops.resource(extend(family, member));
}
