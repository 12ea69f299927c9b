import { Hono } from "hono";
import { z } from "zod";
import type { Kind, Row } from "../core/kind";
import { mentions, pageOf } from "../core/listing";
import { parse, readBody, type Call, type Env } from "../core/request";
import { placeOf, scopeInBody } from "./agents";
import { applications } from "./applications";
import { applicationSets, applicationSetView } from "./applicationSets";
import type { Child } from "./children";
import { clusters } from "./clusters";
import { gnupgKeys } from "./gnupgKeys";
import { repoCreds, repositories } from "./repositories";

const query = z.strictObject({
  ...scopeInBody,
  agentIdentifier: z.string().optional(),
  pageIndex: z.coerce.number().int().min(0).default(0),
  pageSize: z.coerce.number().int().min(1).default(20),
});

/** With the prefix of the agent's scope. The agent is the first thing that a child uses. */
function agentIdentifierOf({ uses: [agent] }: Row): string {
  return `${agent?.project ? "" : agent?.org ? "org." : "account."}${agent?.identifier}`;
}

type View<T> = (child: Child<T>) => object;

const list = async <T>(c: Call, kind: Kind<Child<T>>, view: View<T>): Promise<Response> =>
  page(c, await readBody(c, query), kind, view);

function page<T>(c: Call, asked: z.output<typeof query>, kind: Kind<Child<T>>, view: View<T>, term?: string): Response {
  const { pageIndex, pageSize, agentIdentifier: agent, ...place } = asked;
  const [account, scope] = placeOf(c, place);
  const rows = account
    .list(kind, scope)
    .filter((row) => !agent || agentIdentifierOf(row) === agent)
    .filter(({ entity }) => mentions(entity.argoKey, term));
  const content = pageOf(rows, pageIndex, pageSize).map((row) => ({
    ...place,
    agentIdentifier: agentIdentifierOf(row),
    ...view(row.entity),
  }));
  const counts = { totalItems: rows.length, totalPages: Math.ceil(rows.length / pageSize) };
  return c.json(content.length > 0 ? { content, ...counts, pageSize } : { empty: true, pageSize });
}

/** The objects of one scope, of every agent unless one is named. Most items have only their address and their project. */
export const listRoutes = new Hono<Env>()
  .post("/applications", (c) =>
    list(c, applications, ({ name, value }) => ({ name, app: { spec: { project: value.app.spec.project } } })),
  )
  // https://github.com/harness/mcp-server/blob/59bfd120f9619cf1b232825a2286bfacc6d7ee0c/src/registry/toolsets/gitops.ts#L900
  .post("/applicationsets", async (c) => {
    const { searchTerm, ...asked } = await readBody(c, query.extend({ searchTerm: z.string().optional() }));
    return page(c, asked, applicationSets, ({ value }) => applicationSetView(value), searchTerm);
  })
  .post("/clusters", (c) =>
    list(c, clusters, ({ name, value }) => ({ identifier: name, cluster: { project: value.cluster.project } })),
  )
  .post("/repositories", (c) =>
    list(c, repositories, ({ name, value }) => ({ identifier: name, repository: { project: value.repo.project } })),
  )
  .post("/repocreds", (c) => list(c, repoCreds, ({ name }) => ({ identifier: name })))
  .get("/gpgkeys", (c) =>
    page(c, parse(query.strip(), c.req.query()), gnupgKeys, ({ value }) => ({
      gnuPGPublicKey: { ...value, keyData: undefined },
    })),
  );
