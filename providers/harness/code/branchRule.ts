import { RepoParts, type RepoPart } from "../../../clients/harness/repoParts";
import { boolean, integer, objectLookup, pick, set, STABLE, string } from "../../core";
import { block } from "../shared/block";
import { idOutput } from "../shared/lookup";
import { harness } from "../vendor";
import { created, description, partAddress, placed, repoPart } from "./repoPart";

const BRANCH = "branch";

const glob = string({ minLength: 1 });

const patterns = block(
  {
    /** Whether it applies to the default branch. */
    defaultBranch: boolean({ wire: "default" }),
    /** Globs of the branches that it applies to. With none, and no `defaultBranch`, it applies to all. */
    includes: set(glob, { wire: "include" }),
    /** Globs of the branches that it does not apply to. */
    excludes: set(glob, { wire: "exclude", grantsAccess: true }),
  },
  {
    wire: "pattern",
    cleared: {},
    emptyIsUnset: true,
    // With no patterns every branch is guarded, so any that is added by hand leaves some open.
    grantsAccess: ([pattern]) => !!(pattern?.defaultBranch || pattern?.includes?.length || pattern?.excludes?.length),
  },
);

const principalId = string({ pattern: [/^[1-9]\d{0,14}$/, "be its number in Harness Code"], encode: Number });

const bypasses = block(
  {
    /** Whether those who may edit the repository can bypass it. */
    repoOwners: boolean({ wire: "repo_owners", grantsAccess: true }),
    /** The users who can bypass it, by their numbers in Harness Code. */
    userIds: set(principalId, { wire: "user_ids", grantsAccess: true }),
    /** The user groups whose members can bypass it, by their numbers in Harness Code. */
    userGroupIds: set(principalId, { wire: "user_group_ids", grantsAccess: true }),
  },
  { required: true, wire: "definition.bypass" },
);

const mergeStrategy = string({
  oneOf: ["merge", "squash", "rebase", "fast-forward"],
  ignoreCase: true,
  encode: (name) => String(name).toLowerCase(),
});

const policies = block(
  {
    /** Whether only those who can bypass it may create a matching branch. */
    blockBranchCreation: boolean({ wire: "lifecycle.create_forbidden" }),
    /** Whether only those who can bypass it may delete a matching branch. */
    blockBranchDeletion: boolean({ wire: "lifecycle.delete_forbidden" }),
    /** Whether a matching branch changes only through a pull request. */
    requirePullRequest: boolean({ wire: "lifecycle.update_forbidden" }),
    /** How many approvals a pull request needs. */
    requireMinimumApprovalCount: integer({ min: 0, wire: "pullreq.approvals.require_minimum_count" }),
    /** Whether it needs an approval for each rule of the code owners' file. */
    requireCodeOwners: boolean({ wire: "pullreq.approvals.require_code_owners" }),
    /** Whether only approvals of its latest commit count. It needs one of the two settings above. */
    requireLatestCommitApproval: boolean({ wire: "pullreq.approvals.require_latest_commit" }),
    /** Whether a reviewer's request for changes blocks it. */
    requireNoChangeRequest: boolean({ wire: "pullreq.approvals.require_no_change_request" }),
    /** Whether all its comments must be resolved. */
    requireResolveAllComments: boolean({ wire: "pullreq.comments.require_resolve_all" }),
    /** The status checks that must pass. */
    requireStatusChecks: set(string(), { wire: "pullreq.status_checks.require_identifiers" }),
    /** The ways in which it may be merged. With none, any will do. */
    allowMergeStrategies: set(mergeStrategy, { wire: "pullreq.merge.strategies_allowed" }),
    /** Whether its source branch is deleted after the merge. */
    deleteBranchOnMerge: boolean({ wire: "pullreq.merge.delete_branch" }),
  },
  { required: true, wire: "definition" },
);

// `bypasses` is inside the place of `policies` on the wire, so it must be written after.
const settings = {
  /** What it is for. */
  description,
  /** Whether it is enforced, only reported, or off. */
  state: string({ required: true, oneOf: ["active", "monitor", "disabled"] }),
  /** The branches that it applies to. Unset, it applies to all. */
  patterns,
  /** What it demands. */
  policies,
  /** Who can bypass it. */
  bypasses,
};

const outputs = {
  /** When it was made, in milliseconds since 1970. */
  created,
  /** The number of the user who made it. */
  createdBy: integer({ readFrom: "created_by.id", ...STABLE }),
  /** When it last changed, in milliseconds since 1970. */
  updated: integer({ changesWith: "any" }),
  /** Never set: Harness does not say who changed a rule. */
  updatedBy: integer(STABLE),
};

const isBranchRule = (rule: RepoPart): boolean => rule.type === BRANCH;

/** A rule that protects branches of a Harness Code repository. */
export const repoRuleBranch = repoPart({
  type: "platform.RepoRuleBranch",
  kind: "rules",
  isOfType: isBranchRule,
  inputs: { ...partAddress, ...settings },
  outputs,
  override: (family) => ({
    create: (context) => family.create({ ...context, body: { ...context.body, type: BRANCH } }),
    // The definition is replaced whole, and has demands that no input stands for, such as default reviewers.
    update: (context) =>
      family.update({ ...context, body: pick(context.merged, "description", "state", "pattern", "definition") }),
  }),
});

/** Reads a branch rule of a Harness Code repository. */
export const getRepoRuleBranch = objectLookup(harness, {
  name: "platform.getRepoRuleBranch",
  address: partAddress,
  outputs: { ...settings, ...outputs, ...idOutput },
  expectable: ["description", "state", "patterns", "policies", "bypasses"],
  async find(client, wanted) {
    const rule = placed(await new RepoParts(client, "rules", wanted).find(wanted.identifier), wanted);
    return rule && isBranchRule(rule) ? rule : undefined;
  },
});
