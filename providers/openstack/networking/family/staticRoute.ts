import { under, type Document, type Region } from "../../../../clients/openstack";
import { extend, string, type Fields, type Hooks, type NoFields, type Values } from "../../../core";
import { regional, type RegionalMember, type RegionalResource } from "../../shared/regional";
import { aCidr, anAddress, normalAddress } from "./addresses";
import { except, listAt, withOurPart } from "../../shared/items";
import { ofProject, type Context } from "../../shared/listing";
import { updateIfUnchanged } from "./revisions";
import { at, existing, type NeutronRoute } from "./routes";

/** A route, as a router or a subnet holds it. */
export const staticRoute = {
  /** The network that the route leads to. */
  destinationCidr: string({ ...aCidr, required: true, wire: "destination" }),
  /** The address that its packets are sent to. */
  nextHop: string({ ...anAddress, required: true, wire: "nexthop" }),
};

export const routeKey = ({ destination, nexthop }: Document): string =>
  `${normalAddress(String(destination))} ${normalAddress(String(nexthop))}`;

/** The same for a route whichever resource type writes it. */
export const routeClaim = ({ key }: NeutronRoute, parentId: unknown, entry: Document): string =>
  `${key} ${String(parentId).toLowerCase()} route ${routeKey(entry)}`;

/**
 * In a routed network, Neutron itself gives each subnet a route by its gateway to those of the other segments.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/services/segments/plugin.py#L541
 */
const addedRoutes = (holder: Document, list: string): Document[] =>
  listAt(holder, list).filter(({ nexthop }) => !holder.segment_id || nexthop !== holder.gateway_ip);

/** The routes that a delete of their router or subnet would take along. */
export async function routesIn(client: Region, route: NeutronRoute, id: string, list: string): Promise<string[]> {
  const holder = (await at(client, route).find(id)) ?? {};
  return addedRoutes(holder, list).map(({ destination, nexthop }) => `the route to ${destination} by ${nexthop}`);
}

interface RouteEntry<Parent extends Fields> extends Omit<RegionalMember<Fields>, "inputs" | "outputs"> {
  /** The one input, which is not in the body: the id of the router or subnet. */
  parent: Parent;
  route: NeutronRoute;
  /** The parent's attribute that holds its routes. */
  list: string;
  /** The routers or subnets whose routes a walk adopts. */
  holders(context: Context): Promise<Iterable<Document>>;
}

/** One route in the list of a router or a subnet. Its id is `<parent>-route-<destination>-<next hop>`. */
export function routeEntry<Parent extends Fields>(
  declared: RouteEntry<Parent>,
): RegionalResource<Parent & typeof staticRoute, NoFields> {
  const { parent, route, list, holders, ...member } = declared;
  const [parentField] = Object.keys(parent) as [string];
  const parentOf = (inputs: Values): string => inputs[parentField] as string;
  const idOf = (inputs: Values): string => `${parentOf(inputs)}-route-${inputs.destinationCidr}-${inputs.nextHop}`;
  const holds = (holder: Document | undefined, entry: Document): holder is Document =>
    !!holder && under<Document[]>(holder, list).map(routeKey).includes(routeKey(entry));

  function parse(id: string): { parentId: string; entry: Document } {
    const [, parentId, destination, nexthop] = /^(.+)-route-([^-]+)-([^-]+)$/.exec(id) ?? [];
    if (parentId) return { parentId, entry: { destination, nexthop } };
    throw new Error(`the id ${JSON.stringify(id)} must have the form ${parentField}-route-destinationCidr-nextHop.`);
  }

  const family: Hooks<Region, Fields, Fields, Document> = {
    identity: [parentField, "destinationCidr", "nextHop"],
    holds: false,
    idFrom: [parentField, "destinationCidr", "nextHop"],
    claims: (inputs) => [
      routeClaim(route, parentOf(inputs), { destination: inputs.destinationCidr, nexthop: inputs.nextHop }),
    ],
    importId: "{id}",
    listing: ofProject(async (context) =>
      [...(await holders(context))].flatMap((holder) =>
        addedRoutes(holder, list).map(({ destination, nexthop }) => ({
          id: idOf({ [parentField]: holder.id, destinationCidr: destination, nextHop: nexthop }),
          name: `${holder.name} to ${destination}`,
        })),
      ),
    ),
    lock: (inputs) => `${route.key} ${parentOf(inputs)}`,
    async read({ client, id }) {
      const { parentId, entry } = parse(id);
      return holds(await at(client, route).find(parentId), entry) ? { ...entry, [parentField]: parentId } : undefined;
    },
    find: async ({ client, inputs, body }) =>
      holds(await at(client, route).find(parentOf(inputs)), body) ? idOf(inputs) : undefined,
    async create({ client, inputs, body }) {
      const holder = await existing(client, route, parentOf(inputs));
      const routes = withOurPart(listAt(holder, list), [], [body], routeKey);
      await updateIfUnchanged(client, route, holder, { [list]: routes });
      return idOf(inputs);
    },
    async delete({ client, id, entries }) {
      const { parentId, entry } = parse(id);
      if (!entries.release(routeClaim(route, parentId, entry))) return;
      const holder = await at(client, route).find(parentId);
      if (!holds(holder, entry)) return;
      await updateIfUnchanged(client, route, holder, { [list]: except(listAt(holder, list), [entry], routeKey) });
    },
  };
  const declaration = extend(family, { ...member, inputs: { ...parent, ...staticRoute } as Fields });
  return regional({ service: "network", ...declaration }) as RegionalResource<Parent & typeof staticRoute, NoFields>;
}
