export * from "./lifecycleRule";
export * from "./registry";
