// The expected specs follow Harness's connector schema, and its Go SDK as its Terraform provider fills it in. They cover
// the types whose names or grouping differ from the program's, where two inputs could be swapped unnoticed.
import { expect } from "chai";
import { TestStack } from "../../../../testing";
import { rejection } from "../../../support/rejection";
import { serve } from "../../../support/server";
import { createWithWarning } from "../access/warnings";
import { needSecrets, useShop, writesOf } from "../support";

const [a, b, c] = ["account.a", "account.b", "account.c"];
const url = "https://host.test";
const eu = { delegateSelectors: ["eu"] };
const user = { username: "bot", passwordRef: a };
const is = (type: string, spec?: object) => (spec ? { type, spec } : { type });
const pool = { workloadPoolId: "pool", providerId: "harness", gcpProjectId: "12", serviceAccountEmail: "sa@acme.test" };
const role = { roleArn: "arn:role", externalId: "outer", duration: 900 };
const awsManager = { region: "eu-west-1", ...eu, default: false, executeOnDelegate: true };
const model = { model: "large", executeOnDelegate: true, ignoreTestConnection: false };
const vault = { vaultUrl: url, renewalIntervalMinutes: 0, secretEngineVersion: 2 };

const SPECS: [type: string, inputs: object, spec: object][] = [
  [
    "GitlabConnector",
    { url, connectionType: "Repo", credentials: { http: { ...user, tokenRef: "" } } },
    { url, type: "Repo", authentication: is("Http", is("UsernamePassword", user)), executeOnDelegate: false },
  ],
  [
    "GitConnector",
    { url, connectionType: "Repo", credentials: { http: user } },
    { url, connectionType: "Repo", ...is("Http", user), executeOnDelegate: false },
  ],
  [
    "DockerConnector",
    { url, type: "Quay" },
    { dockerRegistryUrl: url, providerType: "Quay", auth: is("Anonymous"), executeOnDelegate: true },
  ],
  [
    "AwsConnector",
    { irsa: { ...eu, region: "eu-west-1" }, crossAccountAccess: { roleArn: "arn:role", externalId: "outer" } },
    {
      credential: {
        type: "Irsa",
        region: "eu-west-1",
        crossAccountAccess: { crossAccountRoleArn: "arn:role", externalId: "outer" },
      },
      ...eu,
      executeOnDelegate: true,
    },
  ],
  [
    "GcpConnector",
    { oidcAuthentications: [{ ...pool, ...eu }], inheritFromDelegates: [] },
    { credential: is("OidcAuthentication", pool), ...eu, executeOnDelegate: false },
  ],
  [
    "KubernetesConnector",
    { inheritFromDelegate: eu, delegateSelectors: [] },
    { credential: is("InheritFromDelegate"), ...eu },
  ],
  [
    "KubernetesConnector",
    {
      openidConnect: {
        masterUrl: url,
        issuerUrl: "https://issuer.test",
        ...user,
        clientIdRef: b,
        secretRef: c,
        scopes: ["x", "y"],
      },
    },
    {
      credential: is("ManualConfig", {
        masterUrl: url,
        auth: is("OpenIdConnect", {
          oidcIssuerUrl: "https://issuer.test",
          oidcUsername: "bot",
          oidcPasswordRef: a,
          oidcClientIdRef: b,
          oidcSecretRef: c,
          oidcScopes: "x,y",
        }),
      }),
    },
  ],
  [
    "SpotConnector",
    { permanentToken: { spotAccountIdRef: a, apiTokenRef: b, ...eu } },
    { credential: is("PermanentTokenConfig", { spotAccountIdRef: a, apiTokenRef: b }), ...eu, executeOnDelegate: true },
  ],
  [
    "AwsKmsConnector",
    { region: "eu-west-1", ...eu, arnRef: a, credentials: { assumeRole: role } },
    {
      ...awsManager,
      kmsArn: a,
      credential: is("AssumeSTSRole", {
        roleArn: "arn:role",
        externalName: "outer",
        assumeStsRoleDuration: 900,
        ...eu,
      }),
    },
  ],
  [
    "AwsSecretManagerConnector",
    { region: "eu-west-1", ...eu, credentials: { manual: { accessKeyRef: a, secretKeyRef: b } } },
    { ...awsManager, usePutSecret: false, credential: is("ManualConfig", { accessKey: a, secretKey: b }) },
  ],
  [
    "ConnectorGcpKms",
    { gcpProjectId: "acme", region: "eu", keyRing: "ring", keyName: "key", oidcAuthentications: [{ ...pool, ...eu }] },
    {
      projectId: "acme",
      region: "eu",
      keyRing: "ring",
      keyName: "key",
      oidcDetails: pool,
      ...eu,
      default: false,
      executeOnDelegate: true,
    },
  ],
  [
    "GcpSecretManagerConnector",
    { credentialsRef: a },
    {
      credentialsRef: a,
      credential: is("ManualConfig", { secretKeyRef: a }),
      assumeCredentialsOnDelegate: false,
      default: false,
      executeOnDelegate: true,
    },
  ],
  [
    "ConnectorCustomSecretManager",
    {
      templateRef: "fetch",
      versionLabel: "v1",
      onDelegate: false,
      targetHost: "vm",
      sshSecretRef: a,
      workingDirectory: "/srv",
    },
    {
      template: { templateRef: "fetch", versionLabel: "v1" },
      onDelegate: false,
      host: "vm",
      connectorRef: a,
      workingDirectory: "/srv",
    },
  ],
  [
    "VaultConnector",
    { ...vault, useJwtAuth: true, vaultJwtAuthRole: "role", vaultJwtAuthPath: "path", isReadOnly: true },
    { ...vault, useJwtAuth: true, jwtAuthRole: "role", jwtAuthPath: "path", readOnly: true, executeOnDelegate: true },
  ],
  [
    "AwsCCConnector",
    {
      accountId: "1",
      crossAccountAccess: { roleArn: "arn:role", externalId: "outer" },
      reportName: "daily",
      s3Bucket: "bills",
      reportType: "CUR2.0",
      region: "us-east-1",
      s3Prefix: "cur",
      featuresEnableds: ["BILLING"],
    },
    {
      awsAccountId: "1",
      crossAccountAccess: { crossAccountRoleArn: "arn:role", externalId: "outer" },
      curAttributes: {
        reportName: "daily",
        s3BucketName: "bills",
        reportType: "CUR2.0",
        region: "us-east-1",
        s3Prefix: "cur",
      },
      featuresEnabled: ["BILLING"],
    },
  ],
  [
    "ElasticsearchConnector",
    { url, apiToken: { clientId: "id", clientSecretRef: a } },
    { url, authType: "ApiClientToken", apiKeyId: "id", apiKeyRef: a },
  ],
  ["ElasticsearchConnector", { url }, { url, authType: "None" }],
  [
    "SplunkConnector",
    { url, accountId: "1", hecToken: { hecTokenRef: a } },
    { splunkUrl: url, accountId: "1", type: "HEC Token", tokenRef: a },
  ],
  ["ConnectorJdbc", { url, credentials: user }, { url, auth: is("UsernamePassword", user) }],
  [
    "ConnectorAnthropicModel",
    { url, model: "large", auth: { authType: "BedrockApiKey", bedrockApiKey: { apiKeyRef: a, region: "us-east-1" } } },
    { url, ...model, authentication: is("BedrockApiKey", { apiKeyRef: a, region: "us-east-1" }) },
  ],
  [
    "ConnectorOpenaiModel",
    { url, model: "large", auth: { authType: "Token", token: { tokenRef: a } } },
    { baseUrl: url, ...model, authentication: is("Token", { tokenRef: a }) },
  ],
];

