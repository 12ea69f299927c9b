import { allPages, type HttpClient, type Path, type Query } from "../http";

// The most that Harness gives.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/970-ng-commons/src/main/java/io/harness/ng/beans/PageRequest.java#L46
const PAGE_SIZE = 100;

/** One page of a list. With neither, the whole list. */
export interface Slice {
  page?: number;
  size?: number;
}

/** The names that a family gives to the page's number and size. */
export type Paging = readonly [page: string, size: string];

export const BY_INDEX: Paging = ["pageIndex", "pageSize"];
export const BY_PAGE: Paging = ["page", "size"];

interface ClassicPage<Item> {
  data?: { content: Item[]; totalPages?: number };
}

export function classicList<Item>(
  http: HttpClient,
  path: Path,
  [pageKey, sizeKey]: Paging,
  query: Query,
  slice: Slice = {},
): Promise<Item[]> {
  return listOf(slice, async (page, size) => {
    const paged = { ...query, [pageKey]: page, [sizeKey]: size };
    return contentOf(await http.get<ClassicPage<Item>>(path, { query: paged }), page);
  });
}

/** Every item of a classic list that is asked for with POST. */
export function filteredList<Item>(
  http: HttpClient,
  path: Path,
  query: Query,
  filter: object | undefined,
  [pageKey, sizeKey]: Paging = BY_INDEX,
): Promise<Item[]> {
  return listOf({}, async (page, size) => {
    const options = { query: { ...query, [pageKey]: page, [sizeKey]: size }, readsOnly: true };
    return contentOf(await http.post<ClassicPage<Item>>(path, filter, options), page);
  });
}

function contentOf<Item>({ data }: ClassicPage<Item>, page: number): { items: Item[]; hasMore: boolean } {
  return { items: data?.content as Item[], hasMore: page + 1 < (data?.totalPages ?? 0) };
}

/** Every item of a bare list, whose end shows only as a page that is not full. Pages count from 0. */
export function bareList<Item>(
  fetchPage: (page: number, size: number | undefined) => Promise<Item[]>,
  slice: Slice = {},
): Promise<Item[]> {
  return listOf(slice, async (page, size) => {
    const items = await fetchPage(page, size);
    return { items, hasMore: items.length === size };
  });
}

export function v1List<Item>(http: HttpClient, path: Path, query: Query, slice: Slice = {}): Promise<Item[]> {
  return bareList((page, limit) => http.get<Item[]>(path, { query: { ...query, page, limit } }), slice);
}

function listOf<Item>(
  { page, size }: Slice,
  fetchPage: (page: number, size: number | undefined) => Promise<{ items: Item[]; hasMore: boolean }>,
): Promise<Item[]> {
  const isWhole = page === undefined && size === undefined;
  return allPages<Item, number>(async (at = page ?? 0) => {
    const { items, hasMore } = await fetchPage(at, isWhole ? PAGE_SIZE : size);
    return { items, next: isWhole && hasMore ? at + 1 : undefined };
  });
}

/** Throws for a reply that holds no list. If it were taken for an empty one, an object would look deleted. */
export function expectList<Item>(items: Item[] | undefined, what: string): Item[] {
  if (Array.isArray(items)) return items;
  throw new Error(`Harness's reply holds no list of ${what}. Check the endpoint.`);
}
