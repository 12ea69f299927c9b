import type { LifecycleCase } from "../../../../testing";

const FOLDER = "harness/platform:DashboardFolder";

export const dashboardFolder: LifecycleCase = { resource: FOLDER, data: { examples: [{ name: "Web" }], replaces: [] } };

export const dashboardFolders: LifecycleCase = {
  resource: "harness/platform:DashboardFolders",
  data: { examples: [{ name: "Stock" }], replaces: [] },
};

export const dashboards: LifecycleCase = {
  resource: "harness/platform:Dashboards",
  async data(need) {
    const { id } = await need(FOLDER, { name: "Releases" });
    return {
      examples: [
        { dashboardId: "1", resourceIdentifier: id, name: "Our deployments", description: "By week" },
        { dashboardId: "1", resourceIdentifier: "shared", title: "Our builds" },
      ],
      replaces: ["dashboardId"],
      changes: { dashboardId: "2", resourceIdentifier: "shared" },
    };
  },
};
