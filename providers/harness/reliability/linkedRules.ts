import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { notificationRules, ReliabilityObjects, type ReliabilityEntity } from "../../../clients/harness/reliability";
import { boolean, object, set, string } from "../../core";

export const notificationRuleRefs = set(
  object({
    /** The identifier of a `NotificationRule` in the same project. */
    notificationRuleRef: string({ required: true, references: "platform.NotificationRule" }),
    /** Whether the rule is in force here. */
    enabled: boolean({ required: true }),
  }),
  { key: "notificationRuleRef", cleared: [] },
);

export const linkedRules = (entity: Entity | undefined): string[] =>
  (entity as ReliabilityEntity | undefined)?.notificationRuleRefs?.map((ref) => ref.notificationRuleRef) ?? [];

/**
 * Runs a write that ends the links to these rules. Harness then deletes the rules themselves, though each is a resource
 * of its own and others may link to it, so they are made again.
 * https://github.com/vigneswara-propelo/harness-core/blob/6cc11901611244c35f82401da8286d6f387daf49/srm-service/modules/cv-nextgen-service/service/src/main/java/io/harness/cvng/core/services/impl/monitoredService/MonitoredServiceServiceImpl.java
 */
export async function keepingRules(
  client: HarnessClient,
  scope: Scope,
  identifiers: readonly string[],
  write: () => Promise<void>,
): Promise<void> {
  const rules = new ReliabilityObjects(client, notificationRules, scope);
  const saved = (await Promise.all(identifiers.map((one) => rules.find(one)))).filter((rule) => rule !== undefined);
  // A write that fails may have been applied all the same.
  const [written] = await Promise.allSettled([write()]);
  const restored = await Promise.allSettled(saved.map((rule) => rules.ensure(rule)));
  const failures = restored.flatMap((result, index) =>
    result.status === "rejected" ? `${saved[index]?.identifier} (${(result.reason as Error).message})` : [],
  );
  if (failures.length > 0) {
    throw new Error(
      `Harness deletes a notification rule when a link to it ends, and these could not be made again: ${failures.join(", ")}. ` +
        "Run `pulumi up --refresh` in the stack that has them.",
    );
  }
  if (written.status === "rejected") throw written.reason;
}
