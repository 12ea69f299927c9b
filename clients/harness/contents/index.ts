export * from "./access";
export * from "./definitions";
export { inModule } from "./licenses";
export { describeAll, isSameScope, listEntities, scopeIn, scopeKey, type Item } from "./lists";
export * from "./modules";
export { ifViewable } from "./optional";
export * from "./pipelines";
export * from "./platform";
export * from "./scope";
