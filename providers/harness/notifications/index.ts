export * from "./channel";
export * from "./rules";
export * from "./templateSet";
