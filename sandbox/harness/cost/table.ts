import { HarnessError } from "../core/errors";
import { requiredQuery, type Call } from "../core/request";

/** The objects of one kind in the request's account, by their ids. Harness makes those, and no project holds them. */
export class Table<Row> {
  constructor(private readonly name: string) {}

  in(c: Call): Map<string, Row> {
    return c.env.store.table<Row>("harness", requiredQuery(c, "accountIdentifier"), "cost", this.name);
  }

  all(c: Call): Row[] {
    return [...this.in(c).values()];
  }

  get(c: Call, id: string | number | undefined): Row {
    const row = this.in(c).get(String(id));
    if (!row) throw new HarnessError("ENTITY_NOT_FOUND", `${this.name} [${id}] was not found`);
    return row;
  }

  put(c: Call, id: string | number, row: Row): Row {
    this.in(c).set(String(id), row);
    return row;
  }

  delete(c: Call, id: string | undefined): void {
    this.get(c, id);
    this.in(c).delete(String(id));
  }

  nextNumber(c: Call): number {
    return c.env.store.next("harness", "cost", this.name);
  }

  /** An id of the form of Harness's: a prefix and 20 characters. */
  nextId(c: Call, prefix: string): string {
    return prefix + String(this.nextNumber(c)).padStart(20, "0");
  }
}
