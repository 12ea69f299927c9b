import type { LifecycleCase } from "../../../../testing";
import { labelled } from "../support";
import { CHECK, PLUGIN, README_RULE, SCORECARD, check } from "./support";

export const scorecardCheck: LifecycleCase = {
  resource: CHECK,
  data: {
    examples: [
      {
        ...check(),
        ...labelled("readme"),
        rules: [{ ...README_RULE, identifier: "first", ruleDescription: "It has a README" }],
        ruleDescription: "Documentation",
        failMessage: "Add a README",
      },
      { ...check("owned"), ruleStrategy: "ADVANCED", rules: undefined, expression: "catalog.owner != null" },
    ],
    replaces: ["identifier"],
    changes: {
      identifier: "licence",
      ruleStrategy: (example) => ({ ...example, ruleStrategy: "ANY_OF", rules: [README_RULE], expression: undefined }),
    },
  },
};

export const scorecard: LifecycleCase = {
  resource: SCORECARD,
  async data(need) {
    for (const identifier of ["docs", "docs2"]) await need(CHECK, check(identifier));
    return {
      examples: [
        {
          identifier: "gold",
          name: "Gold",
          description: "Ready for production",
          published: true,
          onDemand: true,
          tierGroupIdentifier: "medals",
          weightageStrategy: "CUSTOM",
          filter: {
            kind: "component",
            type: "service",
            owners: ["group:account/web"],
            tags: ["java"],
            lifecycles: ["production"],
            scopes: ["account.*"],
          },
          checks: [{ identifier: "docs", custom: true, weightage: 3 }],
        },
      ],
      replaces: ["identifier"],
    };
  },
};

export const plugin: LifecycleCase = {
  resource: PLUGIN,
  data: {
    examples: [
      {
        identifier: "harness-proxy",
        name: "Configure Backend Proxies",
        configs: "proxy:\n  endpoints:\n    /status:\n      target: https://status.test\n",
        enabled: false,
        envVariables: [{ envName: "TOKEN", type: "Secret", harnessSecretIdentifier: "token" }],
        proxies: [{ host: "status.test", proxy: false, selectors: ["inside"], healthCheckPath: "/health" }],
      },
    ],
    replaces: ["identifier"],
    changes: { configs: "proxy:\n  endpoints: {}\n", "envVariables.type": "Config" },
    skip: { "forget an edit": "Harness has no call that removes a plugin's YAML" },
  },
};
