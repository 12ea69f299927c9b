import { expect } from "chai";
import { harness } from "../../../providers/harness";
import { TestStack } from "../../../testing";
import { rejection } from "../../support/rejection";
import { serve } from "../../support/server";
import { ORGANIZATION } from "./support";

describe("Harness settings", () => {
  const { declaration } = harness;
  afterEach(() =>
    ["ENDPOINT", "ACCOUNT_ID", "PLATFORM_API_KEY"].forEach((name) => delete process.env[`HARNESS_${name}`]),
  );

  it("come from the bridged package's variables", async () => {
    const { url, seen } = await serve(() => [200, { data: { organization: { identifier: "acme", name: "Acme" } } }]);
    Object.assign(process.env, {
      HARNESS_ENDPOINT: `${url}/gateway/`,
      HARNESS_ACCOUNT_ID: "a1",
      HARNESS_PLATFORM_API_KEY: "pat.key",
    });
    expect(await new TestStack().get(ORGANIZATION, "acme")).to.include({ name: "Acme" });
    expect(seen[0].url).to.equal("/gateway/ng/api/organizations/acme?accountIdentifier=a1");
    expect(seen[0].headers["x-api-key"]).to.equal("pat.key");
  });

  it("are named when missing", async () => {
    const stack = new TestStack({ "harness:endpoint": "http://127.0.0.1:1", "harness:accountId": "a1" });
    const { message } = await rejection(stack.preview(ORGANIZATION, "org", { identifier: "acme" }));
    expect(message).to.include("harness:platformApiKey is missing").and.include("HARNESS_PLATFORM_API_KEY");
  });

  it("name one account however the endpoint is spelt", () => {
    for (const endpoint of ["https://h.test:8443", "https://H.test:8443/", "https://h.test:8443/gateway/"]) {
      expect(declaration.account({ endpoint, accountId: "a1" })).to.equal("h.test:8443/a1");
    }
  });

  it("name another account for another path, under which everything would read as gone", () => {
    expect(declaration.account({ endpoint: "https://h.test/gateway/ng/api", accountId: "a1" })).to.equal(
      "h.test/gateway/ng/api/a1",
    );
  });

  it("keep the account and a chosen rate under the sandbox, and never the key", () => {
    const given = { accountId: "a1", platformApiKey: "pat.real", apiKey: "real", requestsPerMinute: 60 };
    expect(
      declaration.sandbox("http://127.0.0.1:9", { ...given, fmeAdminApiEndpoint: "https://fme.test" }),
    ).to.deep.equal({
      ...given,
      endpoint: "http://127.0.0.1:9/gateway",
      fmeAdminApiEndpoint: "http://127.0.0.1:9/fme/accounts/a1",
      platformApiKey: "sandbox-token",
      apiKey: "sandbox-token",
    });
  });
});
