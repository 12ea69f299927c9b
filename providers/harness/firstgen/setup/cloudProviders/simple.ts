import { precaution } from "../../../../../operation";
import { boolean, object, set, string } from "../../../../core";
import { secretName, secretNameIn, secretReference } from "../document";
import { pathName } from "../folders";
import { cloudProvider, scopable, skipValidationField } from "./cloudProvider";

/** A FirstGen connection to an AWS account. */
export const firstGenAwsProvider = cloudProvider("AWS", {
  type: "cloudprovider.Aws",
  inputs: {
    ...pathName,
    /** The access key's id. */
    accessKeyId: string({ wire: "accessKey" }),
    /** The name of the secret that holds the access key's id. */
    accessKeyIdSecretName: secretName("accessKeySecretId"),
    /** The name of the secret that holds the secret access key. */
    secretAccessKeySecretName: secretName("secretKey"),
    /** A role to assume once signed in. */
    assumeCrossAccountRole: object(
      {
        /** The role's ARN. */
        roleArn: string({ required: true, wire: "crossAccountRoleArn" }),
        /** The external id that the role asks for. */
        externalId: string(),
      },
      { wire: "crossAccountAttributes", variant: { assumeCrossAccountRole: true } },
    ),
    /** The tag of the delegates whose own credentials are used. */
    delegateSelector: string({ wire: "tag" }),
    /** Signs in with the IAM role of the delegate's instance. */
    useEc2IamCredentials: boolean(),
    /** Signs in with the IAM role of the delegate's Kubernetes service account. */
    useIrsa: boolean({ wire: "useIRSA" }),
    ...scopable,
  },
  atMostOne: [
    ["accessKeyId", "accessKeyIdSecretName"],
    ["accessKeyIdSecretName", "usageScopes"],
    ["secretAccessKeySecretName", "usageScopes"],
  ],
  secretInputs: ["accessKeyIdSecretName", "secretAccessKeySecretName"],
  namesSecret: (file) => file.secretKey || file.accessKeySecretId,
  validate: ({ useEc2IamCredentials, useIrsa, delegateSelector }) =>
    (useEc2IamCredentials || useIrsa) &&
    !delegateSelector && { path: "delegateSelector", reason: "is required to use a delegate's credentials" },
});

/** A FirstGen connection to Azure, as a service principal. */
export const firstGenAzureProvider = cloudProvider("AZURE", {
  type: "cloudprovider.Azure",
  inputs: {
    ...pathName,
    /** The principal's client id. */
    clientId: string({ required: true }),
    /** The id of its tenant. */
    tenantId: string({ required: true }),
    /** The name of the secret that holds its key. */
    key: secretName("key", { required: true }),
    /** Which Azure cloud it is in. */
    environmentType: string({
      default: "AZURE",
      wire: "azureEnvironmentType",
      oneOf: ["AZURE", "AZURE_US_GOVERNMENT"],
    }),
  },
});

/** A FirstGen cloud provider for hosts of your own. */
export const firstGenDatacenterProvider = cloudProvider("PHYSICAL_DATA_CENTER", {
  type: "cloudprovider.Datacenter",
  inputs: { ...pathName, ...scopable },
});

/** A FirstGen connection to Google Cloud. */
export const firstGenGcpProvider = cloudProvider("GCP", {
  type: "cloudprovider.Gcp",
  inputs: {
    ...pathName,
    /** The id or the name of the file secret that holds a service account's key. */
    secretFileId: { ...secretName("serviceAccountKeyFileContent"), references: undefined },
    /** The tags of the delegates whose own credentials are used. */
    delegateSelectors: set(string(), { emptyIsUnset: true, variant: { useDelegateSelectors: true } }),
    ...skipValidationField,
    ...scopable,
  },
  atMostOne: [
    ["secretFileId", "delegateSelectors"],
    ["secretFileId", "usageScopes"],
  ],
  secretInputs: ["secretFileId"],
  namesSecret: (file) => file.serviceAccountKeyFileContent,
  // When the program gives the secret's id, Harness shows its name. If both are of one secret, that is no drift.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/service/impl/yaml/handler/setting/cloudprovider/GcpConfigYamlHandler.java#L33
  async afterRead(file, { client: { firstGen }, state, wanted }) {
    const id = (wanted ?? state).secretFileId;
    const shown = secretNameIn(String(file.serviceAccountKeyFileContent ?? ""));
    if (!shown || !id || id === shown) return file;
    const isSame = (await precaution(() => firstGen.encryptedFiles.byId(id)))?.name === shown;
    return isSame ? { ...file, serviceAccountKeyFileContent: secretReference(id) } : file;
  },
});

/** A FirstGen connection to Spot. */
export const firstGenSpotProvider = cloudProvider("SPOT_INST", {
  type: "cloudprovider.Spot",
  inputs: {
    ...pathName,
    /** The id of the Spot account. */
    accountId: string({ required: true, wire: "spotInstAccountId" }),
    /** The name of the secret that holds its API token. */
    tokenSecretName: secretName("spotInstToken", { required: true }),
  },
});

/** A FirstGen connection to Tanzu Application Service. */
export const firstGenTanzuProvider = cloudProvider("PCF", {
  type: "cloudprovider.Tanzu",
  inputs: {
    ...pathName,
    /** The URL of its API. */
    endpoint: string({ required: true, wire: "endpointUrl" }),
    /** The user to sign in as. */
    username: string(),
    /** The name of the secret that holds the user's name. */
    usernameSecretName: secretName("usernameSecretId"),
    /** The name of the secret that holds the password. */
    passwordSecretName: secretName("password", { required: true }),
    ...skipValidationField,
  },
  atMostOne: [["username", "usernameSecretName"]],
});
