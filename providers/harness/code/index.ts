export * from "./branchRule";
export * from "./repo";
export * from "./webhook";
