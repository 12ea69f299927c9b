import { Hono } from "hono";
import type { z } from "zod";
import { expectSame } from "../core/errors";
import type { Entity, Kind, Row, Tags } from "../core/kind";
import { matchesSearch, v1Page } from "../core/listing";
import { pathAddress, pathScope, readBody, v1Account, type Call, type Env } from "../core/request";

interface Document {
  identifier: string;
  name: string;
  tags?: Tags;
}

/** A family under `/v1` whose documents are stored as they come, and replaced whole. */
export interface DocumentFamily {
  kind: Kind<Entity>;
  /** Its base in each scope that has it. */
  bases: string[];
  body: z.ZodType<Document>;
  view(row: Row, accountId: string): object;
}

export function documentRoutes({ kind, bases, body, view }: DocumentFamily): Hono<Env> {
  const members = bases.map((base) => `${base}/:identifier`);
  const read = async (c: Call): Promise<Entity> => ({ tags: {}, ...(await readBody(c, body)) });
  const show = (c: Call, row: Row): object => view(row, v1Account(c).id);
  return new Hono<Env>()
    .on("POST", bases, async (c) => c.json(show(c, v1Account(c).create(kind, pathScope(c), await read(c))), 201))
    .on("GET", bases, (c) => {
      const rows = v1Account(c)
        .list(kind, pathScope(c))
        .filter((row) => matchesSearch(row, c.req.query("search_term")));
      return v1Page(c, rows, (row) => show(c, row));
    })
    .on("GET", members, (c) => c.json(show(c, v1Account(c).get(kind, pathAddress(c)))))
    .on("PUT", members, async (c) => {
      const [account, document] = [v1Account(c), await read(c)];
      const old = account.get(kind, pathAddress(c));
      expectSame("identifier", old.identifier, document.identifier);
      return c.json(show(c, account.update(kind, old, document)));
    })
    .on("DELETE", members, (c) => {
      const account = v1Account(c);
      account.delete(kind, account.get(kind, pathAddress(c)));
      return c.body(null, 204);
    });
}
