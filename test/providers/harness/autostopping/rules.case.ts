import type { LifecycleCase } from "../../../../testing";
import { awsProxy, needRules, rdsRule, typeOf } from "./support";

const named = (name: string) => ({ name, cloudConnectorId: "aws" });

const health = { protocol: "http", port: 80, path: "/up", timeout: 30, statusCodeFrom: 200, statusCodeTo: 299 };
const route = { sourceProtocol: "https", targetProtocol: "http", sourcePort: 443, targetPort: 80, action: "forward" };
const routes = { routings: [{ ...route, path: "/shop" }], healths: [health] };
const forwardRules = [{ connectOn: 2233, port: 5432 }];
const customDomains = ["shop.acme.test"];

/** Each case sets the fields that all rules share, as each type must send them. */
function ruleCase(type: string, examples: (proxyId: string) => object[], more = {}): LifecycleCase {
  return {
    resource: typeOf(type),
    async data(need) {
      const [first, second] = await needRules(need);
      const [main, ...others] = examples((await need(typeOf("AwsProxy"), awsProxy("edge"))).id);
      const shared = { idleTimeMins: 10, dryRun: true, depends: [{ ruleId: first, delayInSec: 30 }] };
      return {
        examples: [{ ...shared, ...main }, ...others],
        replaces: [],
        changes: { "depends.ruleId": second, ...more },
      };
    },
  };
}

export const vm = ruleCase("RuleVm", (proxyId) => [
  {
    ...named("shop"),
    customDomains,
    useSpot: true,
    filter: { vmIds: ["i-1"], regions: ["us-east-1"], zones: ["us-east-1a"], tags: [{ key: "team", value: "web" }] },
    https: [{ proxyId, ...routes }],
    tcps: [{ proxyId, sshes: [{ connectOn: 2222, port: 222 }], rdps: [{ connectOn: 3390, port: 3300 }], forwardRules }],
  },
  {
    ...named("across"),
    filter: { vmIds: ["i-2"] },
    https: [{ proxyId, proxyCloudConnectorId: "network" }],
    tcps: [{ proxyId, proxyCloudConnectorId: "network", sshes: [{}] }],
  },
]);

export const ecs = ruleCase("RuleEcs", (proxyId) => [
  {
    ...named("cart"),
    customDomains,
    container: { cluster: "main", service: "cart", region: "us-east-1", taskCount: 3 },
    https: [{ proxyId }],
  },
]);

export const rds = ruleCase("RuleRds", (proxyId) => [{ ...rdsRule("users"), tcps: [{ proxyId, forwardRules }] }]);

export const scaleGroup = ruleCase("RuleScaleGroup", (proxyId) => [
  {
    ...named("workers"),
    customDomains,
    scaleGroup: {
      id: "asg-1",
      name: "workers",
      region: "europe-west1",
      zone: "b",
      desired: 2,
      min: 0,
      max: 4,
      onDemand: 1,
    },
    https: [{ proxyId, ...routes }],
  },
]);

const manifest = (port: number) => `kind: AutoStoppingRule\nspec:\n  service: { name: nginx, port: ${port} }\n`;

export const k8s = ruleCase(
  "RuleK8s",
  () => [{ ...named("nginx"), k8sConnectorId: "cluster", k8sNamespace: "default", ruleYaml: manifest(80) }],
  { ruleYaml: manifest(8080) },
);
