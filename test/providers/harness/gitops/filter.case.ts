import type { LifecycleCase } from "../../../../testing";
import { SHOP, needScopes } from "../support";
import { FILTER } from "./support";

export const filter: LifecycleCase = {
  resource: FILTER,
  async data(need) {
    await needScopes(need);
    const filterProperties = '{ "healthStatus": ["Degraded"], "syncStatus": ["Synced"] }';
    return {
      examples: [
        {
          ...SHOP,
          identifier: "ailing",
          name: "Unwell",
          type: "APPLICATION",
          filterProperties,
          filterVisibility: "OnlyCreator",
        },
      ],
      replaces: ["identifier", "orgId", "projectId", "type"],
      changes: { filterProperties: '{ "healthStatus": ["Missing"] }' },
      skip: { "change type": "there is only one" },
    };
  },
};
