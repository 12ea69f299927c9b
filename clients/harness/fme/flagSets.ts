import { path } from "../../http";
import { findAmong, type FmeObject, type WorkspaceObjects } from "./objects";
import { byMarker } from "./paging";
import type { Workspace } from "./workspace";

const BASE = path`/internal/api/v3/flag-sets`;

export class FlagSets implements WorkspaceObjects {
  constructor(private readonly workspace: Workspace) {}

  list(): Promise<FmeObject[]> {
    return byMarker(this.workspace.http, BASE, { workspace_id: this.workspace.id, limit: 200 }, "after");
  }

  /**
   * A read by id can answer 500 for one that was deleted.
   * https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/split/fme_check_destroy_test.go
   */
  find(id: string): Promise<FmeObject | undefined> {
    return findAmong(this.list(), "id", id);
  }

  create(body: object): Promise<FmeObject | undefined> {
    return this.workspace.http.post(BASE, { ...body, workspace: { type: "workspace", id: this.workspace.id } });
  }

  delete(id: string): Promise<unknown> {
    return this.workspace.http.delete(path`${BASE}/${id}`);
  }
}
