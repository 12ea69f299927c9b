import type { z } from "zod";
import { jdbc } from "./jdbc";
import type { Connector } from "./kind";
import * as artifacts from "./artifacts";
import * as clouds from "./clouds";
import * as costs from "./costs";
import * as models from "./models";
import * as monitoring from "./monitoring";
import * as repositories from "./repositories";
import * as managers from "./secretManagers";
import * as ticketing from "./ticketing";

export const CATEGORIES = [
  "CLOUD_PROVIDER",
  "SECRET_MANAGER",
  "CLOUD_COST",
  "ARTIFACTORY",
  "CODE_REPO",
  "MONITORING",
  "TICKETING",
  "DATABASE",
  "ML_OPS",
] as const;

export interface ConnectorType {
  category: (typeof CATEGORIES)[number];
  spec: z.ZodType<Record<string, unknown>>;
  /** The keys that name secrets, besides those that end in `Ref`. */
  secretKeys?: string[];
  /** The key that names another connector, though it ends in `Ref`. */
  connectorKey?: string;
}

/** By the wire's `type`. */
export const CONNECTOR_TYPES: Record<string, ConnectorType> = {
  Git: { category: "CODE_REPO", spec: repositories.git },
  Github: { category: "CODE_REPO", spec: repositories.github },
  Gitlab: { category: "CODE_REPO", spec: repositories.gitlab },
  Bitbucket: { category: "CODE_REPO", spec: repositories.bitbucket },
  AzureRepo: { category: "CODE_REPO", spec: repositories.azureRepo },
  DockerRegistry: { category: "ARTIFACTORY", spec: artifacts.dockerRegistry },
  HttpHelmRepo: { category: "ARTIFACTORY", spec: artifacts.helmRepo },
  OciHelmRepo: { category: "ARTIFACTORY", spec: artifacts.ociHelmRepo },
  Artifactory: { category: "ARTIFACTORY", spec: artifacts.artifactory },
  Nexus: { category: "ARTIFACTORY", spec: artifacts.nexus },
  Jenkins: { category: "ARTIFACTORY", spec: artifacts.jenkins },
  AzureArtifacts: { category: "ARTIFACTORY", spec: artifacts.azureArtifacts },
  K8sCluster: { category: "CLOUD_PROVIDER", spec: clouds.kubernetes },
  Aws: { category: "CLOUD_PROVIDER", spec: clouds.aws },
  Gcp: { category: "CLOUD_PROVIDER", spec: clouds.gcp },
  Azure: { category: "CLOUD_PROVIDER", spec: clouds.azure },
  TerraformCloud: { category: "CLOUD_PROVIDER", spec: clouds.terraformCloud, secretKeys: ["apiToken"] },
  Pdc: { category: "CLOUD_PROVIDER", spec: clouds.dataCenter },
  Rancher: { category: "CLOUD_PROVIDER", spec: clouds.rancher },
  Spot: { category: "CLOUD_PROVIDER", spec: clouds.spot },
  Tas: { category: "CLOUD_PROVIDER", spec: clouds.tanzu },
  Vault: {
    category: "SECRET_MANAGER",
    spec: managers.vault,
    secretKeys: ["authToken", "secretId", "xvaultAwsIamServerId"],
  },
  AwsKms: { category: "SECRET_MANAGER", spec: managers.awsKms, secretKeys: ["kmsArn", "accessKey", "secretKey"] },
  AwsSecretManager: {
    category: "SECRET_MANAGER",
    spec: managers.awsSecretManager,
    secretKeys: ["accessKey", "secretKey"],
  },
  AzureKeyVault: { category: "SECRET_MANAGER", spec: managers.azureKeyVault, secretKeys: ["secretKey"] },
  GcpKms: { category: "SECRET_MANAGER", spec: managers.gcpKms, secretKeys: ["credentials"] },
  GcpSecretManager: { category: "SECRET_MANAGER", spec: managers.gcpSecretManager },
  CustomSecretManager: { category: "SECRET_MANAGER", spec: managers.customSecretManager },
  CEAws: { category: "CLOUD_COST", spec: costs.awsCosts },
  CEAzure: { category: "CLOUD_COST", spec: costs.azureCosts },
  GcpCloudCost: { category: "CLOUD_COST", spec: costs.gcpCosts },
  CEK8sCluster: { category: "CLOUD_COST", spec: costs.kubernetesCosts, connectorKey: "connectorRef" },
  Jira: { category: "TICKETING", spec: ticketing.jira },
  ServiceNow: { category: "TICKETING", spec: ticketing.serviceNow },
  AppDynamics: { category: "MONITORING", spec: monitoring.appDynamics },
  CustomHealth: { category: "MONITORING", spec: monitoring.customHealth },
  Datadog: { category: "MONITORING", spec: monitoring.datadog },
  Dynatrace: { category: "MONITORING", spec: monitoring.dynatrace },
  ElasticSearch: { category: "MONITORING", spec: monitoring.elasticSearch },
  NewRelic: { category: "MONITORING", spec: monitoring.newRelic },
  PagerDuty: { category: "MONITORING", spec: monitoring.pagerDuty },
  Prometheus: { category: "MONITORING", spec: monitoring.prometheus },
  Splunk: { category: "MONITORING", spec: monitoring.splunk },
  SumoLogic: { category: "MONITORING", spec: monitoring.sumoLogic },
  JDBC: { category: "DATABASE", spec: jdbc },
  // Unconfirmed: the category of these two.
  Anthropic: { category: "ML_OPS", spec: models.anthropic, connectorKey: "connectorRef" },
  OpenAI: { category: "ML_OPS", spec: models.openAi },
};

export function categoryOf({ type }: Connector): ConnectorType["category"] | undefined {
  return CONNECTOR_TYPES[type]?.category;
}
