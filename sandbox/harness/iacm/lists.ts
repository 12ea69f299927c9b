import { z } from "zod";
import type { Entity, Row } from "../core/kind";
import { mentions, pageOf } from "../core/listing";
import { parse, refuseUnmodelled, v1Account, type Call } from "../core/request";

const paging = z.object({
  page: z.coerce.number().int().min(1).default(1),
  limit: z.coerce.number().int().min(1).max(1000).default(30),
  searchTerm: z.string().default(""),
});

/** One page of a list, in the order of the names. */
export function pageByName<T extends Entity>(c: Call, rows: Row<T>[], view: (row: Row<T>) => object): Response {
  refuseUnmodelled(c, "sort");
  const { page, limit, searchTerm } = parse(paging, c.req.query());
  const matches = rows.filter(({ entity }) => mentions(entity.name, searchTerm));
  matches.sort((a, b) => a.entity.name.localeCompare(b.entity.name, "en") || a.created - b.created);
  return c.json(pageOf(matches, page - 1, limit).map(view));
}

/** The registries number their objects. */
export const nextId = (c: Call): string => String(1000 + c.env.store.next("harness", v1Account(c).id, "registry ids"));
