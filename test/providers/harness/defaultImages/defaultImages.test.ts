// The expected requests are those of Harness's Go SDK and manual.
import { expect } from "chai";
import { runLookup } from "../../../../providers/core/lifecycle/lookup";
import { getDefaultImages } from "../../../../providers/harness/defaultImages";
import { useShop, writesOf } from "../support";

const IMAGES = "harness/platform:DefaultImages";
const addon = { kind: "ci", field: "addonTag" };

describe("Harness's default images", () => {
  const context = useShop();
  const settings = () => ({
    endpoint: `${context.sandbox.url}/gateway`,
    accountId: "sandbox",
    platformApiKey: "sandbox-token",
  });
  const addonImage = async (type: string) =>
    (await runLookup(getDefaultImages, settings(), { kind: "ci", type })).images["addonTag"];

  for (const [kind, service] of Object.entries({ ci: "ci", iacm: "iacm-manager", idp: "idp" })) {
    it(`are set and reset in the service of ${kind}`, async () => {
      const writes = await writesOf(async () => {
        await context.stack.up(IMAGES, "addon", { ...addon, kind, value: "mirror/addon:1" });
        await context.stack.destroy();
      });
      const at = (action: string) => `POST /${service}/execution-config/${action}?accountIdentifier=sandbox&infra=K8`;
      expect(writes).to.deep.equal([
        { request: at("update-config"), body: [{ field: "addonTag", value: "mirror/addon:1" }] },
        { request: at("reset-config"), body: [{ field: "addonTag" }] },
      ]);
    });
  }

  it("get back the override that was there before", async () => {
    await context.need(IMAGES, { ...addon, value: "mirror/addon:1" });
    await context.stack.up(IMAGES, "addon", { ...addon, value: "mirror/addon:2" });
    expect(await addonImage("customer")).to.equal("mirror/addon:2");
    await context.stack.destroy();
    expect(await addonImage("customer")).to.equal("mirror/addon:1");
  });

  it("are held to Harness's own by a resource with no value", async () => {
    await context.stack.up(IMAGES, "addon", addon);
    await context.need(IMAGES, { ...addon, value: "mirror/addon:1" });
    await context.stack.refresh("addon");
    await context.stack.up(IMAGES, "addon", addon);
    expect(await addonImage("customer")).to.equal(await addonImage("default"));
  });
});
