// The expected requests are those of Harness's Go SDK and, for settings, of its server's source.
import { expect } from "chai";
import { withOperation } from "../../../../operation/context";
import { getProvider } from "../../../../providers/harness/account";
import { TestStack } from "../../../../testing";
import { rejection } from "../../../support/rejection";
import { answered, byHand, lookUp, warningsOf } from "../reliability/calls";
import { SHOP, useShop, writesOf } from "../support";

const ALLOWLIST = "harness/platform:IpAllowlist";
const PROVIDER = "harness/platform:Provider";
const SETTING = "harness/platform:Setting";

describe("Harness's IP allowlist", () => {
  const context = useShop();
  const runner = {
    identifier: "runner",
    name: "Runner",
    ipAddress: "192.0.2.7",
    allowedSourceTypes: ["API"],
    enabled: true,
  };
  const office = { identifier: "office", ipAddress: "198.51.100.0/24", allowedSourceTypes: ["UI"], enabled: true };
  const up = (inputs) => context.stack.up(ALLOWLIST, inputs.identifier, inputs);

  async function expectRefused(step: () => Promise<unknown>) {
    const refused = async () =>
      expect((await rejection(withOperation({ impatient: true }, step))).message).to.include("shuts out every API key");
    expect(await writesOf(refused)).to.deep.equal([]);
  }

  it("sends an entry, and says when the list comes into force and when it ends", async () => {
    let writes;
    expect(await warningsOf(async () => (writes = await writesOf(() => up(runner))))).to.include("first enabled entry");
    const config = {
      identifier: "runner",
      name: "Runner",
      ip_address: "192.0.2.7",
      allowed_source_type: ["API"],
      enabled: true,
    };
    expect(writes).to.deep.equal([{ request: "POST /v1/ip-allowlist", body: { ip_allowlist_config: config } }]);
    expect(await warningsOf(() => up(office))).to.equal("");
    await context.stack.destroy("office");
    expect(await warningsOf(() => context.stack.destroy())).to.include("every address is now let in");
  });

  it("refuses a create, an update or a delete that would shut out every API key", async () => {
    await expectRefused(() => up(office));
    await up(runner);
    await up(office);
    await expectRefused(() => up({ ...runner, enabled: undefined }));
    await expectRefused(() => up({ ...runner, allowedSourceTypes: ["UI"] }));
    await expectRefused(() => context.stack.destroy("runner"));
  });

  it("writes entries that come side by side in an order that keeps the API open", async () => {
    const [first, second] = [new TestStack(context.config), new TestStack(context.config)];
    const made = await writesOf(() =>
      Promise.all([first.up(ALLOWLIST, "office", office), second.up(ALLOWLIST, "runner", runner)]),
    );
    expect(made.map(({ body }) => body.ip_allowlist_config.identifier)).to.deep.equal(["runner", "office"]);
    const deleted = await writesOf(() => Promise.all([second.destroy(), first.destroy()]));
    expect(deleted.map(({ request }) => request.split("/").at(-1))).to.deep.equal(["office", "runner"]);
  });

  it("disables an entry that was enabled by hand, when the program does not say", async () => {
    const unset = { ...runner, enabled: undefined };
    await up(unset);
    const { ip_allowlist_config: config } = await byHand(context, "GET", "/v1/ip-allowlist/runner");
    await byHand(context, "PUT", "/v1/ip-allowlist/runner", { ip_allowlist_config: { ...config, enabled: true } });
    await context.stack.refresh("runner");
    expect((await up(unset)).outputs).to.include({ enabled: false });
  });

  it("asks for both kinds of access when the program names none, and never sends an empty list", async () => {
    const [{ body }] = await writesOf(() => up({ ...runner, allowedSourceTypes: undefined }));
    expect(body.ip_allowlist_config.allowed_source_type).to.have.members(["API", "UI"]);
    await up(office);
    const emptied = async () =>
      expect((await rejection(up({ ...office, allowedSourceTypes: [] }))).message).to.match(/allowedSourceTypes.*both/);
    expect(await writesOf(emptied)).to.deep.equal([]);
  });

  it("names an address that is none", async () => {
    for (const ipAddress of ["192.0.2.300", "192.0.2.0/33", "192.0.2.0/", "office"]) {
      expect((await rejection(up({ ...runner, ipAddress }))).message).to.match(/ipAddress.*must be an IP address/);
    }
  });
});

