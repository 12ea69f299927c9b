import type { LifecycleCase } from "../../../../testing";
import { SHOP, needScopes } from "../support";

const REGISTRY = "harness/platform:HarRegistry";

const at = (space: string) => ({ parentRef: space, spaceRef: space });
const proxy = (config: object) => [{ type: "UPSTREAM", source: "Custom", url: "https://packages.test", ...config }];

export const registry: LifecycleCase = {
  resource: REGISTRY,
  async data(need) {
    await needScopes(need);
    const configs = proxy({ authType: "Anonymous" });
    for (const identifier of ["mirror", "mirror2"]) {
      await need(REGISTRY, { ...at("sandbox"), identifier, packageType: "DEBIAN", configs });
    }
    const debianConfig = { remoteIndexedArchitectures: ["arm64"], optionalIndexCompressionFormats: [".xz"] };
    const password = { userName: "bot", secretIdentifier: "password", secretSpacePath: "sandbox" };
    const keys = { secretKeyIdentifier: "secret", secretKeySecretPath: "sandbox" };
    const proxyOf = (identifier: string, packageType: string, config: object) => ({
      ...at("sandbox"),
      identifier,
      packageType,
      configs: proxy(config),
    });
    return {
      examples: [
        {
          ...at("sandbox/acme/shop"),
          identifier: "packages",
          packageType: "DEBIAN",
          description: "What we build",
          isPublic: true,
          allowedPatterns: ["shop-*"],
          blockedPatterns: ["*-dev"],
          metadata: { team: "web" },
          configs: [{ type: "VIRTUAL", upstreamProxies: ["mirror"], debianConfig }],
        },
        proxyOf("wheels", "PYTHON", {
          remoteUrlSuffix: "index",
          firewallMode: "ENABLED",
          auths: [{ authType: "UserPassword", ...password }],
        }),
        proxyOf("images", "DOCKER", {
          auths: [{ authType: "AccessKeySecretKey", accessKey: "AKIAEXAMPLE", ...keys }],
        }),
        proxyOf("charts", "DOCKER", {
          auths: [
            { authType: "AccessKeySecretKey", accessKeyIdentifier: "id", accessKeySecretPath: "sandbox", ...keys },
          ],
        }),
        proxyOf("jars", "MAVEN", { authType: "Anonymous", metadataCacheTtl: 600, negativeCacheTtl: 60 }),
      ],
      replaces: ["identifier", "parentRef", "packageType", "configs.type"],
      changes: {
        packageType: (example) => ({ ...example, packageType: "NPM", configs: [{ type: "VIRTUAL" }] }),
        "configs.debianConfig.optionalIndexCompressionFormats": [],
        "configs.type": (example) => ({ ...example, configs }),
        "configs.source": (example) => ({
          ...example,
          configs: proxy({ source: "PyPi", url: undefined, authType: "Anonymous" }),
        }),
        "configs.auths.authType": (example) => ({ ...example, configs: proxy({ auths: [{ authType: "Anonymous" }] }) }),
        "configs.authType": (example) => ({
          ...example,
          configs: proxy({ authType: "UserPassword", auths: [{ authType: "UserPassword", ...password }] }),
        }),
      },
    };
  },
};

export const lifecycleRule: LifecycleCase = {
  resource: "harness/platform:HarLifecycleRule",
  async data(need) {
    await needScopes(need);
    const base = { accountId: "sandbox", action: "DELETE", applyTo: { mode: "ALL_IN_SCOPE" } };
    const versionNameAllowedPatterns = ["*-rc"];
    return {
      examples: [
        {
          ...base,
          ...SHOP,
          name: "Old images",
          description: "Keeps the registry small",
          packageType: "DOCKER",
          applyTo: { mode: "EXPLICIT", registries: ["images"] },
          criteria: { match: "ANY", rules: [{ type: "AGE_BASED", value: 30, unit: "DAYS" }] },
          filterConfig: {
            packageType: "DOCKER",
            packageNameAllowedPatterns: ["shop*"],
            tagNameAllowedPatterns: ["pr-*"],
          },
          schedule: { expression: "0 2 * * *", timezone: "UTC" },
        },
        {
          ...base,
          orgId: "acme",
          name: "Old jars",
          filterConfig: { packageType: "MAVEN", groupIdAllowedPatterns: ["test.*"], versionNameAllowedPatterns },
        },
        {
          ...base,
          name: "Old models",
          filterConfig: {
            packageType: "HUGGINGFACE",
            modelAllowedPatterns: ["tiny*"],
            datasetAllowedPatterns: ["raw*"],
          },
        },
      ],
      replaces: ["orgId", "projectId"],
      changes: {
        "applyTo.mode": (example) => ({ ...example, applyTo: base.applyTo }),
        "filterConfig.packageType": (example) => ({ ...example, filterConfig: { packageType: "NPM" } }),
      },
      skip: { "change accountId": "it must be the provider's", "drift accountId": "it must be the provider's" },
    };
  },
};
