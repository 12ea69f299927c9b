import type { LifecycleCase } from "../../../../testing";
import { ACCOUNT, ANOTHER_ACCOUNT } from "../access/support";
import { SHOP, needScopes } from "../support";
import { AGENT, CLUSTER, IN_SHOP, ON_AGENT, REPOSITORY, REPO_CRED, REPO_URL, needAgents } from "./support";

const ADDRESS = ["identifier", "orgId", "projectId", "agentId"];

const base64 = (text: string) => Buffer.from(text).toString("base64");

/** The same credentials under their second names, each with a version. */
const writeOnly = (credentials: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(credentials).flatMap(([name, value]) => [
      [`${name}Wo`, value],
      [`${name}WoVersion`, 1],
    ]),
  );

export const agent: LifecycleCase = {
  resource: AGENT,
  async data(need) {
    await needScopes(need);
    const metadatas = [{ namespace: "gitops", highAvailability: true, isNamespaced: true }];
    const labels = { name: "Argo", description: "Deploys the shop", tags: { team: "web" } };
    return {
      examples: [
        { ...ACCOUNT, ...SHOP, identifier: "argo", ...labels, type: "MANAGED_ARGO_PROVIDER", metadatas },
        {
          identifier: "flux",
          name: "Flux",
          type: "CONNECTED_ARGO_PROVIDER",
          operator: "FLAMINGO",
          metadatas: [{ existingInstallation: true }],
        },
      ],
      replaces: ["identifier", "orgId", "projectId", "operator", "metadatas.existingInstallation"],
      changes: { operator: (example) => ({ ...example, identifier: "other", operator: "ARGO" }) },
      skip: ANOTHER_ACCOUNT,
    };
  },
};

export const cluster: LifecycleCase = {
  resource: CLUSTER,
  async data(need) {
    await needAgents(need);
    const certificates = {
      caData: base64("authority"),
      certData: base64("certificate"),
      keyData: base64("private key"),
    };
    const secrets = { password: "cluster-password", bearerToken: "cluster-token" };
    const exec = {
      command: "sign-in",
      args: ["--quiet"],
      env: { REGION: "eu" },
      apiVersion: "v1beta1",
      installHint: "Get it",
    };
    const config = {
      clusterConnectionType: "SERVICE_ACCOUNT",
      username: "deployer",
      ...secrets,
      awsClusterName: "eks-prod",
      roleARN: "arn:aws:iam::111122223333:role/deploy",
      disableCompression: true,
      proxyUrl: "https://proxy.example.com",
      tlsClientConfigs: [{ insecure: true, serverName: "kube", ...certificates }],
      execProviderConfigs: [exec],
    };
    const server = "https://prod.example.com";
    const placing = { name: "Production", namespaces: ["shop"], clusterResources: true, shard: "1" };
    const clusters = [
      { server, ...placing, labels: { tier: "gold" }, annotations: { owner: "web" }, configs: [config] },
    ];
    const secretExpressions = { username: '<+secrets.getValue("account.user")>' };
    const second = { ...writeOnly(secrets), tlsClientConfigs: [writeOnly(certificates)] };
    const tls = "requests.clusters.configs.tlsClientConfigs";
    const otherCertificates = Object.keys(certificates).flatMap((name) => [`${tls}.${name}`, `${tls}.${name}Wo`]);
    return {
      examples: [
        { ...ACCOUNT, ...IN_SHOP, identifier: "prod", requests: [{ clusters, tags: ["team:web"], secretExpressions }] },
        {
          ...IN_SHOP,
          identifier: "prod",
          forceDelete: true,
          forceUpdate: true,
          requests: [
            { upsert: true, updatedFields: ["name"], clusters: [{ server, project: "shop", configs: [second] }] },
          ],
        },
      ],
      replaces: ADDRESS,
      changes: {
        ...Object.fromEntries(otherCertificates.map((path) => [path, base64("another")])),
        "requests.updatedFields": ["labels"],
      },
      skip: {
        ...ANOTHER_ACCOUNT,
        "leave the secrets of an import alone":
          "an update names the fields to write, so what else it sends does not count",
      },
    };
  },
};

