import { Hono } from "hono";
import { z } from "zod";
import { Account } from "../core/account";
import { expectSame, expectUnchanged, invalid } from "../core/errors";
import { required, tags, text, variant } from "../core/fields";
import type { Row } from "../core/kind";
import { resourceReply, scopeView, timestamps } from "../core/replies";
import { parse, pathAddress, pathScope, readBody, type Call, type Env } from "../core/request";
import { addressed, anySpec, deleteUnlinked, expectRules, named, page, ruleRefs } from "./common";
import { monitoredServices, slos, type Slo } from "./kinds";

const percentage = { sloTargetPercentage: z.number().min(0).max(100) };

const calendar = z.discriminatedUnion("type", [
  variant("Weekly", z.object({ dayOfWeek: required })),
  variant("Monthly", z.object({ dayOfMonth: z.number().int() })),
  variant("Quarterly", z.object({})),
]);

const request = z.strictObject({
  ...addressed,
  description: text,
  tags,
  userJourneyRefs: z.array(required),
  sloTarget: z.discriminatedUnion("type", [
    variant("Rolling", z.object({ periodLength: required })).extend(percentage),
    variant("Calender", calendar).extend(percentage),
  ]),
  type: z.enum(["Simple", "Composite"]),
  spec: anySpec,
  notificationRuleRefs: ruleRefs,
});

const simple = z.object({
  monitoredServiceRef: required,
  healthSourceRef: text,
  serviceLevelIndicators: z.array(anySpec).min(1),
});

const composite = z.object({
  serviceLevelObjectivesDetails: z.array(
    z.looseObject({ serviceLevelObjectiveRef: required, weightagePercentage: z.number() }),
  ),
  evaluationType: text,
  sloFormulaType: text,
});

const accountOf = (c: Call): Account => new Account(c.env.store, c.req.param("account") ?? "");

async function readSlo(c: Call): Promise<Slo> {
  const { orgIdentifier, projectIdentifier, ...body } = await readBody(c, request);
  const [account, scope] = [accountOf(c), pathScope(c)];
  expectSame("orgIdentifier", scope.org, orgIdentifier);
  expectSame("projectIdentifier", scope.project, projectIdentifier);
  expectRules(account, scope, body.notificationRuleRefs, "ServiceLevelObjective");
  if (body.type === "Composite") return { ...body, spec: parse(composite, body.spec, ["spec"]) };
  const spec = parse(simple, body.spec, ["spec"]);
  account.get(monitoredServices, { ...scope, identifier: spec.monitoredServiceRef });
  return { ...body, spec };
}

const weighs = ({ spec }: Slo, identifier: string): boolean =>
  composite
    .safeParse(spec)
    .data?.serviceLevelObjectivesDetails.some(
      ({ serviceLevelObjectiveRef }) => serviceLevelObjectiveRef === identifier,
    ) ?? false;

const show = (row: Row<Slo>): object => ({
  ...timestamps(row),
  serviceLevelObjectiveV2: { ...row.entity, ...scopeView(row), budgetResets: undefined },
});

/** Under `/cv/api/account/:account/org/:org/project/:project/slo/v2`. Nothing is measured. */
export const sloRoutes = new Hono<Env>()
  .post("/", async (c) => resourceReply(c, show(accountOf(c).create(slos, pathScope(c), await readSlo(c)))))
  .get("/", (c) => page(c, "offset", named(c, "identifiers", accountOf(c).list(slos, pathScope(c))), show))
  .get("/identifier/:identifier", (c) => resourceReply(c, show(accountOf(c).get(slos, pathAddress(c)))))
  .put("/identifier/:identifier", async (c) => {
    const [account, slo] = [accountOf(c), await readSlo(c)];
    const old = account.get(slos, pathAddress(c), "INVALID_REQUEST");
    expectSame("identifier", old.identifier, slo.identifier);
    expectUnchanged("slo", { type: old.entity.type }, { type: slo.type });
    deleteUnlinked(account, old, old.entity.notificationRuleRefs, slo.notificationRuleRefs);
    // Whatever it changes, an update clears the resets of the error budget.
    return resourceReply(c, show(account.update(slos, old, { ...slo, budgetResets: [] })));
  })
  .delete("/identifier/:identifier", (c) => {
    const account = accountOf(c);
    const row = account.get(slos, pathAddress(c), "INVALID_REQUEST");
    const whole = account.list(slos, row).find(({ entity }) => weighs(entity, row.identifier));
    if (whole) throw invalid(`it is associated with the composite SLO [${whole.identifier}]`);
    deleteUnlinked(account, row, row.entity.notificationRuleRefs);
    account.delete(slos, row);
    return resourceReply(c, true);
  });
