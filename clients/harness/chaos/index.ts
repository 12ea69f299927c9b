export { ChaosApi } from "./api";
export { Experiments } from "./experiments";
export { CONDITIONS, RULES, graphqlStore, restStore, type GuardKind, type GuardStore } from "./guard";
export { GitHubs, Hubs } from "./hubs";
export { ImageRegistry } from "./imageRegistries";
export { Infrastructures } from "./infrastructures";
export { TEMPLATE_KINDS, Templates, type TemplateKind } from "./templates";
