// What a scope holds for alerting: its central notifications and, in a project, its reliability objects.
import { precaution } from "../../../operation";
import type { HarnessClient } from "../client";
import type { Scope } from "../collection";
import { monitoredServices, notificationRules, ReliabilityObjects, slos, type ReliabilityRoute } from "../reliability";
import { centralNotificationRules, notificationChannels, notificationTemplateSets } from "../v1Documents";
import { V1Documents, type V1Route } from "../v1Documents";
import { inModule } from "./licenses";
import type { Item, Lists } from "./lists";

/** Newer servers license the module as `SRM`, and older ones as `CV`. */
export const listReliabilityObjects = (
  client: HarnessClient,
  route: ReliabilityRoute,
  scope: Scope,
): Promise<readonly Item[]> =>
  inModule(client, "SRM", () => inModule(client, "CV", () => new ReliabilityObjects(client, route, scope).list()));

export function reliabilityLists(client: HarnessClient, scope: Scope): Lists {
  // A fixture may hold only the scope's other lists, whose items must still count in its replay.
  const orNone = (list: () => Promise<readonly Item[]>) => async (): Promise<readonly Item[]> =>
    (await precaution(list)) ?? [];
  const central = (route: V1Route): Lists[string] => orNone(() => new V1Documents(client, route, scope).list());
  const inProject = (route: ReliabilityRoute): Lists[string] =>
    orNone(() => listReliabilityObjects(client, route, scope));
  return {
    "notification channel": central(notificationChannels),
    "central notification rule": central(centralNotificationRules),
    "notification template set": central(notificationTemplateSets),
    ...(scope.projectId && {
      "monitored service": inProject(monitoredServices),
      SLO: inProject(slos),
      "notification rule": inProject(notificationRules),
    }),
  };
}
