import { gitopsApplicationset } from "../../../../providers/harness/gitops";
import type { LifecycleCase } from "../../../../testing";
import { inputsOf } from "../../../../testing/lifecycle/inputs";
import { APPLICATION_SET, REPO_URL, applicationSet as plain, needAgents } from "./support";

const matchExpressions = [{ key: "tier", operator: "In", values: ["gold"] }];

const examples = [
  {
    ...plain(
      {
        goTemplate: true,
        goTemplateOptions: ["missingkey=error"],
        syncPolicy: { preserveResourcesOnDeletion: true, applicationsSync: "create-update" },
        strategy: { type: "RollingSync", rollingSyncs: [{ steps: [{ matchExpressions, maxUpdate: "10%" }] }] },
      },
      { namespace: "gitops", labels: { team: "web" }, annotations: { owner: "shop" } },
    ),
  },
  {
    ...plain(
      {
        generators: [{ gits: [{ repoUrl: REPO_URL, revision: "main", directories: [{ path: "apps/*" }] }] }],
        template: {
          metadata: { name: "{{path.basename}}" },
          spec: { project: "shop", sources: [{ repoUrl: REPO_URL }], destination: { name: "live" } },
        },
      },
      { name: "apps" },
    ),
    upsert: true,
  },
];

/** The outermost of the inputs that neither example sets. */
function unset(fields): string[] {
  return inputsOf(fields)
    .filter((input) => !examples.some((example) => input.placeIn(example)))
    .map(({ path }) => path)
    .reduce((outer, path) => (path.startsWith(`${outer.at(-1)}.`) ? outer : [...outer, path]), []);
}

export const applicationSet: LifecycleCase = {
  resource: APPLICATION_SET,
  async data(need) {
    await needAgents(need);
    const reason = "its 8,000 inputs are plain data, and applicationSet.test.ts writes, reads and changes every one";
    return {
      examples,
      replaces: ["orgId", "projectId", "agentId", "applicationset.metadata.name", "applicationset.metadata.namespace"],
      changes: { "applicationset.spec.strategy.rollingSyncs.steps.maxUpdate": "2" },
      untried: Object.fromEntries(unset(gitopsApplicationset.inputs).map((path) => [path, reason])),
    };
  },
};
