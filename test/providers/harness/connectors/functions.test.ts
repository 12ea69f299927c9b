import { expect } from "chai";
import { runLookup } from "../../../../providers/core/lifecycle/lookup";
import * as connectors from "../../../../providers/harness/connectors";
import * as secrets from "../../../../providers/harness/secrets";
import { casesIn } from "../../../../scripts/cases";
import { rejection } from "../../../support/rejection";
import { GITHUB_CONNECTOR, SECRET_TEXT, SHOP, inlineSecret, needSecrets, useShop } from "../support";
import type { EntityCase } from "./support";

/** The bridged package's names for blocks in a function's result, where that is not the name and an s. */
const PLURALS = {
  adfs: "adfs",
  azureInheritFromDelegateDetails: "azureInheritFromDelegateDetails",
  azureManualDetails: "azureManualDetails",
  credentials: "credentials",
  crossAccountAccess: "crossAccountAccesses",
  equalJitterBackoffStrategy: "equalJitterBackoffStrategies",
  fixedDelayBackoffStrategy: "fixedDelayBackoffStrategies",
  fullJitterBackoffStrategy: "fullJitterBackoffStrategies",
  kerberos: "kerberos",
  ssh: "sshes",
  tasManualDetails: "tasManualDetails",
  vertex: "vertices",
};
const NOT_SHOWN = ["forceDelete", "filePath", "contentHash"];
const SORTED = ["delegateSelectors"];

/** Expects a function's result to show these inputs, each block as a list of one. */
function expectShown(result, inputs, at: string) {
  for (const [name, value] of Object.entries(inputs)) {
    const place = `${at}.${name}`;
    if (value === undefined || NOT_SHOWN.includes(name)) continue;
    if (SORTED.includes(name)) expect(result[name], place).to.have.members(value as string[]);
    else if (typeof value !== "object" || name === "attributes" || typeof value[0] === "string") {
      const slashAdded = at.includes("AppDynamics") && name === "url";
      expect(result[name], place).to.deep.equal(slashAdded ? `${value}/` : value);
    } else {
      const items = Array.isArray(value) ? result[name] : result[PLURALS[name] ?? `${name}s`];
      expect(items, place).to.have.length([value].flat().length);
      [value].flat().forEach((item, index) => expectShown(items[index], item, place));
    }
  }
}

