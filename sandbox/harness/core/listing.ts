import { z } from "zod";
import type { Entity, Row } from "./kind";
import { success } from "./replies";
import { parse, type Call } from "./request";

const index = z.coerce.number().int().min(0).default(0);
const size = z.coerce.number().int().min(1).max(100);

const classicPaging = z.object({ pageIndex: index, pageSize: size.default(50) });
const sizedPaging = z.object({ page: index, size: z.coerce.number().int().min(1).max(1000).default(100) });
const v1Paging = z.object({ page: index, limit: size.default(30) });

type View<T> = (row: T) => unknown;

export function classicPage<T>(c: Call, rows: T[], view: View<T>): Response {
  const { pageIndex, pageSize } = parse(classicPaging, c.req.query());
  return classicReply(c, rows, view, pageIndex, pageSize);
}

/** Services, environments and overrides call the same two parameters `page` and `size`. */
export function sizedPage<T>(c: Call, rows: T[], view: View<T>): Response {
  const { page, size } = parse(sizedPaging, c.req.query());
  return classicReply(c, rows, view, page, size);
}

function classicReply<T>(c: Call, rows: T[], view: View<T>, pageIndex: number, pageSize: number): Response {
  const content = pageOf(rows, pageIndex, pageSize).map(view);
  return success(c, {
    totalPages: Math.ceil(rows.length / pageSize),
    totalItems: rows.length,
    pageItemCount: content.length,
    pageSize,
    content,
    pageIndex,
    empty: content.length === 0,
  });
}

export function v1Page<T>(c: Call, rows: T[], view: View<T>): Response {
  const { page, limit } = parse(v1Paging, c.req.query());
  return c.json(pageOf(rows, page, limit).map(view), 200, {
    "X-Total-Elements": String(rows.length),
    "X-Page-Number": String(page),
    "X-Page-Size": String(limit),
  });
}

/** Pages count from 0. */
export function pageOf<T>(rows: T[], page: number, pageSize: number): T[] {
  return rows.slice(page * pageSize, (page + 1) * pageSize);
}

/** A filter that lets everything through when it is empty. */
export function isAmong(value: string, wanted: readonly string[] | null | undefined): boolean {
  return !wanted?.length || wanted.includes(value);
}

export function mentions(text: string | null, term: string | null | undefined): boolean {
  return (text ?? "").toLowerCase().includes((term ?? "").toLowerCase());
}

/** A search looks at the name, the identifier and the tags. */
export function matchesSearch({ entity }: Row<Entity>, term: string | null | undefined): boolean {
  return [entity.name, entity.identifier, ...Object.entries(entity.tags).flat()].some((text) => mentions(text, term));
}
