import { boolean, object, omit, STABLE, string, type Objection, type Values, type ValuesOf } from "../../core";
import { httpUrl, notBlank } from "../fields";
import {
  FEDERATION,
  federation,
  federationIn,
  inScope,
  MANAGED_IDENTITY,
  manual,
  principal,
  PROVISIONED_DATA,
  SERVICE_PRINCIPAL,
} from "./azurePrincipal";
import { entry, type Amendment, type Draft } from "./document";
import { endpointLookup } from "./lookup";
import { datum, hidden, parameter, PARAMETERS, requiredOrFrom, SCHEME, together } from "./options";
import { serviceEndpoint } from "./serviceEndpoint";

const CLOUDS: Record<string, string | undefined> = {
  AzureCloud: "https://management.azure.com/",
  AzureChinaCloud: "https://management.chinacloudapi.cn/",
  AzureUSGovernment: "https://management.usgovcloudapi.net/",
  AzureGermanCloud: "https://management.microsoftazure.de",
  AzureStack: undefined,
};

const unusedByManagedIdentity = {
  unusedWhen: ({ serviceEndpointAuthenticationScheme: method }: Values) =>
    method === MANAGED_IDENTITY && "with a managed identity, which has the roles that Azure gives it",
};

const inputs = {
  /** The id of the Entra tenant. */
  azurermSpnTenantid: string({ ...parameter("tenantid"), ...requiredOrFrom("ARM_TENANT_ID") }),
  /** The id of the subscription to connect to. */
  azurermSubscriptionId: string({ wire: "data.subscriptionId", env: ["ARM_SUBSCRIPTION_ID"] }),
  /** The name of that subscription, which is required with its id. */
  azurermSubscriptionName: string({ wire: "data.subscriptionName", env: ["ARM_SUBSCRIPTION_NAME"] }),
  /** The id of the management group to connect to. It takes precedence over a subscription. */
  azurermManagementGroupId: string({ wire: "data.managementGroupId", env: ["ARM_MGMT_GROUP_ID"] }),
  /** The name of that management group. */
  azurermManagementGroupName: string({ wire: "data.managementGroupName", env: ["ARM_MGMT_GROUP_NAME"] }),
  /** Limits the service principal that Azure DevOps makes to this resource group. */
  resourceGroup: string({
    ...inScope("resourcegroups"),
    ...unusedByManagedIdentity,
    inBody: false,
    replaceOnChange: true,
  }),
  /** A service principal of your own. Without it, Azure DevOps makes one. */
  credentials: object(
    {
      /** Its application (client) id. */
      serviceprincipalid: string({ ...parameter("serviceprincipalid"), ...notBlank, required: true }),
      /** Its client secret. */
      serviceprincipalkey: string({ ...hidden, wire: `${PARAMETERS}serviceprincipalkey` }),
      /** Its certificate and private key, as PEM. */
      serviceprincipalcertificate: string({ ...hidden, wire: `${PARAMETERS}servicePrincipalCertificate` }),
    },
    { ...manual, ...unusedByManagedIdentity, atMostOne: [["serviceprincipalkey", "serviceprincipalcertificate"]] },
  ),
  /** The Azure cloud. */
  environment: string({
    ...datum("environment"),
    oneOf: Object.keys(CLOUDS),
    default: "AzureCloud",
    replaceOnChange: true,
  }),
  /** The way to sign in. */
  serviceEndpointAuthenticationScheme: string({
    wire: SCHEME,
    oneOf: [SERVICE_PRINCIPAL, FEDERATION, MANAGED_IDENTITY],
    default: SERVICE_PRINCIPAL,
    replaceOnChange: true,
  }),
  /** The URL of the Resource Manager, which `AzureStack` needs. Each other cloud has its own. */
  serverUrl: string({ ...httpUrl, ...STABLE, wire: "url", serverDefault: true, replaceOnChange: true }),
  /** How the endpoint is deployed. */
  features: object(
    {
      /** Whether to test the connection after a create and before an update, and fail if it does not work. */
      validate: boolean({ default: false }),
    },
    { local: "it asks for a test, and is no part of the endpoint" },
  ),
};

type Inputs = ValuesOf<typeof inputs>;

function checkTarget(given: Inputs): Objection {
  if (!given.azurermSubscriptionId && !given.azurermManagementGroupId) {
    return { path: "azurermSubscriptionId", reason: "or azurermManagementGroupId is required" };
  }
  // The API does not look the name up: https://github.com/microsoft/terraform-provider-azuredevops/issues/904
  if (!given.azurermManagementGroupId && !given.azurermSubscriptionName) {
    return { path: "azurermSubscriptionName", reason: "is required with azurermSubscriptionId" };
  }
  if (given.resourceGroup && (given.azurermManagementGroupId || given.credentials)) {
    return { path: "resourceGroup", reason: "cannot be set with a management group or credentials" };
  }
  const cloudUrl = CLOUDS[given.environment];
  if (!cloudUrl) return !given.serverUrl && { path: "serverUrl", reason: "is required for AzureStack" };
  const isOther = (given.serverUrl ?? cloudUrl) !== cloudUrl;
  return isOther && { path: "serverUrl", reason: `must be unset or ${cloudUrl} for ${given.environment}` };
}

