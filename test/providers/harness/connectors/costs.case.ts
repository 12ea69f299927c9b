import { entityCase, to } from "./support";

const featuresEnableds = ["VISIBILITY"];

const aws = {
  accountId: "123456789012",
  crossAccountAccess: { roleArn: "arn:aws:iam::1:role/costs", externalId: "outer" },
  featuresEnableds,
};

const report = { reportName: "daily", s3Bucket: "bills", reportType: "CUR2.0", region: "us-east-1", s3Prefix: "cur" };

export const awsCCConnector = entityCase("AwsCCConnector", [{ ...aws, ...report }, aws], {
  changes: { reportType: to({ reportType: "CUR1.0" }) },
});

const azureExport = (billingType: string) => ({
  billingType,
  reportName: "daily",
  subscriptionId: "storage-sub",
  storageAccountName: "bills",
  containerName: "exports",
  directoryName: "shop",
});

export const azureCloudCostConnector = entityCase("AzureCloudCostConnector", [
  {
    tenantId: "tenant",
    subscriptionId: "sub",
    billingExportSpec: azureExport("ACTUAL"),
    billingExportSpec2: azureExport("AMORTIZED"),
    featuresEnableds,
  },
]);

export const gcpCloudCostConnector = entityCase("GcpCloudCostConnector", [
  {
    gcpProjectId: "acme",
    serviceAccountEmail: "costs@acme.test",
    billingExportSpec: { dataSetId: "bills", tableId: "daily" },
    featuresEnableds,
  },
]);

export const kubernetesCloudCostConnector = entityCase(
  "KubernetesCloudCostConnector",
  [{ connectorRef: "account.cluster", featuresEnableds }],
  {
    async needs(need) {
      for (const identifier of ["cluster", "cluster2"]) {
        await need("harness/platform:KubernetesConnector", {
          identifier,
          inheritFromDelegate: { delegateSelectors: ["eu"] },
        });
      }
    },
  },
);
