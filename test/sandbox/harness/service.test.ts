import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect } from "chai";
import { TOKEN } from "../../../sandbox/core/service";
import { startSandbox } from "../../../sandbox/server";
import { call, connector, invalid, ok, refused, secret, useHarness } from "./support";

describe("sandbox harness: service", () => {
  const api = useHarness();

  it("sets the vendor's variables", () => {
    expect(api.sandbox.env).to.include({
      HARNESS_ENDPOINT: `${api.sandbox.url}/gateway`,
      FME_ADMIN_API_ENDPOINT: `${api.sandbox.url}/fme`,
      HARNESS_ACCOUNT_ID: "sandbox",
      HARNESS_PLATFORM_API_KEY: TOKEN,
    });
  });

  it("refuses a wrong key and a missing account", async () => {
    const wrongKey = call(api.sandbox, "a", "GET", "/ng/api/organizations", undefined, { "x-api-key": "other" });
    await refused(wrongKey, 401, "INVALID_TOKEN");
    await invalid(call(api.sandbox, "", "GET", "/ng/api/organizations"), "accountIdentifier");
  });

  it("keeps accounts apart, each with its default organization", async () => {
    const { content } = await ok(call(api.sandbox, "another", "GET", "/ng/api/organizations"));
    expect(content.map((item) => [item.organization.identifier, item.harnessManaged])).to.eql([["default", true]]);
  });

  it("does not answer an unknown route as it would a missing entity", async () => {
    expect(await api.get("/ng/api/nothing")).to.include({ status: 404, body: undefined });
  });

  it("refuses a body that is nested too deep to be saved", async () => {
    const body = JSON.stringify(secret({}, { additionalMetadata: { values: { deep: "here" } } }));
    const nested = (levels) => body.replace('"here"', "[".repeat(levels) + "]".repeat(levels));
    await invalid(api.post("/ng/api/v2/secrets", nested(20_000)), "nested more than 1000 levels");
    await ok(api.post("/ng/api/v2/secrets", nested(100)));
  });

  it("reopens a state file with its references, and keeps no secret value in it", async () => {
    const folder = mkdtempSync(path.join(tmpdir(), "harness-"));
    const state = path.join(folder, "state.json");
    let sandbox = await startSandbox({ state });
    try {
      await ok(call(sandbox, "a", "POST", "/ng/api/v2/secrets", secret()));
      await ok(call(sandbox, "a", "PUT", "/ng/api/v2/secrets/token", secret({}, { value: undefined })));
      const made = await ok(call(sandbox, "a", "POST", "/ng/api/connectors", connector()));
      await sandbox.close();
      sandbox = await startSandbox({ state });
      expect(await ok(call(sandbox, "a", "GET", "/ng/api/connectors/github"))).to.eql(made);
      await refused(call(sandbox, "a", "DELETE", "/ng/api/v2/secrets/token"), 400, "ENTITY_REFERENCE_EXCEPTION");
      const saved = readFileSync(state, "utf8");
      expect(saved).to.include(createHash("sha256").update("hunter2").digest("hex")).and.not.include("hunter2");
    } finally {
      await sandbox.close();
      rmSync(folder, { recursive: true });
    }
  });
});
