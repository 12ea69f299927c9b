import { precaution } from "../../../operation";
import { CONDITIONS, ChaosApi, Experiments, Hubs, Infrastructures, RULES, TEMPLATE_KINDS, restStore } from "../chaos";
import type { HarnessClient } from "../client";
import type { Entity, Scope } from "../collection";
import { inModule } from "./licenses";
import type { Item, Lists } from "./lists";

/** Harness does not delete a scope's last hub, so an empty one must not keep the scope for ever. */
async function hubsThatCount(api: ChaosApi): Promise<Entity[]> {
  const hubs = (await new Hubs(api).list()).filter(({ isDefault }) => !isDefault);
  const holdsTemplates = (hub: Entity): boolean => TEMPLATE_KINDS.some((kind) => hub[`${kind}TemplateCount`]);
  return hubs.length > 1 ? hubs : hubs.filter(holdsTemplates);
}

/** What a scope has in Chaos Engineering. */
export function chaosLists(client: HarnessClient, scope: Scope): Lists {
  const api = new ChaosApi(client, scope);
  const by = (key: string, list: () => Promise<Entity[]>) => async (): Promise<Item[]> => {
    // A fixture from before these lists has no answer to them.
    const found = await precaution(() => inModule(client, "CHAOS", list));
    return (found ?? []).map((one) => ({ identifier: String(one[key]) }));
  };
  return {
    "chaos hub": by("identity", () => hubsThatCount(api)),
    ...(scope.projectId && {
      "chaos infrastructure": by("identity", () => new Infrastructures(api).list()),
      "chaos experiment": by("name", () => new Experiments(api).list()),
      "ChaosGuard condition": by("name", () => restStore(api, CONDITIONS).list()),
      "ChaosGuard rule": by("name", () => restStore(api, RULES).list()),
    }),
  };
}
