import { Hono } from "hono";
import { z } from "zod";
import { required } from "../core/fields";
import type { Kind, Row } from "../core/kind";
import { parse, type Call, type Env } from "../core/request";
import { Children, type Child } from "./children";

interface ChildFamily<T> {
  create(c: Call, children: Children<T>): Promise<Row<Child<T>>>;
  update(c: Call, children: Children<T>, old: Row<Child<T>>): Promise<Row<Child<T>>>;
  /** What a reply holds besides its account, scope and agent. */
  view(row: Row<Child<T>>): object;
}

/** The create, read and update of an agent's clusters, repositories and the like. Each family adds its own delete. */
export function childRoutes<T>(kind: Kind<Child<T>>, family: ChildFamily<T>): Hono<Env> {
  const serve =
    (find: (c: Call, children: Children<T>) => Row<Child<T>> | Promise<Row<Child<T>>>) =>
    async (c: Call): Promise<Response> => {
      const children = new Children(c, kind);
      const row = await find(c, children);
      const scope = { accountIdentifier: children.account.id, orgIdentifier: row.org, projectIdentifier: row.project };
      return c.json({ ...scope, agentIdentifier: c.req.param("agent"), ...family.view(row) });
    };
  const create = serve((c, children) => family.create(c, children));
  const read = serve((_, children) => children.get());
  const update = serve((c, children) => family.update(c, children, children.get()));
  return new Hono<Env>().post("/", create).get("/:id", read).put("/:id", update);
}

const naming = z.object({ identifier: required });

export const identifierInQuery = (c: Call): string => parse(naming, c.req.query()).identifier;