describe("A Harness OAuth provider", () => {
  const context = useShop();

  it("has the same spec in an update as in a create, and is read by its function", async () => {
    const spec = {
      type: "BITBUCKET_SERVER",
      domain: "https://git.test",
      clientId: "app",
      clientSecretRef: "account.app",
    };
    const up = (name: string) => context.stack.up(PROVIDER, "subject", { identifier: "git", name, spec });
    expect(await writesOf(() => up("Git"))).to.deep.equal([
      { request: "POST /ng/api/provider?accountIdentifier=sandbox", body: { identifier: "git", name: "Git", spec } },
    ]);
    const [update] = await writesOf(() => up("Bitbucket"));
    expect(update.request).to.equal("PUT /ng/api/provider/git?accountIdentifier=sandbox");
    expect(update.body.spec).to.include(spec);
    expect(await lookUp(context, getProvider, { identifier: "git" })).to.include({ id: "git", name: "Bitbucket" });
  });
});

describe("A Harness setting", () => {
  const context = useShop();
  const timeout = { identifier: "pipeline_timeout", value: "2d" };
  const up = (inputs: object) => context.stack.up(SETTING, "subject", inputs);
  const setByHand = (value: string, allowOverrides: boolean, scope = "") =>
    byHand(context, "PUT", `/ng/api/settings?accountIdentifier=sandbox${scope}`, [
      { ...timeout, value, allowOverrides, updateType: "UPDATE" },
    ]);

  it("is set, and restored to what the scope inherits", async () => {
    const [set] = await writesOf(() => up({ ...SHOP, ...timeout }));
    expect(set.request).to.match(/^PUT \/ng\/api\/settings\?.*orgIdentifier=acme&projectIdentifier=shop/);
    expect(set.body).to.deep.equal([{ ...timeout, allowOverrides: true, updateType: "UPDATE" }]);
    expect(context.stack.outputs("subject")).to.include({ category: "PMS", valueType: "String" });
    const [restore] = await writesOf(() => context.stack.destroy());
    expect(restore.body[0]).to.include({ identifier: "pipeline_timeout", updateType: "RESTORE" });
  });

  it("puts back the value that it overwrote, and leaves overrides as they were", async () => {
    await setByHand("1d", false);
    expect((await up(timeout)).outputs).to.include({ value: "2d", allowOverrides: false });
    await context.stack.destroy();
    expect(await context.stack.get(SETTING, "pipeline_timeout")).to.include({ value: "1d", allowOverrides: false });
  });

  it("erases no override when it is deleted", async () => {
    await setByHand("1d", false);
    await up({ ...timeout, allowOverrides: true });
    await setByHand("3d", true, "&orgIdentifier=acme");
    expect(await warningsOf(() => context.stack.destroy())).to.include("overrides stay allowed");
    expect(await context.stack.get(SETTING, "acme/pipeline_timeout")).to.include({ value: "3d" });
  });

  it("fails with Harness's reason when a 200 says that it was refused", async () => {
    await setByHand("1d", false);
    expect((await rejection(up({ ...SHOP, ...timeout }))).message).to.include("cannot be overridden");
    expect((await rejection(up({ identifier: "no_such", value: "1" }))).message).to.include("no setting no_such");
  });

  it("is not taken for gone when its category's list is refused", async () => {
    await up(timeout);
    const refresh = () => context.stack.refresh("subject");
    expect((await rejection(answered(/settings$/, 400, { message: "Invalid" }, refresh))).message).to.include(
      "Invalid",
    );
  });
});
