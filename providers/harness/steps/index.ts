export * from "./timeSleep";
export * from "./triggerPipeline";
