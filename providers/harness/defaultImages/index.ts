export * from "./defaultImages";
