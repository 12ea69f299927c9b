import { ApiError, path, type Path } from "../../http";
import type { Entity } from "../collection";
import { findAmong, replacing, type FmeObject, type WorkspaceObjects } from "./objects";
import { wholeList } from "./paging";
import { V2, type Workspace } from "./workspace";

export type Environment = FmeObject & { id: string };

export class Environments implements WorkspaceObjects {
  private readonly base: Path;

  constructor(private readonly workspace: Workspace) {
    this.base = path`${V2}/environments/ws/${workspace.id}`;
  }

  /** Each has its id, its name and `production`, and nothing more. */
  list(): Promise<Environment[]> {
    return wholeList(this.workspace.http, this.base);
  }

  find(id: string): Promise<Environment | undefined> {
    return findAmong(this.list(), "id", id);
  }

  /** Some paths name an environment and no workspace, and would write to another project's. */
  async expect(idOrName: string): Promise<void> {
    if ((await this.list()).some(({ id, name }) => id === idOrName || name === idOrName)) return;
    throw new ApiError(`the project has no FME environment ${JSON.stringify(idOrName)}.`, { kind: "notFound" });
  }

  create(body: object): Promise<FmeObject | undefined> {
    return this.workspace.http.post(this.base, body);
  }

  /** `values` are by their JSON Pointers. */
  async patch(id: string, values: Entity): Promise<void> {
    await this.workspace.http.patch(path`${this.base}/${id}`, replacing(values), { idempotent: true });
  }

  delete(id: string): Promise<unknown> {
    return this.workspace.http.delete(path`${this.base}/${id}`);
  }
}
