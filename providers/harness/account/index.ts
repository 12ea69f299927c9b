export * from "./ipAllowlist";
export * from "./provider";
export * from "./setting";
