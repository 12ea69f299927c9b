import { z } from "zod";
import { Account } from "../core/account";
import { invalid } from "../core/errors";
import { identifier, required, withDefault } from "../core/fields";
import type { Entity, Row } from "../core/kind";
import { isAmong, pageOf } from "../core/listing";
import { success } from "../core/replies";
import { parse, requiredQuery, type Call } from "../core/request";
import type { Scope } from "../core/scope";
import { notificationRules, type RuleRef } from "./kinds";

export const accountOf = (c: Call): Account => new Account(c.env.store, requiredQuery(c, "accountId"));

export const addressed = { identifier, name: required, orgIdentifier: required, projectIdentifier: required };

/** The sandbox keeps the keys of most specs unchecked. */
export const anySpec = z.record(z.string(), z.unknown());

export const ruleRefs = withDefault(
  z.array(z.strictObject({ notificationRuleRef: required, enabled: z.boolean() })),
  [],
);

export function expectRules(account: Account, scope: Scope, refs: readonly RuleRef[], type: string): void {
  for (const { notificationRuleRef } of refs) {
    const rule = account.find(notificationRules, { ...scope, identifier: notificationRuleRef });
    if (rule && rule.entity.type !== type) throw invalid(`the rule [${notificationRuleRef}] is not of type ${type}`);
  }
}

/** Harness deletes each rule whose link ends, whoever else links to it. */
export function deleteUnlinked(
  account: Account,
  scope: Scope,
  before: readonly RuleRef[],
  after: readonly RuleRef[] = [],
): void {
  for (const { notificationRuleRef } of before) {
    if (after.some((ref) => ref.notificationRuleRef === notificationRuleRef)) continue;
    const rule = account.find(notificationRules, {
      org: scope.org,
      project: scope.project,
      identifier: notificationRuleRef,
    });
    if (rule) account.delete(notificationRules, rule);
  }
}

/** The rows that the query parameter `key` names, or all if there is none. */
export const named = <E extends Entity>(c: Call, key: string, rows: Row<E>[]): Row<E>[] =>
  rows.filter(({ identifier: one }) => isAmong(one, c.req.queries(key)));

const count = z.coerce.number().int().min(0);

/** Both the page's number and its size are required. */
export function page<T>(c: Call, numberKey: string, rows: T[], view: (row: T) => object): Response {
  const pageIndex = parse(count, c.req.query(numberKey), [numberKey]);
  const pageSize = parse(count.min(1), c.req.query("pageSize"), ["pageSize"]);
  const content = pageOf(rows, pageIndex, pageSize).map(view);
  const totals = { totalPages: Math.ceil(rows.length / pageSize), totalItems: rows.length };
  return success(c, { ...totals, pageItemCount: content.length, pageSize, pageIndex, content });
}
