import { canonical, list, listOfOne, object, string } from "../../core";

/** Keys are sorted, as the bridged package has them, so that what is built from the text does not change. */
const jsonText = string({ decode: (value) => canonical(value) });

const site = object({
  /** Its URL. */
  url: string(),
});

const trust = {
  /** The trust policy for the IAM role, as JSON. */
  trustPolicy: jsonText,
};

const oidcProviderConfig = object({
  /** The issuer's URL. */
  providerUrl: string(),
  /** The audience of its tokens. */
  audience: string(),
});

const workloadIdentity = object({
  ...trust,
  /** The identity provider to add to IAM, as a list of one. */
  oidcProviderConfigs: list(oidcProviderConfig, { ...listOfOne, wire: "oidcProviderConfig" }),
});

const metrics = object({
  /** The URL at which to query them. */
  prometheusEndpoint: string(),
  /** Prometheus's settings for sending further metrics, as JSON. */
  remoteWriteConfig: jsonText,
});

const logs = object({
  /** The URL at which to query them. */
  lokiAddress: string(),
});

const addOns = object({
  /** The Kubernetes dashboard. */
  dashboards: list(site, { ...listOfOne, wire: "dashboard" }),
  /** Headlamp. */
  headlamps: list(site, { ...listOfOne, wire: "headlamp" }),
  /** What AWS needs to trust the cluster's pods. */
  awsWorkloadIdentities: list(workloadIdentity, { ...listOfOne, wire: "awsWorkloadIdentity" }),
  /** Where metrics go. */
  metrics: list(metrics, listOfOne),
  /** Where logs go. */
  logs: list(logs, listOfOne),
  /** What the role for ECR needs. */
  awsEcrs: list(object(trust), { ...listOfOne, wire: "awsECR" }),
  /** What the role for EFS needs. */
  awsEfs: list(object(trust), { ...listOfOne, wire: "awsEFS" }),
  /** What the role for load balancers needs. */
  awsElbs: list(object(trust), { ...listOfOne, wire: "awsELB" }),
});

export const status = object({
  /** The URL of its Kubernetes API. */
  serverUrl: string(),
  /** The issuer of its service accounts' tokens. */
  oidcProviderUrl: string(),
  /** The Control Plane location that hosts its Kubernetes control plane. */
  homeLocation: string(),
  /** What its add-ons report, as a list of one. Each is a list of one too, or empty while the add-on is off. */
  addOns: list(addOns, listOfOne),
});
