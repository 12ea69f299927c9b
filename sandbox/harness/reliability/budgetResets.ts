import { Hono } from "hono";
import { z } from "zod";
import { invalid } from "../core/errors";
import { text } from "../core/fields";
import { resourceReply } from "../core/replies";
import { queryAddress, readBody, type Env } from "../core/request";
import { accountOf } from "./common";
import { slos } from "./kinds";

const request = z.strictObject({ errorBudgetIncrementMinutes: z.number().int(), reason: text });

/** The resets of an SLO's error budget, under `/cv/api/slo`. They never expire. */
export const budgetResetRoutes = new Hono<Env>()
  .post("/:identifier/resetErrorBudget", async (c) => {
    const [account, body] = [accountOf(c), await readBody(c, request)];
    const { identifier, entity } = account.get(slos, queryAddress(c), "INVALID_REQUEST");
    if (entity.sloTarget.type !== "Calender") throw invalid("the SLO's target must be of type Calender");
    const reset = { ...body, serviceLevelObjectiveIdentifier: identifier, createdAt: account.tick() };
    entity.budgetResets = [...(entity.budgetResets ?? []), reset];
    return resourceReply(c, reset);
  })
  .get("/:identifier/errorBudgetResetHistory", (c) =>
    resourceReply(c, accountOf(c).find(slos, queryAddress(c))?.entity.budgetResets ?? []),
  );
