import type { LifecycleCase } from "../../../../testing";

export const defaultImages: LifecycleCase = {
  resource: "harness/platform:DefaultImages",
  data: {
    examples: [
      { kind: "ci", infraType: "VM", field: "gitCloneTag", value: "registry.example.com/drone-git:1" },
      { kind: "idp", field: "addonTag", value: "registry.example.com/addon:1" },
    ],
    replaces: ["kind", "infraType", "field"],
  },
};
