// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import { getHarRegistry } from "../../../../providers/harness/artifactRegistry";
import { rejection } from "../../../support/rejection";
import { createWithWarning } from "../access/warnings";
import { lookUp } from "../git/support";
import { answering } from "../idp/replies";
import { PROJECT, SHOP, useShop, writesOf } from "../support";

const REGISTRY = "harness/platform:HarRegistry";
const RULE = "harness/platform:HarLifecycleRule";

describe("Harness's artifact registries", () => {
  const context = useShop();
  const space = { parentRef: "sandbox/acme/shop", spaceRef: "sandbox/acme/shop" };
  const images = { ...space, identifier: "images", packageType: "DOCKER", configs: [{ type: "VIRTUAL" }] };
  const hub = { type: "UPSTREAM", source: "Dockerhub" };
  const up = (changes: object = {}) => context.stack.up(REGISTRY, "images", { ...images, ...changes });
  const withArtifacts = (work) =>
    answering(/artifacts$/, () => [200, { data: { itemCount: 3, artifacts: [{ name: "shop" }] } }], work);

  it("send a proxy's credential beside its type, and metadata by the registry's uuid", async () => {
    const auth = { authType: "UserPassword", userName: "bot", secretIdentifier: "token", secretSpacePath: "sandbox" };
    const [create, metadata] = await writesOf(() => up({ configs: [{ ...hub, auths: [auth] }], metadata: { a: "b" } }));
    expect(create).to.deep.equal({
      request: "POST /har/api/v1/registry?space_ref=sandbox%2Facme%2Fshop",
      body: {
        identifier: "images",
        parentRef: "sandbox/acme/shop",
        packageType: "DOCKER",
        isPublic: false,
        config: { ...hub, url: "", authType: "UserPassword", auth },
      },
    });
    expect(metadata.request).to.match(/^PUT \/har\/api\/v3\/registries\/\w+\/metadata\?account_identifier=sandbox$/);
    expect(metadata.body).to.deep.equal({ metadata: [{ key: "a", value: "b" }] });
    const found = await lookUp(context.config, getHarRegistry, { ...space, identifier: "images" });
    expect(found).to.deep.include({ id: "images", packageType: "DOCKER", metadata: { a: "b" } });
    expect(found.configs[0].auths[0]).to.include(auth);
  });

  it("are neither deleted nor replaced while they hold artifacts", async () => {
    await up();
    const { message } = await rejection(withArtifacts(() => context.stack.destroy()));
    expect(message).to.include('artifact "shop"').and.include("2 further artifacts");
    expect((await rejection(withArtifacts(() => up({ packageType: "NPM" })))).message).to.include('artifact "shop"');
    expect(await context.stack.refresh("images")).to.include({ packageType: "DOCKER" });
  });

  it("are not taken for a proxy when a read leaves out their type", async () => {
    await up();
    const untyped = () => [200, { data: { identifier: "images" } }];
    const both = (url: URL) =>
      url.pathname.endsWith("artifacts") ? [200, { data: { artifacts: [{ name: "shop" }] } }] : untyped();
    const destroy = answering(/GET .*\/images\//, both, () => context.stack.destroy());
    expect((await rejection(destroy)).message).to.include('artifact "shop"');
  });

  it("delete a proxy with what it has cached", async () => {
    await up({ configs: [{ ...hub, auths: [{ authType: "Anonymous" }] }] });
    await withArtifacts(() => context.stack.destroy());
    expect(await context.stack.get(REGISTRY, "sandbox/acme/shop/images")).to.equal(undefined);
  });

  it("keep their project from being deleted", async () => {
    await context.stack.up(PROJECT, "project", { orgId: "acme", identifier: "site" });
    await context.need(REGISTRY, { ...images, parentRef: "sandbox/acme/site" });
    expect((await rejection(context.stack.destroy())).message).to.include('artifact registry "images"');
  });

  it("count as gone once they are only kept for a restore", async () => {
    await up();
    const deleted = () => [200, { data: { identifier: "images", deletedAt: "1735689600000" } }];
    expect(await answering(/images\/\+$/, deleted, () => context.stack.refresh("images"))).to.equal(undefined);
  });

  it("drop the URL of a source that Harness knows, with a warning", async () => {
    const configs = [{ ...hub, authType: "Anonymous", url: "https://docker.test" }];
    const body = await createWithWarning(context.stack, REGISTRY, { ...images, configs }, "configs[0].url");
    expect(body.config.url).to.equal("");
  });

  const FAULTS = {
    configs: [],
    "configs[0].auths": [hub],
    "configs[0].auths[0].userName": [{ ...hub, auths: [{ authType: "UserPassword" }] }],
    "configs[0].url": [{ ...hub, source: "Custom", authType: "Anonymous" }],
    "configs[0].negativeCacheTtl": [{ ...hub, authType: "Anonymous", negativeCacheTtl: 5 }],
  };
  it("name the field of a configuration that cannot work", async () => {
    for (const [path, configs] of Object.entries(FAULTS)) {
      const { message } = await rejection(context.stack.preview(REGISTRY, "images", { ...images, configs }));
      expect(message).to.include(path);
    }
  });
});

describe("Harness's lifecycle rules", () => {
  const context = useShop();
  const rule = { ...SHOP, accountId: "sandbox", name: "old", action: "DELETE", applyTo: { mode: "ALL_IN_SCOPE" } };
  const refusalOf = async (changes: object) =>
    (await rejection(context.stack.up(RULE, "rule", { ...rule, ...changes }))).message;

  it("have each criterion's numbers in its config", async () => {
    const criteria = { match: "ALL", rules: [{ type: "AGE_BASED", value: 30, unit: "DAYS" }] };
    const filterConfig = { packageType: "DOCKER", tagNameAllowedPatterns: ["v*"] };
    expect(await writesOf(() => context.stack.up(RULE, "rule", { ...rule, criteria, filterConfig }))).to.deep.equal([
      {
        request:
          "POST /har/api/v3/lifecycle/rules?account_identifier=sandbox&org_identifier=acme&project_identifier=shop",
        body: {
          name: "old",
          action: "DELETE",
          applyTo: { mode: "ALL_IN_SCOPE" },
          criteria: { match: "ALL", rules: [{ type: "AGE_BASED", config: { value: 30, unit: "DAYS" } }] },
          filterConfig: { packageType: "DOCKER", tagNameAllowedPattern: ["v*"] },
        },
      },
    ]);
  });

  it("refuse what would make them delete more than the program says", async () => {
    const filterConfig = { packageType: "DOCKER", versionNameAllowedPatterns: ["*-rc"] };
    expect(await refusalOf({ filterConfig })).to.include("filterConfig.versionNameAllowedPatterns");
    const applyTo = { mode: "ALL_IN_SCOPE", registries: ["scratch"] };
    expect(await refusalOf({ applyTo })).to.include("applyTo.registries");
    expect(await refusalOf({ enabled: false })).to.include("would still run");
    expect(await refusalOf({ accountId: "other" })).to.include("the provider's account");
  });

  it("are looked for by name before a create", async () => {
    const terms = [];
    const none = (url: URL) => (terms.push(url.searchParams.get("searchTerm")), [200, { items: [], hasMore: false }]);
    await answering(/GET .*\/rules$/, none, () =>
      context.stack.up(RULE, "rule", { ...rule, name: "old images (10%)" }),
    );
    expect([...new Set(terms)]).to.deep.equal(["old images"]);
  });

  it("drop a filter that does not apply from a rule that protects, with a warning", async () => {
    const filterConfig = { packageType: "NPM", tagNameAllowedPatterns: ["v*"] };
    const inputs = { ...rule, action: "PROTECT", filterConfig };
    const body = await createWithWarning(context.stack, RULE, inputs, "tagNameAllowedPatterns");
    expect(body.filterConfig).to.deep.equal({ packageType: "NPM" });
  });

  it("stay in state when their list is not found either", async () => {
    await context.stack.up(RULE, "rule", rule);
    const refresh = answering(
      /\/har\//,
      () => [404, { message: "Not Found" }],
      () => context.stack.refresh("rule"),
    );
    expect((await rejection(refresh)).message).to.include("Check the endpoint");
  });
});
