export const AGENT = "harness/service:DiscoveryAgent";
export const SETTING = "harness/service:DiscoverySetting";

export const IN_SHOP = { orgIdentifier: "acme", projectIdentifier: "shop" };

export const agent = {
  ...IN_SHOP,
  name: "Cluster",
  environmentIdentifier: "live",
  infraIdentifier: "cluster",
  configs: [{ kubernetes: [{ namespace: "harness-sd" }] }],
};

export const imageRegistry = { server: "registry.example.com", account: "mirror", secrets: ["pull"] };
