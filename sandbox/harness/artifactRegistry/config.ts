// A registry's configuration. Go reads a request into the model of its type, and drops the other type's keys.
import { z } from "zod";
import { invalid } from "../core/errors";
import { unread, withDefault } from "../core/fields";

const plain = withDefault(z.string(), "");
const names = z.array(z.string()).nullish();
const authType = z.enum(["UserPassword", "AccessKeySecretKey", "Anonymous"]);
const seconds = z.number().int().min(0).max(604_800).optional();

const SOURCES_WITH_A_URL = ["Custom", "AwsEcr"];
const SOURCES_WITH_NONE = ["Dockerhub", "MavenCentral", "PyPi", "NpmJs", "NugetOrg", "Crates", "GoProxy"];

const virtual = z.strictObject({
  type: z.literal("VIRTUAL"),
  upstreamProxies: names,
  debianConfig: z
    .strictObject({
      remoteIndexedArchitectures: names,
      optionalIndexCompressionFormats: z.array(z.literal(".xz")).nullish(),
    })
    .optional(),
  authType: unread,
  url: unread,
});

const upstream = z.strictObject({
  type: z.literal("UPSTREAM"),
  source: z.string().min(1),
  url: plain,
  remoteUrlSuffix: z.string().optional(),
  firewallMode: z.enum(["ALLOW", "ENABLED", "QUARANTINE"]).optional(),
  metadataCacheTTL: seconds,
  negativeCacheTTL: seconds,
  authType,
  auth: z
    .strictObject({
      authType: unread,
      userName: plain,
      secretIdentifier: plain,
      secretSpacePath: plain,
      accessKey: plain,
      accessKeySecretIdentifier: plain,
      accessKeySecretSpacePath: plain,
      secretKeyIdentifier: plain,
      secretKeySpacePath: plain,
    })
    .nullish(),
});

export const config = z.discriminatedUnion("type", [virtual, upstream]);

export type Config = z.output<typeof config>;
type Upstream = z.output<typeof upstream>;

function credentialOf({ authType, auth }: Upstream): object | null {
  if (authType === "Anonymous") return null;
  const { userName, secretIdentifier, secretSpacePath, ...keys } = auth ?? {};
  if (authType === "UserPassword" && secretIdentifier) return { userName, secretIdentifier, secretSpacePath };
  if (authType === "AccessKeySecretKey" && auth?.secretKeyIdentifier) return keys;
  throw invalid("failed to create upstream proxy: the secret's identifier is missing");
}

/** What Harness keeps of a proxy's configuration. */
export function keptOf(given: Upstream, packageType: string, isUpdate: boolean): Config {
  if (!given.url && SOURCES_WITH_A_URL.includes(given.source)) throw invalid("URL is required for upstream repository");
  if (packageType !== "MAVEN" && (given.metadataCacheTTL ?? given.negativeCacheTTL) !== undefined) {
    throw invalid(`${packageType} registries have no resource cache`);
  }
  const url = isUpdate && SOURCES_WITH_NONE.includes(given.source) ? "" : given.url.replace(/\/$/, "");
  return { ...given, url, auth: credentialOf(given) as Upstream["auth"] };
}
