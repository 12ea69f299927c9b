import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import { HarnessError } from "../core/errors";
import { readBody, type Env } from "../core/request";
import { experimentRoutes } from "./experiments";
import { guardRoutes } from "./guard";
import { hubRoutes } from "./hubs";
import { infrastructureRoutes } from "./infrastructures";
import { templateRoutes } from "./templates";

const graphqlRequest = z.object({ query: z.string(), variables: z.record(z.string(), z.unknown()).nullish() });

/** Chaos Engineering, under `/chaos/manager/api`. */
export const chaosRoutes = new Hono<Env>()
  .post("/query", async (c) => {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- few runs need the graphql package
    const { execute } = require("./graphql") as typeof import("./graphql");
    const { query, variables } = await readBody(c, graphqlRequest);
    return c.json(execute(c.env.store, query, variables ?? undefined));
  })
  .route("/rest", experimentRoutes)
  .route("/rest", templateRoutes)
  .route("/rest/hubs", hubRoutes)
  .route("/rest/v2", infrastructureRoutes)
  .route("/v3/chaosguard-conditions", guardRoutes("condition"))
  .route("/v3/chaosguard-rules", guardRoutes("rule"))
  // A missing object and a duplicate are a 500 too. Unconfirmed: that a missing template or experiment is.
  .onError((error, c) => {
    const status = error instanceof HarnessError ? 400 : 500;
    const { message } = error;
    if (c.req.path.includes("/api/v3/")) return c.json({ code: status, correlationID: randomUUID(), message }, status);
    return c.json({ message: "the request failed", description: message }, status);
  });