const REFUSALS: [type: string, inputs: object, message: string][] = [
  [
    "AwsCCConnector",
    {
      accountId: "1",
      crossAccountAccess: { roleArn: "arn:role", externalId: "outer" },
      featuresEnableds: ["VISIBILITY"],
      s3Prefix: "cur",
    },
    "reportName is required for a report",
  ],
  [
    "JiraConnector",
    { url, auth: { authType: "PersonalAccessToken", usernamePassword: user } },
    'auth.usernamePassword cannot be set when authType is "PersonalAccessToken"',
  ],
  [
    "JenkinsConnector",
    { jenkinsUrl: url, auth: { type: "UsernamePassword" } },
    'auth.jenkinsUserNamePassword is required when type is "UsernamePassword"',
  ],
  [
    "KubernetesConnector",
    { inheritFromDelegate: eu, ...eu },
    "delegateSelectors cannot be set beside inheritFromDelegate",
  ],
  ["VaultConnector", { ...vault, useVaultAgent: true, ...eu }, "sinkPath is required with useVaultAgent"],
  [
    "VaultConnector",
    { ...vault, useAwsIam: true, useK8sAuth: true },
    "useK8sAuth cannot be true together with useAwsIam",
  ],
  [
    "AwsKmsConnector",
    { region: "eu-west-1", arnRef: a, credentials: { inheritFromDelegate: true } },
    "delegateSelectors is required to use a delegate's role",
  ],
  [
    "BitbucketConnector",
    {
      url,
      connectionType: "Repo",
      credentials: { http: user },
      apiAuthentication: { email: "bot@acme.test", tokenRef: a },
    },
    'apiAuthentication needs one of username, usernameRef when authType is "UsernameToken"',
  ],
  [
    "ConnectorJdbc",
    { url, credentials: { ...user, usernamePassword: user } },
    "credentials.username cannot be set beside a block",
  ],
  [
    "ConnectorCustomSecretManager",
    { templateRef: "fetch", versionLabel: "v1", targetHost: "vm" },
    "targetHost cannot be set unless onDelegate is false",
  ],
];

