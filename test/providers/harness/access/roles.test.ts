// The expected requests are those of Harness's Go SDK. The refusals are those of its access control service.
import { expect } from "chai";
import { withHidden } from "../../../../testing/lifecycle/hidden";
import { rejection } from "../../../support/rejection";
import { SHOP, useShop, writesOf } from "../support";
import { ACCOUNT, ASSIGNMENT, RESOURCE_GROUP, ROLE, USER, USER_GROUP } from "./support";

const IN_SHOP = "accountIdentifier=sandbox&orgIdentifier=acme&projectIdentifier=shop";

describe("Harness roles and resource groups", () => {
  const context = useShop();

  it("send a role with its scope in the query alone", async () => {
    const role = { identifier: "deployer", name: "Deployer", permissions: ["core_pipeline_execute"] };
    expect(await writesOf(() => context.stack.up(ROLE, "role", { ...role, ...SHOP }))).to.deep.equal([
      { request: `POST /authz/api/roles?${IN_SHOP}`, body: role },
    ]);
  });

  it("do not take the permissions that Harness adds to every role for drift", async () => {
    for (const permissions of [["core_pipeline_view"], ["core_pipeline_view", "core_project_view"]]) {
      const role = { ...SHOP, identifier: "viewer", permissions };
      await context.stack.up(ROLE, "role", role);
      expect((await context.stack.refresh("role")).permissions).to.have.members(permissions);
      expect(await context.stack.preview(ROLE, "role", role)).to.equal("same");
    }
  });

  it("keep a role whose levels change, as Harness may refuse its replacement", async () => {
    await context.stack.up(ROLE, "role", { identifier: "viewer" });
    const change = context.stack.up(ROLE, "role", { identifier: "viewer", allowedScopeLevels: ["account", "project"] });
    expect((await rejection(change)).message).to.include("Give it another identifier");
    expect(await context.stack.refresh("role")).to.include({ id: "viewer" });
  });

  it("fail to delete a built-in role, though Harness says that it cannot find it", async () => {
    const role = { identifier: "_account_viewer", name: "account viewer" };
    await context.stack.up(ROLE, "role", role, { import: "_account_viewer" });
    await context.stack.up(ROLE, "role", role);
    expect((await rejection(context.stack.destroy())).message).to.include("Could not find the role");
    expect(context.stack.outputs("role")).to.include({ id: "_account_viewer" });
  });

  it("send a resource group as Harness expects it", async () => {
    const attributeFilter = { attributeName: "type", attributeValues: ["Production"] };
    const resourceFilters = [{ resources: [{ resourceType: "ENVIRONMENT", attributeFilters: [attributeFilter] }] }];
    const named = { identifier: "prod", name: "Production" };
    const up = () => context.stack.up(RESOURCE_GROUP, "group", { ...ACCOUNT, ...named, resourceFilters });
    const resourceFilter = { resources: [{ resourceType: "ENVIRONMENT", attributeFilter }] };
    expect(await writesOf(up)).to.deep.equal([
      {
        request: "POST /resourcegroup/api/v2/resourcegroup?accountIdentifier=sandbox",
        body: { resourceGroup: { accountIdentifier: "sandbox", ...named, resourceFilter } },
      },
    ]);
  });

  it("narrow a resource group to its own scope when its scopes are removed", async () => {
    const group = { ...ACCOUNT, identifier: "all", orgId: "acme" };
    const includedScopes = [{ filter: "INCLUDING_CHILD_SCOPES", ...ACCOUNT, orgId: "acme" }];
    await context.stack.up(RESOURCE_GROUP, "group", { ...group, includedScopes });
    const { outputs } = await context.stack.up(RESOURCE_GROUP, "group", group);
    expect(withHidden(outputs).includedScopes).to.deep.equal([
      { filter: "EXCLUDING_CHILD_SCOPES", ...ACCOUNT, orgId: "acme" },
    ]);
  });

  it("give no diff for a resource group's own level", async () => {
    const group = { ...ACCOUNT, identifier: "all", allowedScopeLevels: ["account"] };
    await context.stack.up(RESOURCE_GROUP, "group", group);
    await context.stack.refresh("group");
    expect(await context.stack.preview(RESOURCE_GROUP, "group", group)).to.equal("same");
  });

  it("refuse another account's id before any write", async () => {
    const writes = await writesOf(async () => {
      const up = context.stack.up(RESOURCE_GROUP, "group", { accountId: "other", identifier: "all" });
      expect((await rejection(up)).message).to.include("accountId is other, but the provider's account is sandbox");
    });
    expect(writes).to.deep.equal([]);
  });
});

