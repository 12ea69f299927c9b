import type { Store } from "../../core/store";
import type { Area } from "./area";

/** The organization's name, and the rest of the path. */
export const ORGANIZATION_PATH = /^\/azuredevops\/([^/]+)\/?(.*?)\/?$/i;

/** One tenant's part of the store. */
export class Organization {
  /** For replies only: the port changes between runs, so no row may hold it. */
  readonly url: string;

  constructor(
    readonly name: string,
    origin: string,
    readonly store: Store,
    readonly areas: readonly Area[],
  ) {
    this.url = `${origin}/azuredevops/${encodeURIComponent(name)}`;
  }

  next(sequence: string): number {
    return this.store.next("azuredevops", this.name, sequence);
  }
}

export type Table<Row> = (org: Organization) => Map<string, Row>;

/** Declares a table that each organization has. Its name and its rows are a stored format. */
export function table<Row>(name: string): Table<Row> {
  return (org) => org.store.table<Row>("azuredevops", org.name, name);
}

export function rowsWhere<Row>(rows: Map<string, Row>, test: (row: Row) => boolean): Row[] {
  return [...rows.values()].filter(test);
}

export function removeWhere<Row>(rows: Map<string, Row>, test: (row: Row) => boolean): void {
  for (const [key, row] of rows) if (test(row)) rows.delete(key);
}

/** An `onProjectDeleted` for a table whose rows each belong to one project. */
export function cascade<Row extends { projectId?: string }>(rows: Table<Row>): Area["onProjectDeleted"] {
  return (org, project) => removeWhere(rows(org), (row) => row.projectId === project.id);
}
