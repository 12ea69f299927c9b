// The expected requests are those of Harness's Go SDK, and of Harness Code's source.
import { expect } from "chai";
import { getRepoRuleBranch, getRepoWebhook } from "../../../../providers/harness/code";
import { rejection } from "../../../support/rejection";
import { byHand, lookUp } from "../reliability/calls";
import { SHOP, useShop, writesOf } from "../support";

const REPO = "harness/platform:Repo";
const RULE = "harness/platform:RepoRuleBranch";
const WEBHOOK = "harness/platform:RepoWebhook";
const QUERY = "accountIdentifier=sandbox&orgIdentifier=acme&projectIdentifier=shop";

const address = { ...SHOP, repoIdentifier: "web", identifier: "main" };
const rule = { ...address, state: "active", bypasses: [{}], policies: [{ requirePullRequest: true }] };
const webhook = { ...address, url: "https://ci.test/hook", enabled: true, insecure: false, secret: "correct-horse" };

describe("The rules and webhooks of a Harness Code repository", () => {
  const context = useShop();
  const up = (type: string, inputs: object, name = "subject") => context.stack.up(type, name, inputs);
  const ruleByHand = (method: string, body?: object) =>
    byHand(context, method, `/code/api/v1/repos/web/rules/main?${QUERY}`, body);
  beforeEach(() => up(REPO, { ...SHOP, identifier: "web" }, "repo"));

  it("send a rule, which its function reads", async () => {
    const inputs = {
      ...rule,
      state: "disabled",
      patterns: [{ defaultBranch: true, excludes: ["tmp/**"] }],
      bypasses: [{ userIds: ["7"] }],
      policies: [{ blockBranchDeletion: true, requireMinimumApprovalCount: 1, allowMergeStrategies: ["Squash"] }],
    };
    const [{ body }] = await writesOf(() => up(RULE, inputs));
    expect(body).to.deep.equal({
      ...{ identifier: "main", type: "branch", state: "disabled" },
      pattern: { default: true, exclude: ["tmp/**"] },
      definition: {
        bypass: { user_ids: [7] },
        lifecycle: { delete_forbidden: true },
        pullreq: { approvals: { require_minimum_count: 1 }, merge: { strategies_allowed: ["squash"] } },
      },
    });
    expect(await lookUp(context, getRepoRuleBranch, address)).to.nested.include({
      id: "main",
      "bypasses[0].userIds[0]": "7",
    });
  });

  it("close a bypass that was opened by hand, and keep demands that no input stands for", async () => {
    await up(RULE, rule);
    const lifecycle = { update_forbidden: true, update_force_forbidden: true };
    await ruleByHand("PATCH", {
      definition: { bypass: { repo_owners: true, user_ids: [9], user_group_ids: [4] }, lifecycle },
    });
    await up(RULE, { ...rule, description: "Guards main" });
    expect((await ruleByHand("GET")).definition).to.deep.include({ bypass: {}, lifecycle });
  });

  it("keep the user groups that the program lets bypass a rule", async () => {
    await up(RULE, { ...rule, bypasses: [{ userGroupIds: ["4"] }] });
    expect((await ruleByHand("GET")).definition.bypass).to.deep.equal({ user_group_ids: [4] });
  });

  it("guard every branch again, when a rule with no patterns was narrowed by hand", async () => {
    await up(RULE, rule);
    await ruleByHand("PATCH", { pattern: { include: ["unused"] } });
    await context.stack.refresh("subject");
    await up(RULE, rule);
    expect((await ruleByHand("GET")).pattern).to.deep.equal({});
  });

  it("do not take a rule for tags", async () => {
    await byHand(context, "POST", `/code/api/v1/repos/web/rules?${QUERY}`, {
      identifier: "main",
      type: "tag",
      definition: {},
    });
    expect((await rejection(context.stack.get(RULE, "acme/shop/web/main"))).message).to.include("is of type tag");
  });

  it("follow a repository that is renamed", async () => {
    await up(RULE, rule);
    await up(REPO, { ...SHOP, identifier: "site" }, "repo");
    const writes = await writesOf(() => up(RULE, { ...rule, repoIdentifier: "site" }));
    expect(writes.map(({ request }) => request.split("?")[0])).to.deep.equal([
      "PATCH /code/api/v1/repos/site/rules/main",
    ]);
    expect(await context.stack.refresh("subject")).to.include({ repoIdentifier: "site" });
  });

  it("send a webhook's secret only when it changes", async () => {
    const [create] = await writesOf(() => up(WEBHOOK, webhook));
    const sent = { identifier: "main", url: "https://ci.test/hook", enabled: true, insecure: false };
    expect(create.body).to.deep.equal({ ...sent, secret: "correct-horse" });
    const [update] = await writesOf(() => up(WEBHOOK, { ...webhook, enabled: false }));
    expect(update.body).to.deep.equal({ ...sent, enabled: false });
    expect(await lookUp(context, getRepoWebhook, address)).to.include({ id: "main", enabled: false, hasSecret: true });
    expect((await up(WEBHOOK, { ...webhook, secret: undefined })).outputs).to.include({ hasSecret: false });
  });
});
