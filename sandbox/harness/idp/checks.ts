// https://github.com/vigneswara-propelo/harness-core/blob/25c8bc2c9d17875fc285f47ab5a364b1a72b0c2b/idp-service/src/main/java/io/harness/idp/scorecard/checks/service/CheckServiceImpl.java
import { Hono } from "hono";
import { z } from "zod";
import type { Account } from "../core/account";
import { identifier, required, text, unread, withDefault } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { matchesSearch, v1Page } from "../core/listing";
import { queryFlag, readBody, refuseUnmodelled, v1Account, type Env } from "../core/request";
import { scorecards } from "./scorecardKind";

const rule = z.strictObject({
  identifier: text,
  data_source_identifier: required,
  data_point_identifier: required,
  operator: required,
  value: text,
  rule_description: text,
  input_values: withDefault(z.array(z.strictObject({ key: z.string(), value: z.string() })), []),
});

const details = z.strictObject({
  identifier,
  name: required,
  description: text,
  expression: text,
  tags: withDefault(z.array(z.string()), []),
  custom: z.boolean(),
  rule_description: unread,
  rule_strategy: z.enum(["ALL_OF", "ANY_OF", "ADVANCED"]),
  rules: withDefault(z.array(rule), []),
  default_behaviour: z.enum(["PASS", "FAIL"]),
  fail_message: text,
});

type Details = z.output<typeof details>;

interface Check extends Entity {
  details: Details;
  isDeleted: boolean;
}

export const checks: Kind<Check> = { name: "ScorecardCheck", missing: "ENTITY_NOT_FOUND" };

const request = z.strictObject({ check_details: details });

function checkOf(account: Account, given: Details): Check {
  const rules = given.rules.map((one) => ({ ...one, identifier: one.identifier || `rule-${account.tick()}` }));
  const terms = rules.map((one) => {
    const operands = [one.data_source_identifier, one.data_point_identifier, ...one.input_values.map((v) => v.value)];
    return `${operands.join(".")}${one.operator}${one.value ?? ""}`;
  });
  const derived = terms.join(given.rule_strategy === "ALL_OF" ? " && " : " || ");
  const expression = given.rule_strategy === "ADVANCED" ? given.expression : derived;
  const { identifier, name } = given;
  return { identifier, name, tags: {}, details: { ...given, rules, expression }, isDeleted: false };
}

/** Under `/v1/checks`. The sandbox has none of Harness's own checks, knows no data points, and derives no rules. */
export const checkRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const [{ check_details: given }, account] = [await readBody(c, request), v1Account(c)];
    const earlier = account.find(checks, given);
    if (earlier && !earlier.entity.isDeleted) {
      throw new Error(`Check [${given.identifier}] already created for accountId [${account.id}]`);
    }
    const identifier = earlier ? `${given.identifier}${(account.tick() / 1000) % 9999}` : given.identifier;
    account.create(checks, {}, checkOf(account, { ...given, identifier }));
    return c.json({ status: "SUCCESS" }, 201);
  })
  .get("/", (c) => {
    const isListed = (row: Row<Check>): boolean =>
      !row.entity.isDeleted && matchesSearch(row, c.req.query("search_term"));
    const rows = c.req.query("custom") === "false" ? [] : v1Account(c).list(checks, {}).filter(isListed);
    return v1Page(c, rows, ({ entity: { identifier, name } }) => ({ check: { identifier, name, custom: true } }));
  })
  // A deleted check is still shown.
  .get("/:identifier", (c) => {
    const identifier = c.req.param("identifier");
    const row = queryFlag(c, "custom") ? v1Account(c).find(checks, { identifier }) : undefined;
    if (!row) throw new Error(`Check details not found for checkId [${identifier}]`);
    return c.json({ check_details: row.entity.details });
  })
  .put("/:identifier", async (c) => {
    const [{ check_details: given }, account] = [await readBody(c, request), v1Account(c)];
    const row = account.find(checks, given);
    if (!row) throw new Error("Default checks cannot be updated");
    account.update(checks, row, { ...checkOf(account, given), isDeleted: row.entity.isDeleted });
    return c.json({ status: "SUCCESS" });
  })
  .delete("/:identifier", (c) => {
    refuseUnmodelled(c, "force_delete");
    const [account, identifier] = [v1Account(c), c.req.param("identifier")];
    const used = account.list(scorecards, {}).flatMap(({ entity }) => entity.checks);
    if (used.some((one) => one.custom && one.identifier === identifier)) {
      throw new Error(`Could not delete the check [${identifier}] as it is referenced by other scorecards`);
    }
    const row = account.find(checks, { identifier });
    if (!row || row.entity.isDeleted) throw new Error("Default checks cannot be deleted");
    account.update(checks, row, { ...row.entity, isDeleted: true });
    return c.body(null, 204);
  });
