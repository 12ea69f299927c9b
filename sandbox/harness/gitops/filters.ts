import { Hono } from "hono";
import { z } from "zod";
import { required, unread } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { pageOf } from "../core/listing";
import { classicAccount, parse, queryAddress, queryScope, readBody, type Call, type Env } from "../core/request";
import { scopeIn } from "../core/scope";
import { str } from "./proto";

const typed = z.object({ filterType: z.literal("APPLICATION") });

const body = z.strictObject({
  ...typed.shape,
  identifier: required,
  name: required,
  orgIdentifier: str,
  projectIdentifier: str,
  filterProperties: z.record(z.string(), z.unknown()).optional(),
  filterVisibility: z.enum(["EveryOne", "OnlyCreator"]).default("EveryOne"),
  createdAt: unread,
  lastModifiedAt: unread,
});

const paging = typed.extend({
  pageIndex: z.coerce.number().int().min(0).default(0),
  pageSize: z.coerce.number().int().min(1).default(20),
});

type Filter = Entity & z.output<typeof body>;

const filters: Kind<Filter> = { name: "GitOpsFilter", missing: "ENTITY_NOT_FOUND" };

const view = ({ entity }: Row<Filter>): object => ({ ...entity, tags: undefined });

function addressed(c: Call): Row<Filter> {
  parse(typed, c.req.query());
  return classicAccount(c).get(filters, queryAddress(c));
}

export const filterRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const given = await readBody(c, body);
    return c.json(view(classicAccount(c).create(filters, scopeIn(given), { ...given, tags: {} })));
  })
  .put("/", async (c) => {
    const [account, given] = [classicAccount(c), await readBody(c, body)];
    const old = account.get(filters, { ...scopeIn(given), identifier: given.identifier });
    return c.json(view(account.update(filters, old, { ...given, tags: {} })));
  })
  .get("/", (c) => {
    const { pageIndex, pageSize } = parse(paging, c.req.query());
    const rows = classicAccount(c).list(filters, queryScope(c));
    const [content, totalPages] = [pageOf(rows, pageIndex, pageSize).map(view), Math.ceil(rows.length / pageSize)];
    return c.json(
      content.length > 0 ? { content, totalPages, totalItems: rows.length, pageSize } : { empty: true, pageSize },
    );
  })
  .get("/:identifier", (c) => c.json(view(addressed(c))))
  .delete("/:identifier", (c) => {
    classicAccount(c).delete(filters, addressed(c));
    return c.json(true);
  });
