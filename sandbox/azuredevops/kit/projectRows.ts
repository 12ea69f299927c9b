import type { Call } from "./call";
import { ApiError } from "./errors";
import { rowsWhere, type Organization, type Table } from "./organization";
import { sameName } from "./schema";

/** Numbered objects that each have a name of their own in one project. */
export class ProjectRows<Row extends { id: number; projectId: string; name: string }> {
  /** `typeKey` is what the vendor's `…NotFoundException` and `…ExistsException` begin with. */
  constructor(
    readonly rows: Table<Row>,
    private readonly noun: string,
    private readonly typeKey: string,
  ) {}

  allIn(org: Organization, projectId: string): Row[] {
    return rowsWhere(this.rows(org), (row) => row.projectId === projectId);
  }

  findIn(org: Organization, projectId: string, id: string | number): Row | undefined {
    const row = this.rows(org).get(String(id));
    return row?.projectId === projectId ? row : undefined;
  }

  /** The object that a placeholder of the URL names. */
  at(call: Call, placeholder: string): Row {
    const id = call.param(placeholder);
    const row = this.findIn(call.org, call.project().id, id);
    if (!row) throw new ApiError(404, `${this.typeKey}NotFoundException`, `${this.noun} ${id} does not exist.`);
    return row;
  }

  requireFreeName(org: Organization, projectId: string, name: string, self?: Row): void {
    if (this.allIn(org, projectId).some((row) => row !== self && sameName(row.name, name))) {
      throw new ApiError(409, `${this.typeKey}ExistsException`, `${this.noun} ${name} already exists.`);
    }
  }

  add(org: Organization, fields: Omit<Row, "id">): Row {
    const row = { id: org.next(this.typeKey), ...fields } as Row;
    this.rows(org).set(String(row.id), row);
    return row;
  }

  remove(org: Organization, row: Row): void {
    this.rows(org).delete(String(row.id));
  }
}
