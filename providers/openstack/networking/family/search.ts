import type { Query } from "../../../../clients/http";
import { set, string, type Fields, type NoFields, type Values } from "../../../core";
import { filterQuery } from "../../shared/route";
import { idsOf, idsOutput, search, type Search, type SearchLookup } from "../../shared/search";
import { listAt } from "../../shared/items";

/**
 * Most clouds answer 400 to a filter that Neutron does not list, so the others are applied to the reply alone.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/api/api_common.py#L112
 */
const SERVER_FILTERS = new Set([
  ...["id", "name", "tenant_id", "project_id", "network_id", "port_id", "subnetpool_id", "address_scope_id"],
  ...["device_id", "device_owner", "mac_address", "floating_ip_address", "fixed_ip_address", "floating_network_id"],
  "router:external",
]);

export const byTags = {
  /** Tags that it must all have. */
  tags: set(string(), { inBody: false }),
};

/** A search of one of Neutron's collections. It acts on `tags`, if that is among the arguments. */
export function neutronSearch<Filters extends Fields, O extends Fields, Args extends Fields = NoFields>(
  declared: Search<Filters, Args, O>,
): SearchLookup<Filters, Args, O> {
  const { query, narrow, ...declaration } = declared;
  return search<Filters, O, Args>({
    ...declaration,
    query(context) {
      const unlisted = Object.keys(filterQuery(declaration.filters, context.inputs)).filter(
        (key) => !SERVER_FILTERS.has(key),
      );
      // The server splits this filter at commas, which a tag may hold.
      const tags = listAt<string>(context.inputs, "tags").filter((tag) => !tag.includes(","));
      return {
        ...Object.fromEntries(unlisted.map((key) => [key, undefined])),
        tags: tags.join() || undefined,
        ...query?.(context),
      };
    },
    narrow(matches, context) {
      const wanted = listAt<string>(context.inputs, "tags");
      const withTags = matches.filter((match) => wanted.every((tag) => listAt<string>(match, "tags").includes(tag)));
      return narrow ? narrow(withTags, context) : withTags;
    },
  });
}

const sorted = {
  /** The attribute to sort by, by its API name. */
  sortKey: string({ inBody: false }),
  /** The direction of the sort. Unset, it ascends. */
  sortDirection: string({ oneOf: ["asc", "desc"], ignoreCase: true, inBody: false }),
};

/** A search that gives the id of every match. */
export function idSearch<Filters extends Fields, Args extends Fields>(
  declared: Omit<Search<Filters, Args, typeof idsOutput>, "outputs">,
): SearchLookup<Filters, Args & typeof sorted, typeof idsOutput> {
  const { query, narrow, ...declaration } = declared;
  return neutronSearch<Filters, typeof idsOutput, Args>({
    ...declaration,
    arguments: { ...(declaration.arguments as Args), ...sorted },
    outputs: idsOutput,
    query: (context) => ({ ...sortQuery(context.inputs), ...query?.(context) }),
    narrow: async (matches, context) => [
      { ...context.body, ...idsOf(narrow ? await narrow(matches, context) : matches) },
    ],
  }) as SearchLookup<Filters, Args & typeof sorted, typeof idsOutput>;
}

/**
 * Neutron takes a key and a direction only together.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/api/api_common.py#L231
 */
function sortQuery({ sortKey, sortDirection }: Values): Query {
  if (!sortKey && !sortDirection) return {};
  return { sort_key: String(sortKey || "id"), sort_dir: String(sortDirection ?? "asc").toLowerCase() };
}
