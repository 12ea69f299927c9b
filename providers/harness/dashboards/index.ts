export * from "./dashboard";
export * from "./folder";
export * from "./lookups";
