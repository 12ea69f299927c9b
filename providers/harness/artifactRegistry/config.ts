// A registry's `configs`: whether it stores artifacts or fetches them from elsewhere, and how.
import { integer, isEmpty, list, object, string, type Objection, type Values, type ValuesOf } from "../../core";
import { block } from "../shared/block";

const AUTH_TYPES = ["UserPassword", "AccessKeySecretKey", "Anonymous"];
const WEEK_SECONDS = 604_800;

/** Harness knows where these are, and an update erases any URL. */
const KNOWN_SOURCES: unknown[] = ["Dockerhub", "MavenCentral", "PyPi", "NpmJs", "NugetOrg", "Crates", "GoProxy"];

const onlyFor = (
  key: string,
  value: string,
  others: readonly string[],
): { unusedWhen(parent: Values): string | false } => ({
  unusedWhen: (parent) => parent[key] !== value && others.includes(String(parent[key])) && `unless ${key} is ${value}`,
});

const withPassword = onlyFor("authType", "UserPassword", AUTH_TYPES);
const withKeys = onlyFor("authType", "AccessKeySecretKey", AUTH_TYPES);
const virtual = onlyFor("type", "VIRTUAL", ["UPSTREAM"]);
const upstream = onlyFor("type", "UPSTREAM", ["VIRTUAL"]);

const SECRET = { type: /^platform\.Secret/ };

const auth = {
  /** `UserPassword`, `AccessKeySecretKey` or `Anonymous`. */
  authType: string({ required: true, oneOf: AUTH_TYPES }),
  /** The user to sign in as. */
  userName: string(withPassword),
  /** The secret with that user's password, which must be in Harness's own secret manager. */
  secretIdentifier: string({ ...withPassword, references: SECRET }),
  /** That secret's scope, in the form of `parentRef`. */
  secretSpacePath: string(withPassword),
  /** The id of the access key. */
  accessKey: string({ ...withKeys, secret: true }),
  /** The secret with that id, in place of `accessKey`. */
  accessKeyIdentifier: string({ ...withKeys, wire: "accessKeySecretIdentifier", references: SECRET }),
  /** That secret's scope, in the form of `parentRef`. */
  accessKeySecretPath: string({ ...withKeys, wire: "accessKeySecretSpacePath" }),
  /** The secret with the secret key. */
  secretKeyIdentifier: string({ ...withKeys, references: SECRET }),
  /** That secret's scope, in the form of `parentRef`. */
  secretKeySecretPath: string({ ...withKeys, wire: "secretKeySpacePath" }),
};

const NEEDED_FOR: Record<string, (keyof typeof auth)[]> = {
  UserPassword: ["userName", "secretIdentifier"],
  AccessKeySecretKey: ["secretKeyIdentifier"],
};

function authIsWhole(given: ValuesOf<typeof auth>): Objection {
  const missing = NEEDED_FOR[given.authType]?.find((name) => !given[name]);
  return missing && { path: missing, reason: `is required when authType is ${given.authType}` };
}

const withoutSlashes = (text: unknown): string => String(text).split("/").filter(Boolean).join("/");
// https://github.com/harness/harness-go-sdk/blob/71b8d2b0602f17da196c33c14193c9b76024fbaf/harness/har/api/swagger.yaml#L5729
const cacheTime = { ...upstream, min: 0, max: WEEK_SECONDS, serverDefault: true };

