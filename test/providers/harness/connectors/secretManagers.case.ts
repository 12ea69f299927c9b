import { delegateSelectors, entityCase, ref, to } from "./support";

const roleArn = "arn:aws:iam::1:role/secrets";
const aws = { region: "eu-west-1", delegateSelectors };
const byOidc = { credentials: { oidcAuthentication: { iamRoleArn: roleArn, oidcSessionTagKeys: ["account_id"] } } };
const otherAwsSignIns = (base: object) => [
  { ...aws, ...base, credentials: { inheritFromDelegate: true } },
  { ...aws, ...base, credentials: { assumeRole: { roleArn, externalId: "outer", duration: 900 } } },
  { ...aws, ...base, ...byOidc },
];
const awsChanges = { changes: { "credentials.inheritFromDelegate": to(byOidc) } };
const byKeys = { credentials: { manual: { accessKeyRef: ref, secretKeyRef: ref } } };

export const awsKmsConnector = entityCase(
  "AwsKmsConnector",
  [
    { ...aws, ...byKeys, arnRef: ref, default: true, executeOnDelegate: false },
    ...otherAwsSignIns({ arnPlaintext: "arn:aws:kms:eu-west-1:1:key/k" }),
  ],
  awsChanges,
);

export const awsSecretManagerConnector = entityCase(
  "AwsSecretManagerConnector",
  [
    {
      ...aws,
      ...byKeys,
      secretNamePrefix: "harness/",
      usePutSecret: true,
      recoveryWindowInDays: 7,
      default: true,
      executeOnDelegate: false,
    },
    ...otherAwsSignIns({ forceDeleteWithoutRecovery: true }),
    { ...aws, credentials: { manual: { accessKeyPlainText: "AKIA1", secretKeyRef: ref } } },
  ],
  awsChanges,
);

const keyVault = { vaultName: "shop", subscription: "sub" };
const application = { tenantId: "tenant", clientId: "app", secretKey: ref };

export const azureKeyVaultConnector = entityCase(
  "AzureKeyVaultConnector",
  [
    {
      ...keyVault,
      ...application,
      azureEnvironmentType: "AZURE_US_GOVERNMENT",
      enablePurge: true,
      isDefault: true,
      delegateSelectors,
    },
    {
      ...keyVault,
      useManagedIdentity: true,
      azureManagedIdentityType: "UserAssignedManagedIdentity",
      managedClientId: "identity",
    },
  ],
  { changes: { useManagedIdentity: to({ ...application, useManagedIdentity: false }) } },
);

const key = { gcpProjectId: "acme", region: "europe", keyRing: "ring", keyName: "main" };
const pool = {
  workloadPoolId: "pool",
  providerId: "harness",
  gcpProjectId: "1234",
  serviceAccountEmail: "sa@acme.test",
};

export const connectorGcpKms = entityCase("ConnectorGcpKms", [
  { ...key, manual: { credentials: ref, delegateSelectors }, default: true, executeOnDelegate: false },
  { ...key, oidcAuthentications: [{ ...pool, delegateSelectors }] },
]);

export const gcpSecretManagerConnector = entityCase(
  "GcpSecretManagerConnector",
  [
    { credentialsRef: ref, delegateSelectors, isDefault: true, executeOnDelegate: false },
    { inheritFromDelegate: true },
    { oidcAuthentications: [pool] },
  ],
  { changes: { inheritFromDelegate: to({ inheritFromDelegate: undefined, credentialsRef: ref }) } },
);

const template = { templateRef: "account.fetch", versionLabel: "v1" };
const machine = { onDelegate: false, targetHost: "vault.test", sshSecretRef: ref, workingDirectory: "/srv" };
const environmentVariables = [{ name: "PATH_IN_STORE", type: "String", value: "shop/db", default: true }];

export const connectorCustomSecretManager = entityCase(
  "ConnectorCustomSecretManager",
  [
    {
      ...template,
      type: "CustomSecretManager",
      onDelegate: true,
      templateInputs: [{ environmentVariables }],
      timeout: 30,
      delegateSelectors,
    },
    { ...template, ...machine },
  ],
  {
    changes: { onDelegate: to(machine) },
    skip: { "change type": "it has one value", "drift type": "it has one value" },
  },
);

const vault = { vaultUrl: "https://vault.test", renewalIntervalMinutes: 10, secretEngineVersion: 2, authToken: ref };
const onDelegates = { ...vault, delegateSelectors };
const appRole = { appRoleId: "deployer", secretId: ref };

export const vaultConnector = entityCase(
  "VaultConnector",
  [
    {
      ...onDelegates,
      accessType: "TOKEN",
      namespace: "acme",
      basePath: "/harness",
      secretEngineManuallyConfigured: true,
      secretEngineName: "kv",
      readOnly: true,
      default: true,
      executeOnDelegate: false,
    },
    { ...vault, authToken: undefined, ...appRole, renewAppRoleToken: true, isReadOnly: true, isDefault: true },
    { ...onDelegates, useVaultAgent: true, sinkPath: "/run/token" },
    { ...onDelegates, useAwsIam: true, awsRegion: "eu-west-1", vaultAwsIamRole: "aws", xvaultAwsIamServerId: ref },
    {
      ...onDelegates,
      useK8sAuth: true,
      vaultK8sAuthRole: "pod",
      serviceAccountTokenPath: "/run/sa",
      k8sAuthEndpoint: "k8s",
    },
    { ...vault, useJwtAuth: true, vaultJwtAuthRole: "harness", vaultJwtAuthPath: "jwt" },
  ],
  {
    changes: { accessType: to({ ...appRole, accessType: "APP_ROLE" }) },
    skip: { "remove secretEngineVersion": "Harness refuses a connector without it" },
  },
);
