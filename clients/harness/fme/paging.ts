// FME pages its lists in three ways, and some not at all.
import { allPages, type HttpClient, type Path, type Query } from "../../http";

/** What Split's own Python client asks for. */
const PAGE_SIZE = 50;

export interface Named {
  name: string;
}

function expectItems<T>(items: unknown): T[] {
  // Taken for an empty list, another reply would make an object look deleted.
  if (!Array.isArray(items)) throw new Error("FME's reply does not hold the list that was asked for.");
  return items as T[];
}

export function expectNamed<T extends Named>(object: T | undefined): T | undefined {
  if (object !== undefined && typeof object.name !== "string") throw new Error("FME's reply holds no such object.");
  return object;
}

export const wholeList = async <T>(http: HttpClient, at: Path): Promise<T[]> => expectItems(await http.get(at));

interface OffsetPaging {
  query?: Query;
  limit?: number;
  /** The key of the items. */
  under?: string;
}

/** Most lists give their length as `totalCount`, and a segment's keys as `count`. */
export const byOffset = <T>(
  http: HttpClient,
  at: Path,
  { query, limit = PAGE_SIZE, under = "objects" }: OffsetPaging = {},
): Promise<T[]> =>
  allPages(async (offset: number = 0) => {
    const page = await http.get<Record<string, unknown>>(at, { query: { ...query, offset, limit } });
    const [items, total] = [expectItems<T>(page[under]), page.totalCount ?? page.count];
    if (typeof total !== "number") throw new Error("FME's reply does not say how long the list is.");
    const next = offset + items.length;
    return { items, next: items.length > 0 && next < total ? next : undefined };
  });

/**
 * The lists of rule-based segments give no length, may come bare, and may ignore the paging.
 * https://github.com/splitio/python-api/blob/8465799cadfac02117b8ba790429de4c40a6d399/splitapiclient/microclients/rule_based_segment_microclient.py
 */
export function untilShortPage<T extends Named>(http: HttpClient, at: Path): Promise<T[]> {
  const seen = new Set<string>();
  return allPages(async (offset: number = 0) => {
    const page = await http.get<T[] | { objects?: T[] }>(at, { query: { offset, limit: PAGE_SIZE } });
    const items = expectItems<T>(Array.isArray(page) ? page : page.objects).filter(({ name }) => !seen.has(name));
    items.forEach(({ name }) => seen.add(name));
    return { items, next: items.length === PAGE_SIZE ? offset + PAGE_SIZE : undefined };
  });
}

/**
 * The key of the items has changed from one version of the API to the next.
 * https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/split/flag_sets.go
 */
export const byMarker = <T>(http: HttpClient, at: Path, query: Query, markerName: string): Promise<T[]> =>
  allPages(async (marker) => {
    type Page = Partial<Record<"items" | "data" | "objects", T[]>> & { nextMarker?: string | null };
    const page = await http.get<Page | T[]>(at, { query: { ...query, [markerName]: marker } });
    if (Array.isArray(page)) return { items: page };
    const lists = [page.items, page.data, page.objects].filter(Boolean);
    return {
      items: expectItems<T>(lists.find((list) => list?.length) ?? lists[0]),
      next: page.nextMarker ?? undefined,
    };
  });
