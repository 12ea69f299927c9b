import { Hono } from "hono";
import { z } from "zod";
import { flag, identifier, required, text, withDefault } from "../core/fields";
import { readBody, v1Account, type Call, type Env } from "../core/request";
import { checks } from "./checks";
import { scorecards, type Scorecard } from "./scorecardKind";

const names = withDefault(z.array(z.string()), []);

// Unconfirmed: the defaults of the strategy and of a weight.
const request = z.strictObject({
  scorecard: z.strictObject({
    identifier,
    name: required,
    description: text,
    filter: z.strictObject({ kind: required, type: text, owners: names, tags: names, lifecycle: names, scopes: names }),
    weightage_strategy: withDefault(z.enum(["EQUAL_WEIGHTS", "CUSTOM"]), "EQUAL_WEIGHTS"),
    published: z.boolean(),
    on_demand: flag,
    tier_group_identifier: text,
  }),
  checks: z.array(z.strictObject({ identifier: required, custom: z.boolean(), weightage: withDefault(z.number(), 1) })),
});

async function given(c: Call): Promise<Scorecard> {
  const body = await readBody(c, request);
  for (const { identifier } of body.checks.filter(({ custom }) => custom)) {
    const check = v1Account(c).find(checks, { identifier });
    if (!check) throw new Error(`Error while saving scorecard. Could not find check ${identifier}`);
    if (check.entity.isDeleted)
      throw new Error(`Error while saving scorecard. Please remove deleted checks ${identifier}`);
  }
  return { identifier: body.scorecard.identifier, name: body.scorecard.name, tags: {}, ...body };
}

const missing = (identifier: string): Error => new Error(`Scorecard details not found for scorecardId [${identifier}]`);

/** Under `/v1/scorecards`. Nothing is scored, and any check that is not custom is taken to exist. */
export const scorecardRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const [scorecard, account] = [await given(c), v1Account(c)];
    if (account.find(scorecards, scorecard)) {
      throw new Error(`Scorecard [${scorecard.identifier}] already created for accountId [${account.id}]`);
    }
    account.create(scorecards, {}, scorecard);
    return c.json({ status: "SUCCESS" }, 201);
  })
  .get("/", (c) => {
    const rows = v1Account(c).list(scorecards, {});
    return c.json(rows.map(({ entity: { scorecard } }) => ({ scorecard })));
  })
  .get("/:identifier", (c) => {
    const [account, identifier] = [v1Account(c), c.req.param("identifier")];
    const row = account.find(scorecards, { identifier });
    if (!row) throw missing(identifier);
    const described = row.entity.checks.map((one) => {
      const check = one.custom ? account.find(checks, one)?.entity.details : undefined;
      return { ...one, name: check?.name ?? one.identifier, description: check?.description };
    });
    return c.json({ scorecard: { ...row.entity.scorecard, checks_missing: [] }, checks: described });
  })
  .put("/:identifier", async (c) => {
    const [scorecard, account] = [await given(c), v1Account(c)];
    const row = account.find(scorecards, scorecard);
    if (!row) throw missing(scorecard.identifier);
    account.update(scorecards, row, scorecard);
    return c.json({ status: "SUCCESS" });
  })
  .delete("/:identifier", (c) => {
    const row = v1Account(c).find(scorecards, { identifier: c.req.param("identifier") });
    if (!row) throw new Error("Could not delete scorecard");
    v1Account(c).delete(scorecards, row);
    return c.body(null, 204);
  });
