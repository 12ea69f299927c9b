import type { LifecycleCase, Need } from "../../../../testing";
import { needScopes, SHOP } from "../support";

const IN_WEB = { ...SHOP, repoIdentifier: "web" };
const replaces = ["identifier", "repoIdentifier", "orgId", "projectId"];

async function needRepos(need: Need) {
  await needScopes(need);
  for (const other of [
    {},
    { identifier: "web2" },
    { orgId: "acme2" },
    { projectId: "shop2" },
    { projectId: undefined },
  ]) {
    await need("harness/platform:Repo", { ...SHOP, identifier: "web", ...other });
  }
}

export const branchRule: LifecycleCase = {
  resource: "harness/platform:RepoRuleBranch",
  async data(need) {
    await needRepos(need);
    const policy = {
      blockBranchCreation: true,
      blockBranchDeletion: true,
      requirePullRequest: true,
      requireMinimumApprovalCount: 2,
      requireCodeOwners: true,
      requireLatestCommitApproval: true,
      requireNoChangeRequest: true,
      requireResolveAllComments: true,
      requireStatusChecks: ["build"],
      allowMergeStrategies: ["squash"],
      deleteBranchOnMerge: true,
    };
    return {
      examples: [
        {
          ...IN_WEB,
          identifier: "protect-main",
          description: "Made by a test",
          state: "monitor",
          patterns: [{ defaultBranch: true, includes: ["release/**"], excludes: ["release/old"] }],
          bypasses: [{ repoOwners: true, userIds: ["7"], userGroupIds: ["4"] }],
          policies: [policy],
        },
      ],
      replaces,
    };
  },
};

export const webhook: LifecycleCase = {
  resource: "harness/platform:RepoWebhook",
  async data(need) {
    await needRepos(need);
    return {
      examples: [
        {
          ...IN_WEB,
          identifier: "notify-ci",
          description: "Made by a test",
          url: "https://ci.test/hook",
          secret: "correct-horse",
          enabled: true,
          insecure: true,
          triggers: ["branch_updated"],
        },
      ],
      replaces,
      changes: { triggers: ["tag_created"] },
    };
  },
};
