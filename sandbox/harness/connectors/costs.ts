import { z } from "zod";
import { flag, required, text } from "../core/fields";
import { crossAccountAccess } from "./clouds";
import { optional } from "./parts";

const FEATURES = [
  "BILLING",
  "OPTIMIZATION",
  "VISIBILITY",
  "GOVERNANCE",
  "COMMITMENT_ORCHESTRATOR",
  "CLUSTER_ORCHESTRATOR",
];

const costs = { featuresEnabled: optional(z.array(z.enum(FEATURES))), ignoreTestConnection: flag };

export const awsCosts = z.strictObject({
  ...costs,
  awsAccountId: text,
  isAWSGovCloudAccount: flag,
  crossAccountAccess,
  curAttributes: optional(
    z.strictObject({
      reportName: z.string(),
      s3BucketName: z.string(),
      reportType: optional(z.enum(["CUR1.0", "CUR2.0", "FOCUSv1.3"])),
      region: text,
      s3Prefix: text,
    }),
  ),
});

const azureExport = optional(
  z.strictObject({
    billingType: optional(z.enum(["ACTUAL", "AMORTIZED"])),
    containerName: required,
    directoryName: required,
    reportName: required,
    storageAccountName: required,
    subscriptionId: required,
  }),
);

export const azureCosts = z.strictObject({
  ...costs,
  tenantId: required,
  subscriptionId: required,
  billingExportSpec: azureExport,
  billingExportSpec2: azureExport,
});

export const gcpCosts = z.strictObject({
  ...costs,
  projectId: required,
  serviceAccountEmail: required,
  billingExportSpec: optional(z.strictObject({ datasetId: required, tableId: required })),
});

export const kubernetesCosts = z.strictObject({ ...costs, connectorRef: required });
