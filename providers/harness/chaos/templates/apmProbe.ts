import { boolean, integer, object, string } from "../../../core";
import { CONNECTOR } from "../../shared/targets";
import { orExpression } from "./fields";

export const comparator = object({
  /** What the values are compared as: `int`, `float` or `string`. */
  type: string({ required: true }),
  /** The comparison, such as `<=` or `contains`. */
  criteria: string({ required: true }),
  /** The value to compare with. */
  value: string({ required: true }),
});

const connected = {
  /** The connector. Prefix `org.` or `account.` for a wider scope's. */
  connectorId: string({ required: true, wire: "connectorID", references: CONNECTOR }),
};

const period = {
  /** How many minutes it looks back. */
  durationInMin: integer(orExpression),
};

const queried = {
  /** The query. */
  query: string(),
};

const [BRIDGED_GCP, GCP] = ["GCPCloudMonitoring", "GcpCloudMonitoring"];

export const apmSettings = {
  /** The monitoring service that it asks. */
  apmType: string({
    required: true,
    wire: "type",
    oneOf: ["Prometheus", "AppDynamics", "SplunkObservability", "Dynatrace", "NewRelic", "Datadog", BRIDGED_GCP],
    encode: (type) => (type === BRIDGED_GCP ? GCP : type),
    decode: (type) => (type === GCP ? BRIDGED_GCP : type),
  }),
  /** What the answer must be. */
  comparator,
  /** For Prometheus. */
  prometheusInputs: object(
    {
      ...connected,
      /** The query, in PromQL. */
      query: string({ required: true }),
      /** How the server is checked, and the certificate that is shown to it. */
      tlsConfig: object({
        /** The secret that holds the certificate authority. */
        caCertSecret: string({ wire: "caCrt.identifier" }),
        /** The secret that holds the client's certificate. */
        clientCertSecret: string({ wire: "clientCrt.identifier" }),
        /** The secret that holds the client's key. */
        clientKeySecret: string({ wire: "key.identifier" }),
        /** Whether the server's certificate is taken unchecked. */
        insecureSkipVerify: boolean(orExpression),
      }),
    },
    { wire: "prometheusProbeInputs" },
  ),
  /** For Datadog. */
  datadogInputs: object(
    {
      ...connected,
      ...period,
      ...queried,
      /** A synthetic test to look at, in place of a query. */
      syntheticsTest: object({
        /** The test's id. */
        publicId: string({ required: true }),
        /** `api` or `browser`. */
        testType: string(),
      }),
    },
    { wire: "datadogApmProbeInputs" },
  ),
  /** For Dynatrace. */
  dynatraceInputs: object(
    {
      ...connected,
      ...period,
      /** What it measures. */
      metrics: object({
        /** The entities. */
        entitySelector: string(),
        /** Their metrics. */
        metricsSelector: string(),
      }),
    },
    { wire: "dynatraceApmProbeInputs" },
  ),
  /** For AppDynamics. */
  appDynamicsInputs: object(
    {
      ...connected,
      /** What it measures. */
      appdMetrics: object({
        ...period,
        /** The application. */
        applicationName: string(),
        /** The path of its metric. */
        metricsFullPath: string(),
      }),
    },
    { wire: "appDynamicsProbeInputs" },
  ),
  /** For New Relic. */
  newRelicInputs: object(
    {
      ...connected,
      /** What it measures. */
      newRelicMetric: object({
        ...queried,
        /** The metric to take from the query's result. */
        queryMetric: string(),
      }),
    },
    { wire: "newRelicProbeInputs" },
  ),
  /** For Splunk Observability. */
  splunkObservabilityInputs: object(
    {
      ...connected,
      /** What it measures. */
      splunkObservabilityMetrics: object({ ...period, ...queried }),
    },
    { wire: "splunkObservabilityProbeInputs" },
  ),
  /** For Google Cloud Monitoring. */
  gcpCloudMonitoringInputs: object(
    {
      /** The Google Cloud project. */
      projectId: string({ required: true, wire: "projectID" }),
      /** The query. */
      query: string({ required: true }),
      /** The key of a service account. */
      serviceAccountKey: string({ required: true, secret: true }),
    },
    { wire: "gcpCloudMonitoringProbeInputs" },
  ),
};
