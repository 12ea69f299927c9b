import type { Entity, Kind } from "../core/kind";

export interface Scorecard extends Entity {
  scorecard: object;
  checks: { identifier: string; custom: boolean; weightage: number }[];
}

export const scorecards: Kind<Scorecard> = { name: "Scorecard", missing: "ENTITY_NOT_FOUND" };
