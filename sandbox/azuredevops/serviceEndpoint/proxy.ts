import { z } from "zod";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { invalid } from "../kit/errors";
import { guid, model, nonBlank, optional, sameName, wholeNumber } from "../kit/schema";
import { endpoints } from "./endpoints";
import { checkSettings, mergeSettings, settingsShape, type Settings } from "./settings";

/** What every Key Vault holds, whatever its name. */
const SAMPLE_SECRETS = [
  { name: "sample-secret-1", attributes: { enabled: true } },
  { name: "sample-secret-2", attributes: { enabled: true } },
  { name: "sample-secret-3", attributes: { enabled: true } },
  { name: "sample-disabled", attributes: { enabled: false } },
  { name: "sample-expiring", contentType: "text/plain", attributes: { enabled: true, exp: Date.UTC(2100, 0) / 1000 } },
  { name: "sample-secret-4", attributes: { enabled: true } },
  { name: "sample-secret-5", attributes: { enabled: true } },
  // The names that Microsoft's documentation uses.
  { name: "key1", attributes: { enabled: true } },
  { name: "key2", attributes: { enabled: true } },
];

/** Smaller than Key Vault's, so that the samples take three pages. */
const PAGE_SIZE = 3;

const request = model({
  dataSourceDetails: z.discriminatedUnion("dataSourceName", [
    model({ dataSourceName: z.literal("AzureKeyVaultSecrets"), parameters: model({ KeyVaultName: nonBlank }) }),
    model({
      dataSourceName: z.literal("AzureKeyVaultSecretsWithSkipToken"),
      parameters: model({ KeyVaultName: nonBlank, SkipToken: wholeNumber }),
    }),
    model({ dataSourceName: z.literal("TestConnection") }),
  ]),
  serviceEndpointDetails: optional(model(settingsShape)),
  resultTransformationDetails: optional(model({})),
});

/** Nothing is contacted: credentials are good unless one of them begins with `invalid`. */
function testConnection(stored: Settings, sent: Settings = stored): object {
  checkSettings(sent, "body.serviceEndpointDetails");
  const { parameters } = mergeSettings(sent, stored).authorization;
  const refused = Object.keys(parameters).find((name) => parameters[name]?.startsWith("invalid"));
  return refused
    ? { statusCode: "badRequest", errorMessage: `The service refused the ${refused}.`, result: [] }
    : { statusCode: "ok", errorMessage: "", result: [] };
}

function execute(call: Call): object {
  const { org } = call;
  const project = call.project();
  const endpoint = endpoints.get(org, call.query({ endpointId: guid }).endpointId);
  endpoints.requireIn(org, endpoint, project.id);
  const { dataSourceDetails, serviceEndpointDetails } = call.body(request);
  if (dataSourceDetails.dataSourceName === "TestConnection") return testConnection(endpoint, serviceEndpointDetails);
  const { dataSourceName, parameters } = dataSourceDetails;
  if (!sameName(endpoint.type, "azurerm")) {
    throw invalid("query.endpointId", `${dataSourceName} needs an endpoint of type azurerm, not ${endpoint.type}`);
  }
  // What goes wrong behind the proxy is reported inside a 200. The status code for this case is unconfirmed.
  if (!/^[a-z][a-z0-9-]{1,22}[a-z0-9]$/i.test(parameters.KeyVaultName)) {
    return { statusCode: "badRequest", errorMessage: `${parameters.KeyVaultName} is no Key Vault name.`, result: [] };
  }
  const secretsUrl = `https://${parameters.KeyVaultName}.vault.invalid/secrets`;
  const start = "SkipToken" in parameters ? parameters.SkipToken : 0;
  const end = start + PAGE_SIZE;
  const value = SAMPLE_SECRETS.slice(start, end).map(({ name, ...rest }) => ({ id: `${secretsUrl}/${name}`, ...rest }));
  const nextLink = end < SAMPLE_SECRETS.length ? `${secretsUrl}?$skiptoken=${end}` : null;
  return { statusCode: "ok", errorMessage: "", result: [JSON.stringify({ value, nextLink })] };
}

export const endpointProxyArea: Area = {
  name: "serviceendpoint",
  locations: [
    {
      id: "cc63bb57-2a5f-4a7a-b79c-c142d308657e",
      resourceName: "endpointproxy",
      routeTemplate: "{project}/_apis/serviceendpoint/endpointproxy",
      item: { POST: execute },
    },
  ],
};
