import { notOnTheServers } from "./cases";

/** What each label means, strongest first. */
export const LABELS = {
  "real server": "It ran against [OpenStack's own API servers](../openstack.md#real-servers), with fake drivers",
  "vendor contract":
    "It ran against the sandbox, and its traffic was [checked against the vendor's spec](../../test/contract/README.md) " +
    "as far as the spec goes. For AWS, the check is against AWS's client and six published schemas",
  "independent client": "It ran against the sandbox, and the vendor's own client read the object from there",
  "sandbox only": "It ran against the sandbox, which was written from the vendor's specs and source",
  "API samples only": "The servers at hand lack it, so it ran against a mock that gives published sample replies",
};

/** Their writes go to routes that their vendor's spec lacks. */
const BEYOND_THE_CONTRACT = [
  "azuredevops:ProjectFeatures",
  ...["CatalogTemplate", "HelmRelease", "Mk8sKubeconfig", "ServiceAccountKey"].map((type) => `cpln:${type}`),
];

/** test/contract/harness holds each of these two lists to what its checks really cover. */
const IN_HARNESS_SPECS =
  /^(PlatformApiKey|platform\.(.*Connector.*|Secret.*|Organization|Project|Service|Environment|Infrastructure|Pipeline|Triggers|Usergroup|User|ServiceAccount|Token|Filters|Repo|Policy|PolicySet))$/;
const READ_BY_HARNESS_CLIENT = /^platform\.(EnvironmentGroup|Variables|ManualFreeze|FileStore(File|Folder))$/;

/** The strongest check that a resource, such as `platform.Project`, has passed. */
export function evidenceFor(vendor: string, type: string): string {
  if (vendor === "openstack") return openstackEvidence(type);
  if (vendor !== "harness")
    return BEYOND_THE_CONTRACT.includes(`${vendor}:${type}`) ? "sandbox only" : "vendor contract";
  if (IN_HARNESS_SPECS.test(type)) return "vendor contract";
  return READ_BY_HARNESS_CLIENT.test(type) ? "independent client" : "sandbox only";
}

export const functionEvidenceFor = (vendor: string, name: string): string =>
  vendor === "openstack" ? openstackEvidence(name) : "sandbox only";

function openstackEvidence(name: string): string {
  const absent = notOnTheServers();
  if (absent[name]) return `API samples only, as ${absent[name]}`;
  const gaps = Object.entries(absent)
    .filter(([key]) => key.startsWith(`${name}.`))
    .map(([key, reason]) => `\`${key.slice(name.length + 1)}\` (${reason})`);
  return gaps.length > 0 ? `real server, except for ${gaps.join(", ")}` : "real server";
}
