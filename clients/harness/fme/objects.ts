import { ignoreErrors } from "../../http";
import type { Entity } from "../collection";
import type { Named } from "./paging";

/** One of FME's documents. */
export interface FmeObject extends Named, Entity {
  id?: string;
  /** Rule-based segments have `trafficTypeId` in its place. */
  trafficType?: { id?: string; name?: string } | null;
  trafficTypeId?: string;
}

/** The objects of one kind, in a workspace or in one of its environments. */
export interface Objects {
  list(): Promise<FmeObject[]>;
  /** `key` is the id or the name, whichever the kind's paths have. */
  find(key: string): Promise<FmeObject | undefined>;
  delete(key: string): Promise<unknown>;
}

export interface WorkspaceObjects extends Objects {
  create(body: object, inputs: { trafficTypeId?: string }): Promise<FmeObject | undefined>;
}

export interface EnvironmentObjects extends Objects {
  create(name: string, body?: object): Promise<unknown>;
}

/** For a kind that can only be listed. A list whose owner is gone has nothing. */
export async function findAmong<T>(list: Promise<T[]>, key: keyof T, value: string): Promise<T | undefined> {
  return (await ignoreErrors("notFound", list))?.find((one) => one[key] === value);
}

export const trafficTypeIdOf = (object: FmeObject): string | undefined =>
  object.trafficType?.id ?? object.trafficTypeId;

/** A JSON Patch that gives each path its value. */
export const replacing = (values: Entity): object[] =>
  Object.entries(values).map(([at, value]) => ({ op: "replace", path: at, value }));
