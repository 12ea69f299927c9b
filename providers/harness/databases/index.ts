export * from "./instance";
export * from "./schema";
