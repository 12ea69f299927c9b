import { Hono } from "hono";
import { HarnessError, STATUS_BY_CODE } from "../core/errors";
import type { Env } from "../core/request";
import { checkRoutes } from "./checks";
import { entityRoutes } from "./entities";
import { environmentRoutes, infrastructureRoutes } from "./environments";
import { pluginRoutes } from "./plugins";
import { scorecardRoutes } from "./scorecards";
import { versionRoutes } from "./versions";

const catalog = new Hono<Env>()
  .route("/entities", versionRoutes)
  .route("/entities", entityRoutes)
  .route("/idp-environments", environmentRoutes)
  .onError((error) => {
    const code = error instanceof HarnessError ? error.code : "UNKNOWN_ERROR";
    return Response.json({ code, message: error.message }, { status: STATUS_BY_CODE[code] });
  });

// Whatever goes wrong behind these routes is a 500. Only a body that does not fit its model is refused before that.
const settings = new Hono<Env>()
  .route("/checks", checkRoutes)
  .route("/scorecards", scorecardRoutes)
  .route("/", pluginRoutes)
  .onError((error) => {
    const status = error instanceof HarnessError && error.fields ? 400 : 500;
    return Response.json({ message: error.message }, { status });
  });

/** The Internal Developer Portal, and the orchestrator of its environments. */
export const idpRoutes = new Hono<Env>()
  .route("/v1", catalog)
  .route("/v1", settings)
  .route("/po/api/infrastructures", infrastructureRoutes);