describe("Harness role assignments", () => {
  const context = useShop();
  const principals = [{ type: "USER_GROUP", identifier: "team" }];
  const grant = {
    ...SHOP,
    roleIdentifier: "_project_viewer",
    resourceGroupIdentifier: "_all_project_level_resources",
    principals,
  };
  const methodsOf = async (work) => (await writesOf(work)).map(({ request }) => request.split(" ")[0]);
  beforeEach(() => context.need(USER_GROUP, { ...SHOP, identifier: "team" }));

  it("are sent as Harness expects, and take the identifier that it makes up", async () => {
    const { roleIdentifier, resourceGroupIdentifier } = grant;
    expect(await writesOf(() => context.stack.up(ASSIGNMENT, "grant", grant))).to.deep.equal([
      {
        request: `POST /authz/api/roleassignments?${IN_SHOP}`,
        body: { roleIdentifier, resourceGroupIdentifier, principal: principals[0] },
      },
    ]);
    const { id, identifier } = context.stack.outputs("grant");
    expect(id)
      .to.equal(identifier)
      .and.match(/^role_assignment_/);
  });

  for (const [title, before, after, order] of [
    ["give the new role before they take the old", {}, { roleIdentifier: "_project_admin" }, ["POST", "DELETE"]],
    [
      "go first when they keep their identifier",
      { identifier: "a" },
      { identifier: "a", roleIdentifier: "_project_admin" },
      ["DELETE", "POST"],
    ],
    ["go first when they keep their grant", { identifier: "a" }, { identifier: "b" }, ["DELETE", "POST"]],
    ["are switched off in place", {}, { disabled: true }, ["PUT"]],
  ] as const) {
    it(title, async () => {
      await context.stack.up(ASSIGNMENT, "grant", { ...grant, ...before });
      expect(await methodsOf(() => context.stack.up(ASSIGNMENT, "grant", { ...grant, ...after }))).to.deep.equal(order);
    });
  }

  for (const change of [
    { roleIdentifier: "typo" },
    { resourceGroupIdentifier: "typo" },
    { principals: [{ type: "USER_GROUP", identifier: "typo" }] },
  ]) {
    it(`are not deleted for a ${Object.keys(change)} that does not exist`, async () => {
      await context.stack.up(ASSIGNMENT, "grant", { ...grant, identifier: "a" });
      const up = context.stack.up(ASSIGNMENT, "grant", { ...grant, identifier: "a", ...change });
      expect((await rejection(up)).message).to.include("typo does not exist");
      expect(await context.stack.refresh("grant")).to.include({ id: "a" });
    });
  }

  it("do not take over the same grant under another identifier", async () => {
    await context.need(ASSIGNMENT, { ...grant, identifier: "theirs" });
    const { message } = await rejection(context.stack.up(ASSIGNMENT, "grant", grant));
    expect(message).to.include("already exists, with id theirs");
  });

  it("do not take over a grant that someone makes in the middle of a run", async () => {
    const { identifier } = await context.need(USER, { ...SHOP, email: "ann@example.com", userGroups: [] });
    const toAnn = { ...grant, principals: [{ type: "USER", identifier, scopeLevel: "project" }] };
    await context.stack.inOneRun(async () => {
      await context.stack.up(ASSIGNMENT, "team", grant);
      await context.need(ASSIGNMENT, { ...toAnn, identifier: "theirs" });
      const { message } = await rejection(context.stack.up(ASSIGNMENT, "ann", toAnn));
      expect(message).to.include("already exists, with id theirs");
    });
  });

  it("are not deleted for a grant that another assignment already gives", async () => {
    const admin = { ...grant, roleIdentifier: "_project_admin" };
    await context.need(ASSIGNMENT, { ...admin, identifier: "theirs" });
    await context.stack.up(ASSIGNMENT, "grant", { ...grant, identifier: "a" });
    const { message } = await rejection(context.stack.up(ASSIGNMENT, "grant", { ...admin, identifier: "a" }));
    expect(message).to.include("the assignment theirs already grants the same");
    expect(await context.stack.refresh("grant")).to.include({ id: "a" });
  });

  it("are not replaced for a user's level, which Harness does not keep", async () => {
    const { identifier } = await context.need(USER, { ...SHOP, email: "ann@example.com", userGroups: [] });
    const toAnn = { ...grant, principals: [{ type: "USER", identifier, scopeLevel: "project" }] };
    await context.stack.up(ASSIGNMENT, "grant", toAnn);
    await context.stack.refresh("grant");
    expect(await context.stack.preview(ASSIGNMENT, "grant", toAnn)).to.equal("same");
  });

  for (const [change, reason] of [
    [{ principals: [] }, "principals[0].identifier is required"],
    [{ roleReference: { identifier: "other" } }, "roleReference.identifier must be the same as roleIdentifier"],
    [{ projectId: undefined, principals: [{ ...principals[0], scopeLevel: "project" }] }, "cannot be below"],
  ] as const) {
    it(`say at preview: ${reason}`, async () => {
      expect((await rejection(context.stack.preview(ASSIGNMENT, "grant", { ...grant, ...change }))).message).to.include(
        reason,
      );
    });
  }
});
