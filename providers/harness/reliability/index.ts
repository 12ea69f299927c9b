export * from "./monitoredService";
export * from "./notificationRule";
export * from "./slo";
