// The expected requests are those of Harness's Go SDK.
import { expect } from "chai";
import { runLookup } from "../../../../providers/core/lifecycle/lookup";
import { getGitopsFilters } from "../../../../providers/harness/gitops";
import { rejection } from "../../../support/rejection";
import { SHOP, useShop, writesOf } from "../support";
import { FILTER } from "./support";

const address = { ...SHOP, identifier: "ailing", type: "APPLICATION" };
const filter = (filterProperties: string) => ({ ...address, name: "Ailing", filterProperties });

describe("A Harness GitOps filter", () => {
  const context = useShop();

  it("is sent with its properties as an object, and read by its function", async () => {
    expect(
      await writesOf(() => context.stack.up(FILTER, "filter", filter('\uFEFF{ "healthStatus": ["Degraded"] }\r\n'))),
    ).to.deep.equal([
      {
        request: "POST /gitops/api/filters?accountIdentifier=sandbox&routingId=sandbox",
        body: {
          identifier: "ailing",
          name: "Ailing",
          orgIdentifier: "acme",
          projectIdentifier: "shop",
          filterType: "APPLICATION",
          filterProperties: { healthStatus: ["Degraded"] },
        },
      },
    ]);
    const settings = {
      endpoint: `${context.sandbox.url}/gateway`,
      accountId: "sandbox",
      platformApiKey: "sandbox-token",
    };
    expect(await runLookup(getGitopsFilters, settings, address)).to.include({
      id: "ailing",
      filterProperties: '{"healthStatus":["Degraded"]}',
    });
  });

  it("refuses properties that are not lists of strings", async () => {
    for (const text of ['{ "healthStatus": "Degraded" }', '{ "healthStatus": [1] }', "[]"]) {
      const { message } = await rejection(context.stack.preview(FILTER, "filter", filter(text)));
      expect(message).to.match(/filterProperties.* lists of strings/);
    }
  });
});
