// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/har/model_lifecycle.go
import { Hono } from "hono";
import { z } from "zod";
import { sha1 } from "../../core/digests";
import { Account } from "../core/account";
import { HarnessError } from "../core/errors";
import { required } from "../core/fields";
import type { Entity, Kind, Row } from "../core/kind";
import { mentions, pageOf } from "../core/listing";
import { parse, readBody, requiredQuery, type Call, type Env } from "../core/request";
import { scopeOf, type Scope } from "../core/scope";

const names = z.array(z.string()).optional();
const [packageNameAllowedPattern, versionNameAllowedPattern] = [names, names];

const filterConfig = z.union([
  z.strictObject({ packageType: z.literal("DOCKER"), packageNameAllowedPattern, tagNameAllowedPattern: names }),
  z.strictObject({
    packageType: z.literal("MAVEN"),
    groupIdAllowedPattern: names,
    packageNameAllowedPattern,
    versionNameAllowedPattern,
  }),
  z.strictObject({
    packageType: z.literal("HUGGINGFACE"),
    modelAllowedPattern: names,
    datasetAllowedPattern: names,
    versionNameAllowedPattern,
  }),
  z.strictObject({
    packageType: z.string().regex(/^(?!(DOCKER|MAVEN|HUGGINGFACE)$)./),
    packageNameAllowedPattern,
    versionNameAllowedPattern,
  }),
]);

const criterion = z.strictObject({
  type: z.enum(["AGE_BASED", "KEEP_LAST_N", "UNUSED_FOR"]),
  config: z.strictObject({ value: z.number().int().optional(), unit: z.enum(["DAYS", "MONTHS", "YEARS"]).optional() }),
});

const request = z.strictObject({
  name: required,
  action: z.enum(["DELETE", "PROTECT"]),
  applyTo: z.strictObject({ mode: z.enum(["ALL_IN_SCOPE", "EXPLICIT"]), registries: names }),
  description: z.string().optional(),
  packageType: z.string().optional(),
  criteria: z.strictObject({ match: z.enum(["ALL", "ANY"]), rules: z.array(criterion) }).optional(),
  filterConfig: filterConfig.optional(),
  schedule: z.strictObject({ expression: required, timezone: required }).optional(),
});

type Rule = Entity & z.output<typeof request>;

const rules: Kind<Rule> = { name: "ArtifactLifecycleRule", missing: "ENTITY_NOT_FOUND" };

// Unconfirmed: that pages count from 0.
const paging = z.object({
  page: z.coerce.number().int().min(0).default(0),
  size: z.coerce.number().int().min(1).default(20),
});

const accountOf = (c: Call): Account => new Account(c.env.store, requiredQuery(c, "account_identifier"));
const scopeIn = (c: Call): Scope => scopeOf(c.req.query("org_identifier"), c.req.query("project_identifier"));

const addressed = (c: Call): Row<Rule> =>
  accountOf(c).get(rules, { ...scopeIn(c), identifier: c.req.param("id") ?? "" });

const show = ({ entity, identifier, org, project, created, updated }: Row<Rule>): object => ({
  ...entity,
  identifier: undefined,
  tags: undefined,
  id: identifier,
  enabled: true,
  hasLocalAssignment: false,
  orgIdentifier: org,
  projectIdentifier: project,
  createdAt: created,
  updatedAt: updated,
});

/** No rule runs, and registries are not looked up. Unconfirmed: that names may repeat, and that a list has inherited rules. */
export const lifecycleRuleRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const [given, account] = [await readBody(c, request), accountOf(c)];
    const identifier = sha1(String(account.tick())).slice(0, 32);
    return c.json(show(account.create(rules, scopeIn(c), { ...given, identifier, tags: {} })), 201);
  })
  .get("/", (c) => {
    const { page, size } = parse(paging, c.req.query());
    const rows = accountOf(c)
      .list(rules, scopeIn(c), { above: true })
      .filter(({ entity }) => mentions(entity.name, c.req.query("searchTerm")));
    return c.json({ items: pageOf(rows, page, size).map(show), page, size, hasMore: (page + 1) * size < rows.length });
  })
  .get("/:id", (c) => c.json(show(addressed(c))))
  .put("/:id", async (c) => {
    const [given, row] = [await readBody(c, request), addressed(c)];
    return c.json(show(accountOf(c).update(rules, row, { ...given, identifier: row.identifier, tags: {} })));
  })
  // This call names no scope.
  .delete("/:id", (c) => {
    const account = accountOf(c);
    const row = account.list(rules, {}, { below: true }).find(({ identifier }) => identifier === c.req.param("id"));
    if (!row) throw new HarnessError("ENTITY_NOT_FOUND", "lifecycle rule not found");
    account.delete(rules, row);
    return c.body(null, 204);
  });
