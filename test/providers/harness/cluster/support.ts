export const ORCHESTRATOR = "harness/cluster:Orchestrator";
export const CONFIG = "harness/cluster:OrchestratorConfig";

export const cluster = (name: string) => ({ name, clusterEndpoint: `https://${name}.acme.test`, k8sConnectorId: name });

/** Every setting, with values that the documentation of Harness's Terraform provider gives. */
export const settings = {
  distribution: { baseOndemandCapacity: 2, ondemandReplicaPercentage: 40, selector: "ALL", strategy: "CostOptimized" },
  binpacking: {
    podEviction: { threshold: { cpu: 60, memory: 80 } },
    disruption: {
      criteria: "WhenEmpty",
      delay: "10m",
      budgets: [
        { reasons: ["Drifted", "Empty"], nodes: "1", schedule: { frequency: "@monthly", duration: "10m" } },
        { nodes: "20" },
      ],
    },
  },
  nodePreferences: { ttl: "Never", reverseFallbackInterval: "6h" },
  commitmentIntegration: { enabled: true, masterAccountId: "123456789012" },
  replacementSchedule: {
    windowType: "Custom",
    appliesTo: { consolidation: true, harnessPodEviction: true, reverseFallback: true },
    windowDetails: {
      days: ["SUN", "WED", "SAT"],
      timeZone: "Asia/Calcutta",
      allDay: true,
      startTime: "10:30",
      endTime: "11:30",
    },
  },
};
