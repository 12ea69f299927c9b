// Each of three services keeps an account's overrides of the images that its steps run in.
import { Hono } from "hono";
import { z } from "zod";
import { required } from "./core/fields";
import { success } from "./core/replies";
import { classicAccount, parse, readBody, type Call, type Env } from "./core/request";

/** A few of the fields in Harness's manual, with tags of the sandbox's own. Unconfirmed: that any other field is taken too. */
const DEFAULTS = {
  addonTag: "harness/ci-addon:sandbox",
  liteEngineTag: "harness/ci-lite-engine:sandbox",
  gitCloneTag: "harness/drone-git:sandbox",
};

const infrastructure = z.object({ infra: required.toUpperCase() });
const field = z.strictObject({ field: required });

function routesOf(service: string): Hono<Env> {
  const overridesOf = (c: Call): Map<string, string> =>
    classicAccount(c).table(`${service} images on ${parse(infrastructure, c.req.query()).infra}`);

  return new Hono<Env>()
    .get("/get-default-config", (c) => {
      parse(infrastructure, c.req.query());
      return success(c, DEFAULTS);
    })
    .get("/get-customer-config", (c) =>
      success(c, { ...(c.req.query("overridesOnly") === "false" && DEFAULTS), ...Object.fromEntries(overridesOf(c)) }),
    )
    .post("/update-config", async (c) => {
      for (const one of await readBody(c, z.array(field.extend({ value: required }))))
        overridesOf(c).set(one.field, one.value);
      return success(c, true);
    })
    .post("/reset-config", async (c) => {
      for (const one of await readBody(c, z.array(field))) overridesOf(c).delete(one.field);
      return success(c, true);
    });
}

export const defaultImageRoutes = new Hono<Env>()
  .route("/ci/execution-config", routesOf("ci"))
  .route("/iacm-manager/execution-config", routesOf("iacm"))
  .route("/idp/execution-config", routesOf("idp"));
