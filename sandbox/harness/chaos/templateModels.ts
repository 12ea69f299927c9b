// The requests for the four kinds of template, as the models of Harness's Go SDK have them.
import { z } from "zod";
import { anything, choice, described, filled, flags, integers, pairs, struct, structs } from "./model";
import { textLists, textMaps, texts, tolerations, volumeMounts } from "./model";

const variables = structs(
  {
    ...texts("description type category path tooltipId validator"),
    ...flags("required stringify"),
    ...anything("allowedValues default tags value"),
  },
  filled("name"),
);
const quantities = struct(textMaps("limits requests"));
const timeouts = struct(integers("delay timeout"));
const user = {
  ...integers("runAsUser runAsGroup"),
  ...flags("runAsNonRoot"),
  ...anything("seLinuxOptions seccompProfile"),
};

const pod = {
  ...texts("image imagePullPolicy"),
  ...textLists("command imagePullSecrets"),
  ...textMaps("annotations labels nodeSelector"),
  ...flags("hostIPC hostNetwork hostPID"),
  env: structs({ ...texts("name value"), ...anything("valueFrom") }),
  podSecurityContext: struct({
    ...user,
    ...integers("fsGroup"),
    ...anything("fsGroupChangePolicy supplementalGroups sysctls"),
  }),
  containerSecurityContext: struct({
    ...user,
    ...flags("privileged allowPrivilegeEscalation readOnlyRootFilesystem"),
    capabilities: struct(textLists("add drop")),
  }),
};

const projection = struct({ ...texts("name defaultMode"), ...flags("optional"), ...textMaps("items") });
const containerAction = struct({
  ...pod,
  ...texts("args namespace serviceAccountName"),
  ...anything("affinity"),
  resources: quantities,
  tolerations,
  volumeMounts,
  volumes: structs({
    ...texts("name"),
    type: choice("HostPath EmptyDir Secret PersistentVolumeClaim ConfigMap"),
    configMap: projection,
    secret: projection,
    emptyDir: struct(texts("medium sizeLimit")),
    hostPath: struct(texts("path type")),
    persistentVolumeClaim: struct({ ...texts("claimName"), ...flags("readOnly") }),
  }),
});

const step = {
  ...described,
  ...texts("infrastructureType"),
  ...flags("isDefault"),
  ...integers("revision"),
  variables,
};
const stepAddress = filled("identity name hubRef type");
const run = { ...texts("initialDelay interval timeout verbosity"), ...flags("stopOnFailure") };

export const actionTemplate = struct(
  {
    ...step,
    runProperties: struct({ ...run, ...anything("maxRetries") }),
    actionProperties: struct({
      delayAction: struct(texts("duration")),
      customScriptAction: struct({ ...texts("command"), ...textLists("args"), env: pairs }),
      containerAction,
    }),
  },
  stepAddress,
);

const comparator = struct(texts("type criteria value"));
const secret = struct(texts("identifier"));
const connected = texts("connectorID");
const period = anything("durationInMin");

const apmProbe = struct({
  ...texts("type"),
  comparator,
  prometheusProbeInputs: struct({
    ...connected,
    ...texts("query"),
    tlsConfig: struct({ caCrt: secret, clientCrt: secret, key: secret, ...anything("insecureSkipVerify") }),
  }),
  datadogApmProbeInputs: struct({
    ...connected,
    ...period,
    ...texts("query"),
    syntheticsTest: struct(texts("publicId testType")),
  }),
  dynatraceApmProbeInputs: struct({
    ...connected,
    ...period,
    metrics: struct(texts("entitySelector metricsSelector")),
  }),
  appDynamicsProbeInputs: struct({
    ...connected,
    appdMetrics: struct({ ...period, ...texts("applicationName metricsFullPath") }),
  }),
  newRelicProbeInputs: struct({ ...connected, newRelicMetric: struct(texts("query queryMetric")) }),
  splunkObservabilityProbeInputs: struct({
    ...connected,
    splunkObservabilityMetrics: struct({ ...period, ...texts("query") }),
  }),
  gcpCloudMonitoringProbeInputs: struct(texts("projectID query serviceAccountKey")),
});

export const probeTemplate = struct(
  {
    ...step,
    runProperties: struct({ ...run, ...texts("pollingInterval"), ...anything("attempt retry") }),
    probeProperties: struct({
      ...anything("containerProbe datadogProbe dynatraceProbe promProbe sloProbe"),
      apmProbe,
      cmdProbe: struct({ ...texts("command source"), comparator, env: pairs }),
      k8sProbe: struct(texts("fieldSelector group labelSelector namespace operation resource resourceNames version")),
      httpProbe: struct({
        ...texts("url"),
        auth: struct(texts("type credentials")),
        headers: structs(texts("key value")),
        tlsConfig: struct({ ...texts("caFile certFile keyFile"), ...flags("insecureSkipVerify") }),
        method: struct({
          get: struct(texts("criteria responseBody responseCode")),
          post: struct(texts("body bodyPath contentType criteria responseBody responseCode")),
        }),
      }),
    }),
  },
  stepAddress,
);

const manifest = { ...described, ...texts("apiVersion kind"), ...flags("isDefault") };
const mounts = structs({ ...texts("name mountPath"), ...integers("mountMode") });

export const faultTemplate = struct(
  {
    ...manifest,
    ...texts("type infraType permissionsRequired"),
    ...textLists("category infras keywords platforms"),
    links: structs(texts("name url")),
    variables,
    spec: struct({
      target: struct({
        application: struct(texts("application entrypoint")),
        kubernetes: structs(texts("kind labels names namespace")),
      }),
      chaos: struct({
        ...texts("faultName"),
        params: pairs,
        statusCheckTimeouts: timeouts,
        tls: struct(texts("caFile certFile clientCertFile keyFile")),
        auth: struct({
          aws: secret,
          azure: secret,
          gcp: secret,
          redis: struct(texts("password")),
          ssh: struct(texts("key password")),
          vmware: struct(texts("vCenterPassword vCenterServer vCenterUsername vmPassword")),
        }),
        kubernetes: struct({
          ...pod,
          ...textLists("args"),
          resourceRequirements: quantities,
          toleration: tolerations,
          configMapVolume: mounts,
          secretVolume: mounts,
          hostPathVolume: structs(texts("name hostPath mountPath type")),
        }),
      }),
    }),
  },
  filled("identity name revision"),
);

const use = {
  ...texts("identity name infraId"),
  ...flags("isEnterprise"),
  conditionsV2: struct({ ...texts("operator"), ...textLists("values") }),
  values: structs(anything("value"), filled("name")),
};
const names = structs({}, filled("name"));
const edge = struct({ actions: names, faults: names, probes: names });

export const experimentTemplate = struct(manifest, {
  ...filled("identity name revision"),
  spec: struct(
    {
      ...texts("infraId"),
      cleanupPolicy: choice("retain delete"),
      statusCheckTimeouts: timeouts,
      actions: structs({ ...use, ...integers("revision"), ...flags("continueOnCompletion") }),
      faults: structs({ ...use, ...texts("revision"), ...flags("authEnabled") }),
      probes: structs({
        ...use,
        ...texts("duration"),
        ...integers("revision weightage"),
        ...flags("enableDataCollection"),
      }),
      vertices: structs({ start: edge, end: edge }, filled("name")),
    },
    { infraType: z.enum(["Windows", "Linux", "CloudFoundry", "Container", "Kubernetes", "KubernetesV2"]) },
  ),
});
