import type { Need } from "../../../../testing";

export const typeOf = (name: string) => `harness/autostopping:${name}` as const;

const featuresEnableds = ["OPTIMIZATION"];

const CONNECTORS = {
  aws: [
    "AwsCCConnector",
    { accountId: "123456789012", crossAccountAccess: { roleArn: "arn:aws:iam::1:role/costs", externalId: "outer" } },
  ],
  azure: ["AzureCloudCostConnector", { tenantId: "tenant", subscriptionId: "sub" }],
  gcp: ["GcpCloudCostConnector", { gcpProjectId: "acme", serviceAccountEmail: "costs@acme.test" }],
} as const;

/** The account's cost connector to a cloud, whose identifier is the cloud's name. */
export function needConnector(need: Need, cloud: keyof typeof CONNECTORS) {
  const [type, inputs] = CONNECTORS[cloud];
  return need(`harness/platform:${type}`, { identifier: cloud, featuresEnableds, ...inputs });
}

export const onAws = {
  cloudConnectorId: "aws",
  region: "us-east-1",
  vpc: "vpc-1",
  deleteCloudResourcesOnDestroy: true,
};

export const awsProxy = (name: string) => ({ ...onAws, name, machineType: "t2.medium", apiKey: "pat.proxy-key" });

export const rdsRule = (name: string) => ({
  name,
  cloudConnectorId: "aws",
  database: { id: name, region: "us-east-1" },
});

/** The ids of two rules. They are the account's first, so their numbers are known where a case is only drafted. */
export async function needRules(need: Need) {
  for (const name of ["orders", "stock"]) await need(typeOf("RuleRds"), rdsRule(name));
  return [1, 2];
}
