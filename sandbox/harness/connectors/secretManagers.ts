import { z } from "zod";
import { flag, required, text, unread, variant, withDefault } from "../core/fields";
import { azureEnvironment, gcpCredential } from "./clouds";
import { count, delegated, gcpOidc, nothing, optional, placeable, requiredWhen, retyped } from "./parts";

// The Go SDK sends `isDefault` and `isReadOnly`, the names of Harness's Java fields. Their JSON names lack the "is".
const manager = { ...placeable, ...retyped, default: flag, isDefault: unread };

const VAULT_SIGN_INS = {
  useVaultAgent: "VAULT_AGENT",
  useAwsIam: "AWS_IAM",
  useK8sAuth: "K8s_AUTH",
  useJwtAuth: "JWT",
};

const signInsOf = (spec: Record<string, unknown>): string[] =>
  Object.entries(VAULT_SIGN_INS).flatMap(([setting, type]) => (spec[setting] ? [type] : []));

const accessTypeOf = (spec: Record<string, unknown>): string =>
  signInsOf(spec)[0] ?? (spec.appRoleId ? "APP_ROLE" : "TOKEN");

/** The rules are those of Harness's server, from before it had JWT sign-in. */
export const vault = z
  .strictObject({
    ...manager,
    vaultUrl: z.url(),
    accessType: text,
    basePath: text,
    namespace: text,
    readOnly: flag,
    isReadOnly: unread,
    renewalIntervalMinutes: z.int().min(0),
    secretEngineManuallyConfigured: flag,
    secretEngineName: text,
    secretEngineVersion: z.int().min(1),
    authToken: text,
    appRoleId: text,
    appRolePath: text,
    secretId: text,
    renewAppRoleToken: flag,
    enableCache: optional(z.boolean()),
    useVaultAgent: flag,
    sinkPath: text,
    useAwsIam: flag,
    awsRegion: text,
    vaultAwsIamRole: text,
    xvaultAwsIamServerId: text,
    useK8sAuth: flag,
    vaultK8sAuthRole: text,
    serviceAccountTokenPath: text,
    k8sAuthEndpoint: text,
    useJwtAuth: flag,
    jwtAuthRole: text,
    jwtAuthPath: text,
    proxy: flag,
  })
  .refine((spec) => signInsOf(spec).length <= 1, "only one way to sign in can be used")
  .check(
    requiredWhen((spec) => accessTypeOf(spec) === "TOKEN", "authToken"),
    requiredWhen((spec) => accessTypeOf(spec) === "APP_ROLE", "secretId"),
    requiredWhen((spec) => spec.useVaultAgent, "sinkPath", "delegateSelectors"),
    requiredWhen((spec) => spec.useAwsIam, "vaultAwsIamRole", "awsRegion", "delegateSelectors"),
    requiredWhen((spec) => spec.useK8sAuth, "vaultK8sAuthRole", "serviceAccountTokenPath", "delegateSelectors"),
  )
  // Harness derives `accessType` from the other settings, whatever was sent for it.
  .transform((spec) => ({ ...spec, accessType: accessTypeOf(spec) }));

const role = { roleArn: required, assumeStsRoleDuration: count };
const onDelegates = { delegateSelectors: z.array(z.string()).min(1) };
const awsOidc = variant(
  "OidcAuthentication",
  z.strictObject({ iamRoleArn: text, oidcSessionTagKeys: optional(z.array(z.string())), delegateSelectors: unread }),
);

export const awsKms = z
  .strictObject({
    ...manager,
    region: required,
    kmsArn: text,
    kmsArnInPlainText: text,
    credential: z.discriminatedUnion("type", [
      variant("AssumeIAMRole", z.strictObject(onDelegates)),
      variant("AssumeSTSRole", z.strictObject({ ...role, ...onDelegates, externalName: text })),
      variant("ManualConfig", z.strictObject({ accessKey: required, secretKey: required, delegateSelectors: unread })),
      awsOidc,
    ]),
  })
  .refine(
    (spec) => !spec.kmsArn !== !spec.kmsArnInPlainText,
    "exactly one of kmsArn and kmsArnInPlainText is required",
  );

export const awsSecretManager = z.strictObject({
  ...manager,
  region: required,
  secretNamePrefix: text,
  usePutSecret: flag,
  forceDeleteWithoutRecovery: flag,
  recoveryWindowInDays: optional(z.int()),
  credential: z.discriminatedUnion("type", [
    variant("AssumeIAMRole", nothing),
    variant("AssumeSTSRole", z.strictObject({ ...role, externalId: text })),
    variant("ManualConfig", z.strictObject({ accessKey: text, accessKeyPlainText: text, secretKey: required })),
    awsOidc,
  ]),
});

// Unconfirmed: which settings each way to sign in needs. They are those of Harness's examples.
export const azureKeyVault = z
  .strictObject({
    ...delegated,
    default: flag,
    isDefault: unread,
    vaultName: required,
    subscription: required,
    azureEnvironmentType: withDefault(azureEnvironment, "AZURE"),
    tenantId: text,
    clientId: text,
    secretKey: text,
    useManagedIdentity: flag,
    azureManagedIdentityType: optional(z.enum(["SystemAssignedManagedIdentity", "UserAssignedManagedIdentity"])),
    managedClientId: text,
    enablePurge: flag,
    vaultConfiguredManually: flag,
  })
  .check(
    requiredWhen((spec) => !spec.useManagedIdentity, "tenantId", "clientId", "secretKey"),
    requiredWhen((spec) => spec.useManagedIdentity, "azureManagedIdentityType"),
  );

export const gcpKms = z
  .strictObject({
    ...manager,
    projectId: required,
    region: required,
    keyRing: required,
    keyName: required,
    credentials: text,
    oidcDetails: optional(gcpOidc),
  })
  .check(requiredWhen((spec) => !spec.oidcDetails, "credentials"));

export const gcpSecretManager = z.strictObject({
  ...manager,
  credentialsRef: text,
  assumeCredentialsOnDelegate: flag,
  credential: optional(gcpCredential),
});

const templateInput = z.strictObject({ name: text, type: required, value: z.string(), useAsDefault: flag });
const TARGET_MACHINE = ["host", "connectorRef", "workingDirectory"] as const;

export const customSecretManager = z
  .strictObject({
    ...delegated,
    default: flag,
    onDelegate: flag,
    host: text,
    connectorRef: text,
    workingDirectory: text,
    // Unconfirmed: what Harness chooses when there is none.
    timeout: optional(z.int()),
    template: z.strictObject({
      templateRef: required,
      versionLabel: z.string().regex(/^[0-9a-zA-Z][^\s/&]{0,63}$/),
      templateInputs: optional(z.record(z.string(), z.array(templateInput))),
    }),
  })
  .refine(
    (spec) => !spec.onDelegate || TARGET_MACHINE.every((field) => spec[field] === null),
    "a script that runs on the delegate cannot have a target machine",
  )
  .check(requiredWhen((spec) => !spec.onDelegate, ...TARGET_MACHINE));
