import { z } from "zod";
import { parse, type Call } from "../core/request";

const count = (first: number, usual: number): z.ZodDefault<z.ZodCoercedNumber> =>
  z.coerce.number().int().min(first).default(usual);

const offsets = z.object({ offset: count(0, 0), limit: count(1, 20) });

interface OffsetPage<T> {
  objects: T[];
  offset: number;
  limit: number;
  totalCount: number;
}

/** Unconfirmed: that a larger limit is cut down to `most`, and not refused. */
export function offsetPage<T>(c: Call, items: T[], most = 50): OffsetPage<T> {
  const { offset, limit: asked } = parse(offsets, c.req.query());
  const limit = Math.min(asked, most);
  return { objects: items.slice(offset, offset + limit), offset, limit, totalCount: items.length };
}

/** Unconfirmed: the form of a marker. Here it is a position. */
export function markerPage<T>(
  items: T[],
  after: string | undefined,
  limit: string | undefined,
): { page: T[]; nextMarker: string | null } {
  const start = parse(count(0, 0), after, ["marker"]);
  const end = start + Math.min(parse(count(1, 50), limit, ["limit"]), 200);
  return { page: items.slice(start, end), nextMarker: end < items.length ? String(end) : null };
}
