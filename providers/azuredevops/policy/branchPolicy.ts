import { list, object, set, string, type Fields, type ObjectField } from "../../core";
import { guid, notBlank } from "../fields";
import { sameName } from "../names";
import { policy, type Policy, type PolicyDefinition } from "./policy";

const scope = object(
  {
    /** The id of the repository. Unset, the scope takes in every repository of the project. */
    repositoryId: string({ ...guid, references: "Git" }),
    /** A branch such as `refs/heads/main` or, to match by prefix, a folder such as `refs/heads/release`. */
    repositoryRef: string({ ...notBlank, wire: "refName" }),
    /** How branches are matched. `DefaultBranch` means that of every repository, and takes neither of the others. */
    matchType: string({
      wire: "matchKind",
      oneOf: ["Exact", "Prefix", "DefaultBranch"],
      ignoreCase: true,
      default: "Exact",
    }),
  },
  {
    validate: ({ matchType, repositoryId, repositoryRef }) =>
      sameName(matchType, "DefaultBranch") &&
      (repositoryId ?? repositoryRef) &&
      "takes neither repositoryId nor repositoryRef when matchType is DefaultBranch",
    // A scope for any repository or branch has an explicit null: https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/policy/branch/common.go#L214
    encode: (wire) => ({ repositoryId: null, refName: null, ...(wire as object) }),
  },
);

const scoped = {
  /** The branches that the policy applies to. */
  scopes: set(scope, { wire: "scope", required: true, minItems: 1 }),
};

/**
 * Pull requests that a filter does not match skip the policy, so a filter that is added by hand is drift. Order counts:
 * https://github.com/microsoft/terraform-provider-azuredevops/pull/547
 */
export const pathFilters = list(string(notBlank), { wire: "filenamePatterns", grantsAccess: true });

type BranchInputs<Settings> = {
  /** What the policy demands, and of which branches. */
  settings: ObjectField<Settings & typeof scoped, "required">;
};

interface BranchPolicy<Settings extends Fields> extends Policy<BranchInputs<NoInfer<Settings>>> {
  /** The fields of the `settings` block, beside `scopes`. */
  settings: Settings;
  /** That block's `encode`. */
  encode?: ObjectField["encode"];
}

/** A policy on the branches of a project's repositories. */
export function branchPolicy<F extends Fields>(kind: BranchPolicy<F>): PolicyDefinition<BranchInputs<F>> {
  const { settings, encode, ...member } = kind;
  const block = object({ ...settings, ...scoped }, { encode, required: true });
  return policy<BranchInputs<F>>({ ...member, inputs: { settings: block } });
}
