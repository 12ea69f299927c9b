import type { LifecycleCase } from "../../../../testing";
import { onlyValue } from "../notifications/support";
import { labelled, needScopes, SHOP } from "../support";

const ALLOWLIST = "harness/platform:IpAllowlist";

export const ipAllowlist: LifecycleCase = {
  resource: ALLOWLIST,
  async data(need) {
    await need(ALLOWLIST, { identifier: "runner", ipAddress: "192.0.2.7", allowedSourceTypes: ["API"], enabled: true });
    return {
      examples: [{ ...labelled("office"), ipAddress: "198.51.100.0/24", allowedSourceTypes: ["UI"], enabled: true }],
      replaces: ["identifier"],
      changes: { ipAddress: "2001:db8::1" },
    };
  },
};

export const provider: LifecycleCase = {
  resource: "harness/platform:Provider",
  data: {
    examples: [
      {
        identifier: "bitbucket",
        name: "Bitbucket",
        description: "Made by a test",
        spec: {
          type: "BITBUCKET_SERVER",
          domain: "https://git.test",
          secretManagerRef: "account.harnessSecretManager",
          delegateSelectors: ["inside"],
          clientId: "harness",
          clientSecretRef: "account.oauth",
        },
      },
    ],
    replaces: ["identifier"],
    skip: onlyValue("spec.type"),
  },
};

export const setting: LifecycleCase = {
  resource: "harness/platform:Setting",
  async data(need) {
    await needScopes(need);
    return {
      examples: [
        { ...SHOP, identifier: "pipeline_timeout", value: "2d", allowOverrides: false },
        { identifier: "default_repo_for_git_experience", value: "acme-web" },
      ],
      replaces: ["identifier", "orgId", "projectId"],
      changes: { identifier: "stage_timeout" },
    };
  },
};
