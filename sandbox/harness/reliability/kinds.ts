import type { Entity, Kind } from "../core/kind";

export interface RuleRef {
  notificationRuleRef: string;
  enabled: boolean;
}

export interface Typed {
  type: string;
  spec: Record<string, unknown>;
}

export interface Linking extends Entity {
  description: string | null;
  type: string;
  notificationRuleRefs: readonly RuleRef[];
}

export interface MonitoredService extends Linking {
  serviceRef: string;
  environmentRefList: readonly string[];
  sources: Record<"healthSources" | "changeSources", readonly (Typed & { identifier: string })[]>;
  dependencies: readonly { monitoredServiceIdentifier: string; dependencyMetadata: object | null }[];
  template: object | null;
  enabled: boolean;
}

export interface Slo extends Linking, Typed {
  sloTarget: Typed;
  budgetResets?: readonly object[];
}

export interface NotificationRule extends Entity {
  type: string;
}

export const monitoredServices: Kind<MonitoredService> = { name: "MonitoredService", missing: "INVALID_REQUEST" };

/** Harness's status is 404. The code is unconfirmed. */
export const slos: Kind<Slo> = { name: "ServiceLevelObjective", missing: "ENTITY_NOT_FOUND" };

/** Unconfirmed: the answer to a read. This is the one to an update or a delete. */
export const notificationRules: Kind<NotificationRule> = { name: "SrmNotificationRule", missing: "INVALID_REQUEST" };
