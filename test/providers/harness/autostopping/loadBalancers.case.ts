import type { LifecycleCase } from "../../../../testing";
import { awsProxy, needConnector, onAws, typeOf } from "./support";

const apiKey = "pat.proxy-key";
const securityGroups = ["sg-1", "sg-2"];
const certificateId = "wildcard";
const machine = {
  securityGroups,
  allocateStaticIp: true,
  certificates: { certSecretId: "harness/cert", keySecretId: "harness/key" },
};
const onAzure = { ...onAws, cloudConnectorId: "azure", region: "eastus", resourceGroup: "shop" };

function balancerCase(type: string, examples: Record<string, unknown>[], places: string[]): LifecycleCase {
  return {
    resource: typeOf(type),
    async data(need) {
      await needConnector(need, examples[0].cloudConnectorId as "aws");
      return {
        examples,
        replaces: ["region", "vpc", ...places],
        skip: { "spare apiKey": "an update replaces the whole, so it has the key" },
      };
    },
  };
}

export const alb = balancerCase(
  "AwsAlb",
  [
    { ...onAws, name: "new", apiKey, securityGroups, certificateId },
    { ...onAws, name: "existing", apiKey, albArn: "arn:shop", deleteCloudResourcesOnDestroy: false },
  ],
  ["albArn"],
);

export const proxyOnAws = balancerCase("AwsProxy", [{ ...awsProxy("gate"), ...machine, keypair: "ops" }], []);

const gateway = { ...onAzure, azureFuncRegion: "westus" };

export const azureGateway = balancerCase(
  "AzureGateway",
  [
    { ...gateway, name: "new", apiKey, subnetId: "front", frontendIp: "ip-1", skuSize: "sku2" },
    {
      ...gateway,
      name: "existing",
      apiKey,
      appGatewayId: "/gateways/shop",
      certificateId,
      deleteCloudResourcesOnDestroy: false,
    },
  ],
  ["resourceGroup", "subnetId", "appGatewayId"],
);

export const proxyOnAzure = balancerCase(
  "AzureProxy",
  [{ ...awsProxy("gate"), ...onAzure, ...machine, subnetId: "front", keypair: "ops", certificateId }],
  ["resourceGroup", "subnetId"],
);

export const proxyOnGcp = balancerCase(
  "GcpProxy",
  [{ ...awsProxy("gate"), ...machine, cloudConnectorId: "gcp", zone: "europe-west1-b", subnetId: "front" }],
  ["zone", "subnetId"],
);