const SECRETS = ["serviceprincipalkey", "serviceprincipalcertificate"] as const;

function checkCredentials({ credentials, serviceEndpointAuthenticationScheme: method }: Inputs): Objection {
  const secret = SECRETS.find((name) => credentials?.[name]);
  const reason = `has no effect with ${FEDERATION}, and is not sent`;
  return !!secret && method === FEDERATION && { path: `credentials.${secret}`, reason, isWarning: true };
}

function derive(given: Inputs, draft: Draft): Amendment {
  const { credentials, resourceGroup, serviceEndpointAuthenticationScheme: method } = given;
  const creationMode = method === MANAGED_IDENTITY ? undefined : (entry(draft.data, "creationMode") ?? "Automatic");
  const isAutomatic = creationMode === "Automatic";
  const hasAutomaticKey = isAutomatic && method === SERVICE_PRINCIPAL;
  return {
    url: draft.url ?? CLOUDS[given.environment],
    data: {
      creationMode,
      scopeLevel: given.azurermManagementGroupId ? "ManagementGroup" : "Subscription",
      ...(credentials && Object.fromEntries(PROVISIONED_DATA.map((name) => [name, undefined]))),
    },
    parameters: {
      // Azure DevOps fills in the principal that it makes. Unconfirmed: it keeps it when an update leaves it blank.
      // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/serviceendpoint/resource_serviceendpoint_azurerm.go#L347
      ...(isAutomatic && { serviceprincipalid: "" }),
      ...(hasAutomaticKey && { authenticationType: "spnKey", serviceprincipalkey: "" }),
      ...(credentials?.serviceprincipalkey && { authenticationType: "spnKey", servicePrincipalCertificate: undefined }),
      ...(credentials?.serviceprincipalcertificate && {
        authenticationType: "spnCertificate",
        serviceprincipalkey: undefined,
      }),
      // The server refuses a secret here: https://github.com/microsoft/terraform-provider-azuredevops/pull/818
      ...(method === FEDERATION && {
        authenticationType: undefined,
        serviceprincipalkey: undefined,
        servicePrincipalCertificate: undefined,
      }),
      ...(resourceGroup && { scope: `/subscriptions/${given.azurermSubscriptionId}/resourcegroups/${resourceGroup}` }),
    },
  };
}

/** A service connection to an Azure subscription or management group. */
export const azureRM = serviceEndpoint({
  type: "ServiceEndpointAzureRM",
  endpointType: "azurerm",
  scheme: SERVICE_PRINCIPAL,
  inputs,
  outputs: {
    /** The application (client) id of the service principal. */
    servicePrincipalId: {
      ...principal.servicePrincipalId,
      changesWith: ["credentials.serviceprincipalid", "azurermSpnTenantid"],
    },
    ...federationIn("azurermSpnTenantid"),
  },
  validate: [together("azurermManagementGroupId", "azurermManagementGroupName"), checkTarget, checkCredentials],
  derive,
  deriveInputs({ credentials, resourceGroup, serverUrl, ...derived }) {
    const isFederated = derived.serviceEndpointAuthenticationScheme === FEDERATION;
    return {
      ...derived,
      credentials: credentials && isFederated ? omit(credentials, ...SECRETS) : credentials,
      // Azure holds the roles of a principal of one's own, whatever scope the endpoint notes.
      resourceGroup: credentials ? undefined : resourceGroup,
      serverUrl: serverUrl === CLOUDS[derived.environment ?? "AzureCloud"] ? undefined : serverUrl,
    };
  },
  testsConnection: ({ features }) => features?.validate,
});

/** Looks up a service connection to Azure Resource Manager. */
export const getAzureRM = endpointLookup("getServiceEndpointAzureRM", {
  /** The id of the Entra tenant. */
  azurermSpnTenantid: string({ readFrom: `${PARAMETERS}tenantid` }),
  /** The id of the subscription. */
  azurermSubscriptionId: string({ readFrom: "data.subscriptionId" }),
  /** The name of the subscription. */
  azurermSubscriptionName: string({ readFrom: "data.subscriptionName" }),
  /** The id of the management group. */
  azurermManagementGroupId: string({ readFrom: "data.managementGroupId" }),
  /** The name of the management group. */
  azurermManagementGroupName: string({ readFrom: "data.managementGroupName" }),
  /** The resource group that it is limited to. */
  resourceGroup: string(inScope("resourcegroups")),
  /** The Azure cloud. */
  environment: string({ readFrom: "data.environment" }),
  /** The way that it signs in. */
  serviceEndpointAuthenticationScheme: string({ readFrom: SCHEME }),
  /** The URL of the Resource Manager. */
  serverUrl: string({ readFrom: "url" }),
  ...principal,
  ...federation,
});
