import { boolean, integer, list, map, set, string } from "../../core";
import { block } from "../shared/block";
import { setByHarness } from "../shared/setByHarness";
import { APP_PROJECT } from "../shared/targets";
import { credential, credentialVersion, int64 } from "./fields";

const time = {
  /** Seconds since 1970. */
  seconds: string(),
  /** Nanoseconds more. */
  nanos: integer(),
};

const tlsClientConfig = {
  /** Whether to skip checking the server's certificate. */
  insecure: boolean(),
  /** The name to expect in that certificate, when it is not the server's. */
  serverName: string(),
  /** The certificate authority's PEM, in Base64. */
  caData: string(),
  /** In place of `caData`, and kept secret. */
  caDataWo: { ...credential("caData"), hidden: "always" as const },
  /** Change it to send `caDataWo` again. */
  caDataWoVersion: credentialVersion(),
  /** The client certificate's PEM, in Base64. */
  certData: credential(),
  /** In place of `certData`. */
  certDataWo: { ...credential("certData"), hidden: "always" as const },
  /** Change it to send `certDataWo` again. */
  certDataWoVersion: credentialVersion(),
  /** The client key's PEM, in Base64. */
  keyData: credential(),
  /** In place of `keyData`. */
  keyDataWo: { ...credential("keyData"), hidden: "always" as const },
  /** Change it to send `keyDataWo` again. */
  keyDataWoVersion: credentialVersion(),
};

const execProviderConfig = {
  /** The command to run. */
  command: string(),
  /** Its arguments. */
  args: list(string(), { writeOnly: true, resent: true }),
  /** Its environment variables. */
  env: map(string(), { writeOnly: true, resent: true }),
  /** The version of `ExecCredential` that it speaks. */
  apiVersion: string(),
  /** What to say when the command is missing. */
  installHint: string(),
};

const config = {
  /** How the agent signs in, such as `IN_CLUSTER`, `SERVICE_ACCOUNT` or `IRSA`. */
  clusterConnectionType: string(),
  /** The user, for basic authentication. */
  username: string(),
  /** That user's password. */
  password: credential(),
  /** In place of `password`. */
  passwordWo: { ...credential("password"), hidden: "always" as const },
  /** Change it to send `passwordWo` again. */
  passwordWoVersion: credentialVersion(),
  /** A service account's token. */
  bearerToken: credential(),
  /** In place of `bearerToken`. */
  bearerTokenWo: { ...credential("bearerToken"), hidden: "always" as const },
  /** Change it to send `bearerTokenWo` again. */
  bearerTokenWoVersion: credentialVersion(),
  /** For EKS: the cluster's name there. */
  awsClusterName: string(),
  /** For EKS: the IAM role to assume. */
  roleARN: string(),
  /** Whether to ask for replies without compression. */
  disableCompression: boolean(),
  /** The proxy to reach the cluster through. */
  proxyUrl: string(),
  /** Certificates. */
  tlsClientConfigs: block(tlsClientConfig, {
    wire: "tlsClientConfig",
    item: {
      atMostOne: [
        ["caData", "caDataWo"],
        ["certData", "certDataWo"],
        ["keyData", "keyDataWo"],
      ],
    },
  }),
  /** A command that gives credentials. */
  execProviderConfigs: block(execProviderConfig, { wire: "execProviderConfig" }),
};

const info = {
  /** The Kubernetes version. */
  serverVersion: string(),
  /** The API versions that it serves. */
  apiVersions: list(string()),
  /** How many applications deploy to it. */
  applicationsCount: string(),
  /** Whether the agent reaches it. */
  connectionStates: block(
    {
      /** Such as `Successful` or `Failed`. */
      status: string(),
      /** Why. */
      message: string(),
      /** When the agent last tried. */
      attemptedAts: block(time, { wire: "attemptedAt" }),
    },
    { wire: "connectionState" },
  ),
  /** What Argo CD has cached of it. */
  cacheInfos: block(
    {
      /** How many APIs. */
      apisCount: string(),
      /** How many resources. */
      resourcesCount: string(),
      /** When the cache was last filled, in seconds since 1970. */
      lastCacheSyncTime: string({ wire: "lastCacheSyncTime.seconds" }),
    },
    { wire: "cacheInfo" },
  ),
};

export const clusterFields = {
  /** The URL of its API server. An agent has one cluster for each. */
  server: string({ required: true, minLength: 1 }),
  /** Its name. Unset, that is its URL. */
  name: string({ serverDefault: true }),
  /** How to connect to it. */
  configs: block(config, {
    required: true,
    wire: "config",
    item: {
      atMostOne: [
        ["password", "passwordWo"],
        ["bearerToken", "bearerTokenWo"],
      ],
    },
  }),
  /** The only namespaces that the agent may use. */
  namespaces: set(string()),
  /** Whether it may use cluster-wide resources in spite of `namespaces`. */
  clusterResources: boolean({ grantsAccess: true }),
  /** The shard of the application controller that looks after it. */
  shard: int64(),
  /** Its Argo CD project. It needs `projectId`. */
  project: string({ serverDefault: true, references: APP_PROJECT }),
  /** Labels of its secret in Kubernetes. */
  labels: map(string()),
  /** Annotations of that secret. */
  annotations: map(string()),
  /** What Argo CD knows of it. */
  infos: block(info, { wire: "info", ...setByHarness }),
  /** When a refresh of its cache was last asked for. */
  refreshRequestedAts: block(time, { wire: "refreshRequestedAt", ...setByHarness }),
};
