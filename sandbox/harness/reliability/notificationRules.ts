import { Hono } from "hono";
import { z } from "zod";
import { expectSame, invalid } from "../core/errors";
import { text, variant, withDefault } from "../core/fields";
import type { Row } from "../core/kind";
import { resourceReply, scopeView, timestamps } from "../core/replies";
import { queryAddress, queryScope, readBody, type Env } from "../core/request";
import { scopeIn } from "../core/scope";
import { accountOf, addressed, named, page } from "./common";
import { monitoredServices, notificationRules, slos, type NotificationRule } from "./kinds";

const texts = withDefault(z.array(z.string()), null);
const threshold = withDefault(z.number(), null);
const changes = { changeCategories: texts, changeEventTypes: texts };

// As in Harness, a spec's unknown keys are read past.
const request = z.strictObject({
  ...addressed,
  type: z.enum(["MonitoredService", "ServiceLevelObjective"]),
  conditions: z.array(
    z.discriminatedUnion("type", [
      variant("ErrorBudgetRemainingPercentage", z.object({ threshold })),
      variant("ErrorBudgetRemainingMinutes", z.object({ threshold })),
      variant("ErrorBudgetBurnRate", z.object({ threshold, lookBackDuration: text })),
      variant("ChangeImpact", z.object({ ...changes, threshold, period: text })),
      variant("HealthScore", z.object({ threshold, period: text })),
      variant("ChangeObserved", z.object(changes)),
      variant("CodeErrors", z.object({ errorTrackingEventTypes: texts, errorTrackingEventStatus: texts })),
      variant("DeploymentImpactReport", z.object({})),
    ]),
  ),
  notificationMethod: z.discriminatedUnion("type", [
    variant("Email", z.object({ userGroups: texts, recipients: texts })),
    variant("Slack", z.object({ userGroups: texts, webhookUrl: text })),
    variant("PagerDuty", z.object({ userGroups: texts, integrationKey: text })),
    variant("MsTeams", z.object({ userGroups: texts, msTeamKeys: texts })),
  ]),
});

const show = (row: Row<NotificationRule>): object => ({
  ...timestamps(row),
  notificationRule: { ...row.entity, ...scopeView(row), tags: undefined },
});

/** Under `/cv/api/notification-rule`. Nothing is sent. */
export const notificationRuleRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const body = await readBody(c, request);
    return resourceReply(c, show(accountOf(c).create(notificationRules, scopeIn(body), { ...body, tags: {} })));
  })
  .get("/", (c) => {
    const rows = accountOf(c).list(notificationRules, queryScope(c));
    return page(c, "pageNumber", named(c, "notificationRuleIdentifiers", rows), show);
  })
  .get("/:identifier", (c) => resourceReply(c, show(accountOf(c).get(notificationRules, queryAddress(c)))))
  .put("/:identifier", async (c) => {
    const [account, body] = [accountOf(c), await readBody(c, request)];
    const old = account.get(notificationRules, queryAddress(c));
    expectSame("identifier", old.identifier, body.identifier);
    return resourceReply(c, show(account.update(notificationRules, old, { ...body, type: old.entity.type, tags: {} })));
  })
  .delete("/:identifier", (c) => {
    const account = accountOf(c);
    const row = account.get(notificationRules, queryAddress(c));
    const user = [...account.list(slos, row), ...account.list(monitoredServices, row)].find(({ entity }) =>
      entity.notificationRuleRefs.some(({ notificationRuleRef }) => notificationRuleRef === row.identifier),
    );
    if (user) throw invalid(`the notification rule is used in [${user.identifier}], and must be removed there first`);
    account.delete(notificationRules, row);
    return resourceReply(c, true);
  });
