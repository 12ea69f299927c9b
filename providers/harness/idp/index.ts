export * from "./blueprint";
export * from "./catalogEntity";
export * from "./environment";
export * from "./plugin";
export * from "./scorecard";
export * from "./scorecardCheck";
