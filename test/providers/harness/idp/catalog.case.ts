import type { LifecycleCase } from "../../../../testing";
import { gitSkips, inCode, onGithub, pinnedTo, remote } from "../git/support";
import { SHOP, needGitConnectors, needScopes } from "../support";
import { BLUEPRINT, ENTITY, ENVIRONMENT, blueprint, entityYaml } from "./support";

/** The YAML repeats the address. */
const moved = (change: object) => (example) => {
  const inputs = { ...example, ...change };
  return { ...inputs, yaml: entityYaml(inputs) };
};

export const catalogEntity: LifecycleCase = {
  resource: ENTITY,
  async data(need) {
    await needScopes(need);
    const web = { identifier: "web", kind: "component" };
    await needGitConnectors(need, "github", "github2");
    const named = (identifier: string) => moved({ identifier })({ ...SHOP, ...web });
    const inGit = (name: string) => ({ ...remote(name), branchName: "main" });
    await need(ENTITY, { ...named("imported"), gitDetails: inGit("imported") }, { thenDelete: true });
    return {
      examples: [
        named("web"),
        moved({})(web),
        { ...named("remote"), gitDetails: { ...inGit("remote"), ...pinnedTo(named("remote").yaml) } },
        { ...named("in_code"), gitDetails: { ...inCode, branchName: "next", isHarnessCodeRepo: true } },
        { ...named("imported"), importFromGit: true, gitDetails: { ...onGithub("imported"), branchName: "main" } },
      ],
      replaces: ["identifier", "kind", "orgId", "projectId"],
      changes: {
        identifier: moved({ identifier: "api" }),
        kind: moved({ kind: "resource" }),
        orgId: moved({ orgId: "acme2" }),
        projectId: moved({ projectId: "shop2" }),
        yaml: (example) => ({ ...example, yaml: entityYaml(example, "Other") }),
        "gitDetails.filePath": ".harness/moved.yaml",
      },
      skip: gitSkips("branchName", "isHarnessCodeRepo"),
    };
  },
};

export const environmentBlueprint: LifecycleCase = {
  resource: BLUEPRINT,
  data: {
    examples: [{ ...blueprint(), description: "The first", deprecated: true, stable: true }],
    replaces: ["identifier", "version"],
    changes: {
      identifier: (example) => ({ ...example, ...blueprint("other") }),
      yaml: blueprint("stack", "v1", "Other").yaml,
    },
  },
};

export const environment: LifecycleCase = {
  resource: ENVIRONMENT,
  async data(need) {
    await needScopes(need);
    for (const one of [blueprint("base"), blueprint("base", "v12"), blueprint("base2")]) await need(BLUEPRINT, one);
    return {
      examples: [
        {
          ...SHOP,
          identifier: "staging",
          name: "Staging",
          owner: "group:account/platform",
          blueprintIdentifier: "base",
          blueprintVersion: "v1",
          basedOn: "acme.shop/shared",
          targetState: "running",
          overrides: "config:\n  replicas: 2\nentities: {}\n",
          inputs: "ttl: 1h\n",
        },
      ],
      replaces: ["identifier", "orgId", "projectId", "blueprintIdentifier"],
      changes: { overrides: "config:\n  replicas: 3\nentities: {}\n", inputs: "ttl: 2h\n", targetState: "paused" },
    };
  },
};
