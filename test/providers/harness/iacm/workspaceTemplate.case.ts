import type { LifecycleCase } from "../../../../testing";
import { SHOP, needScopes } from "../support";
import { WORKSPACE_TEMPLATE, workspace } from "./support";

export const workspaceTemplate: LifecycleCase = {
  resource: WORKSPACE_TEMPLATE,
  async data(need) {
    await needScopes(need);
    for (const place of [{}, { identifier: "network2" }, { orgId: "acme2" }, { projectId: "shop2" }]) {
      await need("harness/platform:Workspace", { ...workspace(), ...place });
    }
    return {
      examples: [{ ...SHOP, workspaceId: "network", templateId: "standard", version: "v1" }],
      replaces: ["orgId", "projectId", "workspaceId", "templateId"],
    };
  },
};
