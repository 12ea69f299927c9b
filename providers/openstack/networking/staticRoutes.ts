import { confirmWrite } from "../../../operation";
import { path } from "../../../clients/http";
import { under, type Document, type Region } from "../../../clients/openstack";
import { AlreadyThere, object, set, string, type Entries, type ValuesOf } from "../../core";
import { regional } from "../shared/regional";
import { except, listAt } from "../shared/items";
import { ownObjects } from "../shared/listing";
import { ROUTERS, SUBNETS, at, existing } from "./family/routes";
import { routeClaim, routeEntry, routeKey, staticRoute } from "./family/staticRoute";
import { adoptableSubnets } from "./networkListings";

const inRouter = {
  /** The router. A next hop must be in one of the subnets that it is attached to. */
  routerId: string({ required: true, replaceOnChange: true, inBody: false, references: "networking.Router" }),
};

/** One static route of a router. */
export const routerRoute = routeEntry({
  type: "networking.RouterRoute",
  parent: inRouter,
  route: ROUTERS,
  list: "routes",
  holders: (context) => ownObjects(context, ROUTERS),
});

/** One route that a subnet's DHCP server hands out. */
export const subnetRoute = routeEntry({
  type: "networking.SubnetRoute",
  parent: {
    /** The subnet. */
    subnetId: string({ required: true, replaceOnChange: true, inBody: false, references: "networking.Subnet" }),
  },
  route: SUBNETS,
  list: "host_routes",
  holders: async (context) => (await adoptableSubnets(context)).values(),
});

const asSent = (routes: ValuesOf<typeof staticRoute>[] = []): Document[] =>
  routes.map(({ destinationCidr, nextHop }) => ({ destination: destinationCidr, nexthop: nextHop }));

const common = (routes: Document[], others: Document[]): Document[] => except(routes, except(routes, others, routeKey));

/**
 * Both actions are atomic, and safe to repeat.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/extraroute_db.py#L221
 */
async function send(client: Region, id: string, verb: "add" | "remove", routes: Document[]): Promise<void> {
  const routers = at(client, ROUTERS);
  if (routes.length > 0)
    await routers.service.put(path`${routers.pathOf(id)}/${verb}_extraroutes`, { router: { routes } });
}

async function routesOf(client: Region, id: string): Promise<Document[] | undefined> {
  const router = await at(client, ROUTERS).find(id);
  return router && under<Document[]>(router, "routes");
}

/** Gives these routes up. One stays if another resource claims it, or if it was there before this one listed it. */
function toRemove(entries: Entries, routerId: string, routes: Document[]): Document[] {
  return routes.filter((route) => {
    const released = entries.release(routeClaim(ROUTERS, routerId, route));
    return released && !released.was;
  });
}

/** Neutron compares routes as text, so they are named as `live` spells them. */
async function remove(client: Region, id: string, live: Document[], routes: Document[]): Promise<void> {
  const present = common(live, routes);
  if (present.length === 0) return;
  await send(client, id, "remove", present);
  await confirmWrite(
    "the removal of the routes",
    async () => common((await routesOf(client, id)) ?? [], present).length === 0,
  );
}

/** Several static routes of a router. Its other routes are left alone. */
export const routerRoutesV2 = regional({
  type: "networking.RouterRoutesV2",
  service: "network",
  inputs: {
    ...inRouter,
    /** The routes. */
    routes: set(object(staticRoute)),
  },
  identity: ["routerId"],
  isSetting: true,
  holds: false,
  idFrom: ["routerId"],
  claims: ({ routerId, routes }) => asSent(routes).map((route) => routeClaim(ROUTERS, routerId, route)),
  importId: "{id}",
  lock: ({ routerId }) => `router ${routerId}`,
  listing: { comesOutAs: "networking.RouterRoute" },
  async read({ client, id, state }) {
    const all = await routesOf(client, id);
    return all && { routerId: id, all, routes: state.routes ? common(all, asSent(state.routes)) : all };
  },
  async create({ client, inputs: { routerId, routes } }) {
    const [taken] = common(listAt(await existing(client, ROUTERS, routerId), "routes"), asSent(routes));
    if (taken) {
      throw new AlreadyThere(
        `the router already has the route to ${taken.destination} by ${taken.nexthop}, and was left as it is. ` +
          "If this resource was renamed, give its old name in the aliases option. " +
          `If these routes should be this resource's, adopt them with the option { import: "${routerId}" }.`,
        routerId,
      );
    }
    await send(client, routerId, "add", asSent(routes));
    return routerId;
  },
  async update({ client, id, inputs, prior, live, entries }) {
    const [before, after, all] = [asSent(prior.routes), asSent(inputs.routes), listAt(live, "all")];
    const present = new Set(all.map(routeKey));
    for (const route of after)
      entries.remember(routeClaim(ROUTERS, id, route), present.has(routeKey(route)) || undefined);
    await send(client, id, "add", except(after, all, routeKey));
    await remove(client, id, all, toRemove(entries, id, except(before, after, routeKey)));
  },
  async delete({ client, id, declared, entries }) {
    await remove(client, id, (await routesOf(client, id)) ?? [], toRemove(entries, id, asSent(declared.routes)));
  },
});