const KEYS = {
  password: "git-password",
  sshPrivateKey: "ssh-key",
  tlsClientCertData: "tls-certificate",
  tlsClientCertKey: "tls-key",
  githubAppPrivateKey: "app-key",
};

const SIGN_IN = {
  ...KEYS,
  username: "deployer",
  githubAppId: "55443322",
  githubAppInstallationId: "99887766",
  githubAppEnterpriseBaseUrl: "https://github.example.com/api/v3",
  enableOci: true,
};

const GENERATOR = "a token generator is outside the mask, and no read would show that leaving it out had removed it";

export const repository: LifecycleCase = {
  resource: REPOSITORY,
  async data(need) {
    await needAgents(need);
    const flags = { insecure: true, insecureIgnoreHostKey: true, enableLfs: true, inheritedCreds: true };
    const repo = { repo: REPO_URL, connectionType: "HTTPS" };
    const account = { name: "fetcher", namespace: "pullers", audiences: ["registry"] };
    const secretRef = {
      awsAccessKeyId: "AKIAEXAMPLE",
      awsSecretAccessKey: "aws-secret",
      awsSessionToken: "aws-session",
    };
    const workloadIdentity = {
      clusterName: "gke",
      clusterLocation: "us-east1",
      clusterProjectId: "hosts",
      serviceAccountRef: account,
    };
    return {
      examples: [
        {
          ...ACCOUNT,
          ...IN_SHOP,
          identifier: "deploy",
          repos: [{ ...repo, ...SIGN_IN, ...flags, type_: "helm", name: "Charts", proxy: "https://proxy.example.com" }],
        },
        {
          ...IN_SHOP,
          identifier: "deploy",
          repos: [{ ...repo, ...writeOnly(KEYS), project: "shop" }],
          genType: "AWS_ECR",
          refreshInterval: "1h",
          ecrGen: { region: "eu-west-1", secretRef, jwtAuth: account },
          upsert: true,
          credsOnly: true,
          forceDelete: true,
          updateMasks: [{ paths: ["name"] }],
        },
        {
          ...ON_AGENT,
          identifier: "images",
          repos: [repo],
          genType: "GOOGLE_GCR",
          gcrGen: { projectId: "images-prod", accessKey: "gcp-key", workloadIdentity },
        },
      ],
      replaces: [...ADDRESS, "repos.repo"],
      changes: { "repos.type_": "git", genType: ({ ecrGen, ...example }) => ({ ...example, genType: "UNSET" }) },
      skip: {
        ...ANOTHER_ACCOUNT,
        "spare ecrGen.secretRef.awsSecretAccessKey": GENERATOR,
        "spare ecrGen.secretRef.awsSessionToken": GENERATOR,
        "spare gcrGen.accessKey": GENERATOR,
        "leave the secrets of an import alone":
          "no read shows a token generator, so one is sent just as it is declared",
      },
    };
  },
};

export const repoCred: LifecycleCase = {
  resource: REPO_CRED,
  async data(need) {
    await needAgents(need);
    const url = "https://github.com/acme";
    return {
      examples: [
        { ...ACCOUNT, ...IN_SHOP, identifier: "github", creds: [{ url, type: "helm", ...SIGN_IN }] },
        { ...ON_AGENT, identifier: "github", upsert: true, creds: [{ url, ...writeOnly(KEYS) }] },
      ],
      replaces: [...ADDRESS, "creds.url"],
      changes: { "creds.type": "git" },
      skip: {
        ...ANOTHER_ACCOUNT,
        "leave the secrets of an import alone": "the update is refused as a loss of data, which this check allows",
      },
    };
  },
};