describe("Harness's functions for connectors and secrets", () => {
  const context = useShop();
  const functions = { ...connectors, ...secrets };
  const address = { identifier: "one", ...SHOP };
  const settings = () => ({
    endpoint: context.config["harness:endpoint"],
    accountId: "sandbox",
    platformApiKey: "sandbox-token",
    requestsPerMinute: 1e6,
  });
  const call = (name: string, args: object = {}) => runLookup(functions[name], settings(), { ...address, ...args });

  // Rancher's has a shape of its own, and the bridged package has none for the other two.
  const OTHERS = ["getConnectorRancher", "getConnectorAzureArtifacts", "getNewrelicConnector"];
  for (const { test } of [...casesIn("harness/connectors"), ...casesIn("harness/secrets")]) {
    const { resource, examples, prepare } = test as EntityCase;
    const name = `get${String(resource).split(":")[1]}`;
    if (!examples || OTHERS.includes(name)) continue;
    it(`${name} shows every input`, async () => {
      await prepare(context.need);
      for (const example of examples) {
        await context.stack.up(resource, "one", { ...address, name: "One", ...example });
        expectShown(await call(name), { id: "one", name: "One", ...example }, name);
      }
    });
  }

  it("gives an empty list for a block that is not in use", async () => {
    await context.need("harness/platform:AwsConnector", { ...address, irsa: { delegateSelectors: ["eu"] } });
    expect(await call("getAwsConnector")).to.deep.include({
      irsas: [{ delegateSelectors: ["eu"], region: "" }],
      manuals: [],
      inheritFromDelegates: [],
      crossAccountAccesses: [],
    });
  });

  it("fills the fields that the bridged functions have and leave empty", async () => {
    await needSecrets(context.need, "key");
    const ref = "account.key";
    const need = (type: string, identifier: string, inputs: object) =>
      context.need(`harness/platform:${type}`, { ...address, identifier, ...inputs });
    await need("AwsConnector", "aws", { manual: { accessKey: "AKIA", secretKeyRef: ref } });
    const credentials = { username: "bot", passwordRef: ref };
    await need("DockerConnector", "docker", { url: "https://quay.test", type: "Quay", credentials });
    const sshkeyReferenceCredential = { userName: "bot", key: ref, encryptedPassphrase: ref };
    await need("SecretSshkey", "one", { ssh: { credentialType: "KeyReference", sshkeyReferenceCredential } });
    const aws = await call("getAwsConnector", { identifier: "aws" });
    expect(aws).to.have.nested.property("manuals[0].accessKeyPlainText", "AKIA");
    const docker = await call("getDockerConnector", { identifier: "docker" });
    expect(docker).to.have.nested.property("credentials[0].executeOnDelegate", true);
    const ssh = await call("getSecretSshkey");
    expect(ssh).to.have.nested.property("sshes[0].sshkeyReferenceCredentials[0].encryptedAssphrase", ref);
  });

  it("getGcpProjects lists what the connector of that scope sees", async () => {
    const inheritFromDelegates = [{ delegateSelectors: ["eu"] }];
    await context.need("harness/platform:GcpConnector", { ...address, inheritFromDelegates });
    const list = (scope: object) => runLookup(connectors.getGcpProjects, settings(), { connectorId: "one", ...scope });
    const projects = [{ id: "sandbox-project", name: "Sandbox Project" }];
    expect(await list(SHOP)).to.deep.equal({ id: "one", connectorId: "one", ...SHOP, projects });
    expect((await rejection(list({}))).message).to.include("does not exist");
    expect((await rejection(list({ projectId: SHOP.projectId }))).message).to.include("orgId is required");
  });

  it("getArtifactoryConnector asks for an identifier", async () => {
    const byName = call("getArtifactoryConnector", { identifier: undefined, name: "One" });
    expect((await rejection(byName)).message).to.include("identifier is required");
  });

  it("getConnectorRancher has the URL beside the token", async () => {
    await needSecrets(context.need, "key");
    const inputs = { rancherUrl: "https://rancher.test", bearerToken: { bearerTokenRef: "account.key" } };
    await context.need("harness/platform:ConnectorRancher", { ...address, ...inputs });
    const bearerToken = { rancherUrl: "https://rancher.test", passwordRef: "account.key" };
    expect(await call("getConnectorRancher")).to.deep.include({ bearerToken });
    const other = call("getConnectorRancher", { bearerToken: { ...bearerToken, passwordRef: "other" } });
    expect((await rejection(other)).message).to.include("bearerToken is not what");
  });

  it("getGithubConnector gives each block as a list, and under no other name", async () => {
    await needSecrets(context.need, "key");
    const githubApp = { applicationId: "1", installationId: "2", privateKeyRef: "account.key" };
    await context.need(GITHUB_CONNECTOR, {
      ...address,
      url: "https://git.test/acme",
      connectionType: "Account",
      credentials: { http: { githubApp } },
      apiAuthentication: { tokenRef: "account.key" },
    });
    const githubApps = [{ ...githubApp, applicationIdRef: "", installationIdRef: "" }];
    const https = [{ githubApps, anonymouses: [], username: "", usernameRef: "", tokenRef: "" }];
    const result = await call("getGithubConnector");
    expect(result).to.deep.include({
      credentials: [{ https, sshes: [] }],
      apiAuthentications: [{ tokenRef: "account.key", githubApps: [] }],
    });
    expect(result).not.to.have.any.keys("apiAuthentication", "forceDelete");
  });

  it("getSecretText shows a reference's path, and no inline value", async () => {
    await context.need(SECRET_TEXT, { ...inlineSecret("one"), ...SHOP });
    await context.need(SECRET_TEXT, { ...inlineSecret("two"), ...SHOP, valueType: "Reference", value: "shop/db" });
    expect(await call("getSecretText")).to.include({ id: "one", valueType: "Inline", value: "" });
    expect(await call("getSecretText", { identifier: "two" })).to.include({ valueType: "Reference", value: "shop/db" });
  });

  it("fails for one that is missing, in another scope, or of another type", async () => {
    await context.need(SECRET_TEXT, inlineSecret("one"));
    expect((await rejection(call("getSecretText"))).message).to.include("nothing matches");
    const inAccount = call("getSecretFile", { orgId: undefined, projectId: undefined });
    expect((await rejection(inAccount)).message).to.include("is of type SecretText, not SecretFile");
  });
});
