// What a workspace holds. It is one row of the state file, under the workspace's id.
export interface Named {
  id: string;
  name: string;
}

export interface Environment extends Named {
  production: boolean;
  changePermissions: Record<string, unknown>;
}

export interface ApiKey {
  key: string;
  environmentId: string;
}

export interface TrafficType extends Named {
  displayAttributeId: string;
  attributes: { id: string }[];
}

export interface FlagSet extends Named {
  description: string;
}

/** What a flag or a segment is in one environment. */
export interface Definition {
  id: string;
  environmentId: string;
  content: Record<string, unknown>;
}

/** A flag or a segment. */
export interface Targeted extends Named {
  description: string;
  trafficTypeId: string;
  creationTime: number;
  tags: string[];
  definitions: Definition[];
}

/** By their names in paths. */
export const TARGETED_KINDS = ["splits", "segments", "large-segments", "rule-based-segments"] as const;

export type TargetedKind = (typeof TARGETED_KINDS)[number];

export interface Workspace extends Record<TargetedKind, Targeted[]> {
  id: string;
  environments: Environment[];
  apiKeys: ApiKey[];
  trafficTypes: TrafficType[];
  flagSets: FlagSet[];
}

export const allTargeted = (workspace: Workspace): Targeted[] => TARGETED_KINDS.flatMap((kind) => workspace[kind]);

export const referenceTo = ({ id, name }: Named): Named => ({ id, name });

export function remove<T>(items: T[], item: T): void {
  items.splice(items.indexOf(item), 1);
}
