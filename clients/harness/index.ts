export { HarnessClient, accountName } from "./client";
export { scopeQuery, type Address, type Entity, type Route, type Scope } from "./collection";
export { isGitConflict, isGitFailure } from "./dialect";
export * as routes from "./routes";
