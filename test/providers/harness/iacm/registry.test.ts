// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { readFileSync } from "node:fs";
import { expect } from "chai";
import { runLookup } from "../../../../providers/core/lifecycle/lookup";
import * as iacm from "../../../../providers/harness/iacm";
import { TestStack } from "../../../../testing";
import { rejection } from "../../../support/rejection";
import { serve } from "../../../support/server";
import { ED25519 } from "../gitops/keys";
import { useShop, writesOf } from "../support";
import { A_FILE, ANOTHER_FILE, FILE, MODULE, MODULE_TESTING, PROVIDER, PUBLISH, SIGNING_KEY, VERSION } from "./support";
import { infraModule, testing, version } from "./support";

const ARCHIVE = "terraform-provider-billing_1.0.0_linux_amd64.zip";
const key = { keyId: ED25519.keyId, keyName: "Releases", asciiArmor: ED25519.keyData, user: "releases@example.com" };

describe("Harness's IaCM registries", () => {
  const context = useShop();
  const call = (definition, args: object = {}) =>
    runLookup(
      definition,
      { endpoint: `${context.sandbox.url}/gateway`, accountId: "sandbox", platformApiKey: "sandbox-token" },
      { ...args },
    );
  const up = async (type: string, args: object) => (await context.stack.up(type, type, args)).outputs;

  async function release() {
    const { id: providerId } = await up(PROVIDER, { type: "billing", description: "Invoices" });
    const address = { providerId, version: "1.0.0" };
    await up(VERSION, version(providerId));
    await up(FILE, { ...address, filePath: A_FILE, filename: ARCHIVE });
    await up(PUBLISH, address);
    return address;
  }

  it("sends a module and its testing as Harness expects them, and reads them", async () => {
    const writes = await writesOf(async () => {
      const { id } = await up(MODULE, { ...infraModule(), connectorOrg: "platform" });
      await up(MODULE_TESTING, testing(id));
    });
    const { id } = context.stack.outputs(MODULE);
    expect(writes).to.deep.equal([
      {
        request: "POST /iacm/api/modules",
        body: { name: "network", system: "aws", repository_branch: "main", org: "platform" },
      },
      {
        request: `POST /iacm/api/modules/${id}/testing`,
        body: {
          org: "acme",
          project: "shop",
          provider_connector: "account.aws",
          provisioner_type: "tofu",
          provisioner_version: "1.9.4",
          pipeline_id: ["unit"],
        },
      },
    ]);
    const found = await call(iacm.getInfraModule, { id, name: "network", system: "aws", account: "sandbox" });
    expect(found).to.include({ id, connectorOrg: "platform", testingEnabled: true });
    expect(await call(iacm.getInfraModuleTesting, testing(id))).to.deep.include({
      id,
      org: "acme",
      name: "network",
      pipelines: ["unit"],
    });
  });

  it("keeps a module's id under the bridged package's name alone, as that refuses state with both", async () => {
    const { id } = await up(MODULE, infraModule());
    const { outputs } = context.stack.state.get(MODULE);
    expect([outputs.platformInfraModuleId, outputs.id]).to.deep.equal([id, undefined]);
  });

  it("lists the modules of every page", async () => {
    const headers = { "x-api-key": "sandbox-token" };
    for (let count = 0; count < 101; count++) {
      const body = JSON.stringify({ name: `module${count}`, system: "aws" });
      await fetch(`${context.sandbox.url}/gateway/iacm/api/modules`, { method: "POST", headers, body });
    }
    expect((await call(iacm.getInfraModules)).modules).to.have.length(101);
  });

  it("looks for a module or a provider by its name, and takes no longer name for it", async () => {
    await context.need(MODULE, infraModule("network2"));
    await context.need(PROVIDER, { type: "billing2" });
    const before = context.requests.length;
    await up(MODULE, infraModule());
    await up(PROVIDER, { type: "billing" });
    const lists = context.requests.slice(before).filter(({ url }) => url.includes("page="));
    expect(lists.map(({ url }) => /searchTerm=(\w+)/.exec(url)?.[1])).to.deep.equal(["network", "billing"]);
  });

  it("sends a signing key as Harness expects it, and reads it", async () => {
    expect(await writesOf(() => up(SIGNING_KEY, key))).to.deep.equal([
      {
        request: "POST /iacm/api/providers/keys",
        body: { key_id: key.keyId, key_name: "Releases", ascii_armor: key.asciiArmor, user: key.user },
      },
    ]);
    const { id } = context.stack.outputs(SIGNING_KEY);
    expect(await call(iacm.getInfraProviderSigningKey, { id })).to.include({ id, keyName: "Releases" });
    expect((await call(iacm.getInfraProviderSigningKeys)).signingKeys[0]).to.include({ id, keyId: key.keyId });
  });

  it("refuses a private key", async () => {
    const { message } = await rejection(
      up(SIGNING_KEY, { ...key, asciiArmor: key.asciiArmor.replaceAll("PUBLIC", "PRIVATE") }),
    );
    expect(message).to.match(/asciiArmor.* private key/);
  });

  it("sends a release as Harness expects it, and reads it", async () => {
    const writes = await writesOf(release);
    const { id } = context.stack.outputs(PROVIDER);
    expect(writes.map(({ request }) => request)).to.deep.equal(
      ["billing", `${id}/version`, `${id}/version/1.0.0/files`, `${id}/version/1.0.0/publish`].map(
        (end) => `POST /iacm/api/providers/${end}`,
      ),
    );
    expect(writes[0].body).to.deep.equal({ description: "Invoices" });
    expect(writes[1].body).to.deep.equal({ gpg_key_id: "77", protocol: ["6.0"], version: "1.0.0" });
    expect((await call(iacm.getInfraProvider, { id })).versions).to.deep.equal([
      { version: "1.0.0", synced: true, files: [ARCHIVE] },
    ]);
    expect((await call(iacm.getInfraProviders)).providers[0]).to.include({ id, type: "billing" });
    expect(await call(iacm.getInfraProviderVersion, { providerId: id, version: "1.0.0" })).to.deep.include({
      id: `${id}/1.0.0`,
      protocols: ["6.0"],
    });
    expect((await call(iacm.getInfraProviderVersions, { account: "sandbox", type: "billing" })).versions).to.deep.equal(
      [{ version: "1.0.0", protocols: ["6.0"], platforms: [{ os: "linux", arch: "amd64" }] }],
    );
  });

  it("uploads a file's bytes, under the last part of its path", async () => {
    const files = [];
    const { url, seen } = await serve(({ method }) =>
      method === "POST"
        ? (files.push("package.json"), [201, {}])
        : [200, { id: "1", versions: [{ version: "1.0.0", files }] }],
    );
    const stack = new TestStack({ ...context.config, "harness:endpoint": url });
    const { outputs } = await stack.up(FILE, "file", {
      providerId: "1",
      version: "1.0.0",
      filePath: `./${ANOTHER_FILE}`,
    });
    const { headers, body } = seen.find(({ method }) => method === "POST");
    expect(headers).to.include({
      "content-type": "application/octet-stream",
      "content-disposition": 'attachment; filename="package.json"',
    });
    expect([outputs.id, body]).to.deep.equal(["1/1.0.0/package.json", readFileSync(ANOTHER_FILE, "utf8")]);
  });

  it("refuses a file's name that would break out of its header", async () => {
    const { message } = await rejection(
      up(FILE, { providerId: "1", version: "1", filePath: A_FILE, filename: 'a"; b="c' }),
    );
    expect(message).to.include("filename");
  });

  it("keeps the old file when the new one cannot be read", async () => {
    const { id: providerId } = await up(PROVIDER, { type: "billing" });
    await up(VERSION, version(providerId));
    const file = { providerId, version: "1.0.0", filename: ARCHIVE };
    await up(FILE, { ...file, filePath: A_FILE });
    expect((await rejection(up(FILE, { ...file, filePath: "missing.zip" }))).message).to.include(
      "filePath cannot be read",
    );
    expect(await context.stack.refresh(FILE)).to.include({ filename: ARCHIVE });
  });

  it("replaces no part of a published release", async () => {
    const address = await release();
    const refusalOf = async (type: string, args: object) =>
      (await rejection(context.stack.preview(type, type, args))).message;
    expect(await refusalOf(PROVIDER, { type: "billing", description: "Bills" })).to.include(
      'would lose version "1.0.0"',
    );
    expect(await refusalOf(VERSION, version(address.providerId, "1.1.0"))).to.include("would lose a published release");
    expect(await refusalOf(FILE, { ...address, filePath: ANOTHER_FILE, filename: ARCHIVE })).to.include("is published");
  });

  it("destroys its own published release, with the provider", async () => {
    await release();
    await context.stack.inOneRun(() => context.stack.destroy());
    expect((await call(iacm.getInfraProviders)).providers).to.deep.equal([]);
  });

  it("keeps a provider that has someone else's version, and a version that has their file", async () => {
    const { id: providerId } = await up(PROVIDER, { type: "billing" });
    await up(VERSION, version(providerId));
    await context.need(FILE, { providerId, version: "1.0.0", filePath: A_FILE, filename: ARCHIVE });
    expect((await rejection(context.stack.destroy(VERSION))).message).to.include(`file "${ARCHIVE}"`);
    expect((await rejection(context.stack.destroy(PROVIDER))).message).to.include('version "1.0.0"');
  });
});
