/** A bridged package that the plugin stands in for. */
export interface BridgedPackage {
  /** The SDK release that the schema is held against. The CLI warns of a plugin that is older than the program's SDK. */
  version: string;
  /** What generated code imports. */
  npm: string;
  python: string;
  go: string;
  dotnet: { rootNamespace?: string; namespaces?: Record<string, string> };
  pluginDownloadURL?: string;
  /** The settings, types and inputs that are ours alone, and have no way back. `npm run sdks` keeps the list true. */
  additions: readonly string[];
}

export const BRIDGED_PACKAGES: Readonly<Record<string, BridgedPackage>> = {
  azuredevops: {
    version: "3.16.2",
    npm: "@pulumi/azuredevops",
    python: "pulumi_azuredevops",
    go: "github.com/pulumi/pulumi-azuredevops/sdk/v3/go/azuredevops",
    additions: ["provider movedFrom"],
    dotnet: { namespaces: { azuredevops: "AzureDevOps" } },
  },
  harness: {
    version: "0.17.4",
    npm: "@pulumi/harness",
    python: "pulumi_harness",
    go: "github.com/pulumi/pulumi-harness/sdk/go/harness",
    additions: [
      "provider movedFrom",
      "provider requestsPerMinute",
      "harness:platform/repoRuleBranch:RepoRuleBranch bypasses.userGroupIds",
      "harness:platform/secretFile:SecretFile contentHash",
    ],
    dotnet: {},
  },
  cpln: {
    version: "0.0.92",
    npm: "@pulumiverse/cpln",
    python: "pulumiverse_cpln",
    go: "github.com/pulumiverse/pulumi-cpln/sdk/go/cpln",
    additions: [
      "provider movedFrom",
      "provider tokenEndpoint",
      "provider marketplaceEndpoint",
      "cpln:index/helmRelease:HelmRelease contentHash",
      "cpln:index/workload:Workload waitUntilReady",
    ],
    dotnet: { rootNamespace: "Pulumiverse" },
    pluginDownloadURL: "github://api.github.com/pulumiverse",
  },
  openstack: {
    version: "5.5.3",
    npm: "@pulumi/openstack",
    python: "pulumi_openstack",
    go: "github.com/pulumi/pulumi-openstack/sdk/v5/go/openstack",
    additions: ["provider movedFrom", "openstack:images/image:Image contentHash"],
    dotnet: {
      namespaces: {
        openstack: "OpenStack",
        bgpvpn: "BGPVPN",
        blockstorage: "BlockStorage",
        containerinfra: "ContainerInfra",
        keymanager: "KeyManager",
        loadbalancer: "LoadBalancer",
        objectstorage: "ObjectStorage",
        sharedfilesystem: "SharedFileSystem",
        vpnaas: "VPNaaS",
      },
    },
  },
};

export const PLUGIN_VENDORS = Object.keys(BRIDGED_PACKAGES);
