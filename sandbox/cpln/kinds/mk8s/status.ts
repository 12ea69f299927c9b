import type { JsonObject } from "../../../core/json";

/** The status of a running cluster. Its shape is the vendor's; its values are made up, with hosts that resolve nowhere. */
export function statusOf(alias: string, homeLocation: string, addOns: JsonObject): JsonObject {
  const urlOf = (service: string): string => `https://${service}-${alias}.mk8s.sandbox.invalid`;
  const trustPolicy = {
    Version: "2012-10-17",
    Statement: [{ Effect: "Allow", Action: "sts:AssumeRoleWithWebIdentity", Principal: { Federated: urlOf("oidc") } }],
  };
  const statuses = {
    dashboard: { url: urlOf("dashboard") },
    headlamp: { url: urlOf("headlamp") },
    awsWorkloadIdentity: {
      oidcProviderConfig: { providerUrl: urlOf("oidc"), audience: "sts.amazonaws.com" },
      trustPolicy,
    },
    metrics: { prometheusEndpoint: urlOf("metrics"), remoteWriteConfig: { url: `${urlOf("metrics")}/write` } },
    logs: { lokiAddress: urlOf("logs") },
    awsECR: { trustPolicy },
    awsEFS: { trustPolicy },
    awsELB: { trustPolicy },
  };
  return {
    serverUrl: urlOf("api"),
    oidcProviderUrl: urlOf("oidc"),
    homeLocation,
    addOns: Object.fromEntries(Object.entries(statuses).filter(([name]) => addOns[name])),
  };
}