/** What the bridged package takes and Harness has no use for. The last item is a part of the spec that is sent. */
const UNUSED: [type: string, inputs: object, warning: string, spec: object][] = [
  [
    "JiraConnector",
    { url, auth: { authType: "UsernamePassword", usernamePassword: user }, username: "other" },
    "username has no effect",
    { username: undefined, auth: is("UsernamePassword", user) },
  ],
  [
    "VaultConnector",
    { ...vault, authToken: a, accessType: "APP_ROLE" },
    "accessType has no effect",
    { accessType: undefined },
  ],
  [
    "VaultConnector",
    { ...vault, authToken: a, isDefault: true, default: false },
    "isDefault has no effect",
    { default: false },
  ],
  [
    "BitbucketConnector",
    {
      url,
      connectionType: "Repo",
      credentials: { http: user },
      apiAuthentication: { username: "bot", email: "bot@acme.test", tokenRef: a },
    },
    "apiAuthentication.email has no effect",
    { apiAccess: is("UsernameToken", { username: "bot", tokenRef: a }) },
  ],
];

describe("Harness connectors", () => {
  const context = useShop();
  beforeEach(() => needSecrets(context.need, "a", "b", "c"));
  const up = (type: string, inputs: object) =>
    context.stack.up(`harness/platform:${type}`, "one", { identifier: "one", ...inputs });

  for (const [type, inputs, warning, spec] of UNUSED) {
    it(`warn of a ${type} that ${warning}`, async () => {
      const given = { identifier: "one", ...inputs };
      const { connector } = await createWithWarning(context.stack, `harness/platform:${type}`, given, warning);
      for (const [key, value] of Object.entries(spec)) expect(connector.spec[key], key).to.deep.equal(value);
    });
  }

  /** Changes the connector as someone would in Harness. */
  async function edit(changes: object) {
    const base = `${context.config["harness:endpoint"]}/ng/api/connectors`;
    const headers = { "x-api-key": "sandbox-token" };
    const { connector } = (await (await fetch(`${base}/one?accountIdentifier=sandbox`, { headers })).json()).data;
    const body = JSON.stringify({ connector: { ...connector, spec: { ...connector.spec, ...changes } } });
    expect((await fetch(`${base}?accountIdentifier=sandbox`, { method: "PUT", headers, body })).status).to.equal(200);
    await context.stack.refresh("one");
  }

  for (const [type, inputs, spec] of SPECS) {
    it(`sends a ${type} with ${Object.keys(inputs).join(", ")} as Harness has it`, async () => {
      const [{ body }] = await writesOf(() => up(type, inputs));
      expect(body.connector.spec).to.deep.equal(spec);
    });
  }

  for (const [type, inputs, message] of REFUSALS) {
    it(`says at preview that in a ${type} ${message}`, async () => {
      const preview = context.stack.preview(`harness/platform:${type}`, "one", { identifier: "one", ...inputs });
      expect((await rejection(preview)).message).to.include(message);
    });
  }

  it("keeps a sign-in that it has no fields for until the program gives its own", async () => {
    await up("ArtifactoryConnector", { url });
    await edit({ auth: is("OidcAuthentication", { providerName: "harness" }), proxy: true });
    const [kept] = await writesOf(() => up("ArtifactoryConnector", { url, description: "Builds" }));
    expect(kept.body.connector.spec.auth.spec.providerName).to.equal("harness");
    const [own] = await writesOf(() => up("ArtifactoryConnector", { url, credentials: user }));
    expect(own.body.connector.spec).to.deep.include({ auth: is("UsernamePassword", user), proxy: true });
  });

  it("turns off a Vault sign-in that was chosen in Harness in place of the program's", async () => {
    const inputs = { ...vault, ...eu, useVaultAgent: true, sinkPath: "/run/token" };
    await up("VaultConnector", inputs);
    await edit({ useVaultAgent: false, useJwtAuth: true });
    expect((await up("VaultConnector", inputs)).outputs).to.include({ accessType: "VAULT_AGENT", useJwtAuth: false });
  });

  it("reads a sign-in that has no settings from a reply that leaves nulls out", async () => {
    const connector = { identifier: "one", name: "One", type: "Splunk", spec: { splunkUrl: url, type: "Anonymous" } };
    const server = await serve(() => [200, { status: "SUCCESS", data: { connector } }]);
    const stack = new TestStack({ ...context.config, "harness:endpoint": server.url });
    expect(await stack.get("harness/platform:SplunkConnector", "one")).to.deep.include({ noAuthentication: {} });
  });

  it("lets go of a Jira password when it moves to a token", async () => {
    await up("JiraConnector", { url, auth: { authType: "UsernamePassword", usernamePassword: user } });
    const auth = { authType: "PersonalAccessToken", personalAccessToken: { patRef: b } };
    const [{ body }] = await writesOf(() => up("JiraConnector", { url, auth }));
    expect(JSON.stringify(body)).not.to.include(a);
  });

  it("does not take a connector of another type for its own, or for one that is gone", async () => {
    await up("DockerConnector", { url, type: "Quay" });
    const { message } = await rejection(context.stack.get("harness/platform:NexusConnector", "one"));
    expect(message).to.include("is of type DockerRegistry, not Nexus");
  });
});
