// The expected requests are those of Harness's Go SDK.
import { expect } from "chai";
import { rejection } from "../../../support/rejection";
import { SHOP, useShop, writesOf } from "../support";
import { WORKSPACE_TEMPLATE, workspace } from "./support";

const TEMPLATES = "/iacm/api/orgs/acme/projects/shop/workspace/templates";
const link = { ...SHOP, workspaceId: "network", templateId: "standard", version: "v1" };

describe("The template of a Harness workspace", () => {
  const context = useShop();
  beforeEach(() => context.need("harness/platform:Workspace", workspace()));

  it("is linked, changed and unlinked as Harness expects it", async () => {
    const writes = await writesOf(async () => {
      expect((await context.stack.up(WORKSPACE_TEMPLATE, "link", link)).outputs.id).to.equal("standard/network");
      await context.stack.up(WORKSPACE_TEMPLATE, "link", { ...link, version: "v2" });
      await context.stack.destroy();
    });
    expect(writes).to.deep.equal([
      { request: `POST ${TEMPLATES}`, body: { workspace_id: "network", template_id: "standard", version: "v1" } },
      { request: `PUT ${TEMPLATES}/standard/network`, body: { version: "v2" } },
      { request: `DELETE ${TEMPLATES}/standard/network`, body: undefined },
    ]);
  });

  it("does not take the place of another", async () => {
    await context.need(WORKSPACE_TEMPLATE, { ...link, templateId: "strict" });
    expect((await rejection(context.stack.up(WORKSPACE_TEMPLATE, "link", link))).message).to.include(
      "already has the template strict",
    );
  });
});