export const configFields = {
  /** `VIRTUAL` stores artifacts, and `UPSTREAM` is a proxy for another registry. */
  type: string({ required: true, oneOf: ["VIRTUAL", "UPSTREAM"], replaceOnChange: true }),
  /** The registries to look in, in this order, for what a `VIRTUAL` one lacks. They are in its scope or above it. */
  upstreamProxies: list(string({ references: "platform.HarRegistry" }), virtual),
  /** How a `VIRTUAL` registry of `DEBIAN` packages builds its index. */
  debianConfig: object(
    {
      /** The architectures to index from its upstream proxies. Unset: amd64, i386 and arm64. */
      remoteIndexedArchitectures: list(string()),
      /** Further formats of the index files: `.xz`. */
      optionalIndexCompressionFormats: list(string({ oneOf: [".xz"] })),
    },
    virtual,
  ),
  /** What an `UPSTREAM` one fetches from, such as `Dockerhub`, `MavenCentral`, `AwsEcr` or `Custom`. */
  source: string(upstream),
  /** The source's URL, where Harness does not know it. */
  url: string({
    pattern: [/^(https?:\/\/|$)/, "start with http:// or https://"],
    cleared: "",
    normalize: (url) => withoutSlashes(url),
    unusedWhen: (config) =>
      upstream.unusedWhen(config) || (KNOWN_SOURCES.includes(config.source) && "for a source that Harness knows"),
  }),
  /** The path of the index under `url`, in place of `simple`, for a `Custom` source of `PYTHON` packages. */
  remoteUrlSuffix: string({ ...upstream, normalize: withoutSlashes, encode: withoutSlashes }),
  /** How to sign in to the source. It is `Anonymous` unless `auths` says otherwise. */
  authType: string({
    oneOf: AUTH_TYPES,
    serverDefault: true,
    unusedWhen(config) {
      const inAuths = (config.auths as Values[] | undefined)?.[0]?.authType;
      const differs = AUTH_TYPES.includes(String(inAuths)) && inAuths !== config.authType;
      return upstream.unusedWhen(config) || (differs && "beside the authType in auths");
    },
  }),
  /** The one credential for the source. */
  auths: block(auth, { ...upstream, wire: "auth", item: { validate: authIsWhole } }),
  /** What the dependency firewall does: `ALLOW` every artifact, scan them (`ENABLED`), or `QUARANTINE` those that fail. */
  firewallMode: string({ ...upstream, oneOf: ["ALLOW", "ENABLED", "QUARANTINE"], serverDefault: true }),
  /** For how many seconds a `MAVEN` proxy keeps the metadata that it found. */
  metadataCacheTtl: integer({ ...cacheTime, wire: "metadataCacheTTL" }),
  /** For how many seconds a `MAVEN` proxy remembers that something was not found. */
  negativeCacheTtl: integer({ ...cacheTime, wire: "negativeCacheTTL" }),
};

export type Config = ValuesOf<typeof configFields>;

/** What is wrong with a config, for a registry of this type of package. */
export function configFault(config: Config, packageType: string): Objection {
  const fault = (name: keyof Config, reason: string): Objection => ({ path: `configs[0].${name}`, reason });
  if (config.type === "VIRTUAL") {
    return config.debianConfig && packageType !== "DEBIAN" && fault("debianConfig", "is for DEBIAN packages only");
  }
  if (!config.source) return fault("source", "is required when type is UPSTREAM");
  if (isEmpty(config.auths) && config.authType !== "Anonymous") {
    return fault("auths", "is required unless authType is Anonymous");
  }
  if (!config.url && (packageType === "HELM" || ["Custom", "AwsEcr"].includes(config.source))) {
    return fault("url", "is required for this source");
  }
  if (config.remoteUrlSuffix && (packageType !== "PYTHON" || config.source !== "Custom")) {
    return fault("remoteUrlSuffix", "is for a Custom source of PYTHON packages only");
  }
  const time = (["metadataCacheTtl", "negativeCacheTtl"] as const).find((name) => config[name] !== undefined);
  return time && packageType !== "MAVEN" && fault(time, "is for MAVEN packages only");
}

/** The API has the type of authentication beside the credential, and no credential for `Anonymous`. */
export function configToSend(config: Values, given: Config | undefined): Values {
  if (config.type !== "UPSTREAM") return config;
  const authType = given?.auths?.[0]?.authType ?? config.authType;
  const credential = authType === "Anonymous" ? undefined : { ...(config.auth as Values), authType };
  // An update reads the URL without looking whether it is there.
  return { url: "", ...config, authType, auth: credential };
}

/** The way back. An anonymous proxy has `auths` only if the program says it in that way. */
export function configAsShown(config: Values | undefined, given: Config | undefined): Values | undefined {
  if (config?.type !== "UPSTREAM") return config;
  const { authType } = config;
  const anonymous = isEmpty(given?.auths) ? undefined : { authType };
  return { ...config, auth: authType === "Anonymous" ? anonymous : { ...(config.auth as Values), authType } };
}
