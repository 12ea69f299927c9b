import { path, type Path } from "../../http";
import type { Entity } from "../collection";
import { findAmong, type FmeObject, type WorkspaceObjects } from "./objects";
import { byMarker, wholeList } from "./paging";
import { V2, type Workspace } from "./workspace";

export class TrafficTypes implements WorkspaceObjects {
  private readonly base: Path;

  constructor(private readonly workspace: Workspace) {
    this.base = path`${V2}/trafficTypes/ws/${workspace.id}`;
  }

  list(): Promise<FmeObject[]> {
    return wholeList(this.workspace.http, this.base);
  }

  find(id: string): Promise<FmeObject | undefined> {
    return findAmong(this.list(), "id", id);
  }

  create(body: object): Promise<FmeObject | undefined> {
    return this.workspace.http.post(this.base, body);
  }

  delete(id: string): Promise<unknown> {
    return this.workspace.http.delete(path`${V2}/trafficTypes/${id}`);
  }
}

export type Attribute = Entity & { id: string };

/** The attributes of one traffic type. */
export class Attributes {
  private readonly base: Path;

  constructor(
    private readonly workspace: Workspace,
    trafficTypeId: string,
  ) {
    this.base = path`${V2}/schema/ws/${workspace.id}/trafficTypes/${trafficTypeId}`;
  }

  list(): Promise<Attribute[]> {
    return byMarker(this.workspace.http, this.base, { paginate: true, markerLimit: 200 }, "afterMarker");
  }

  find(id: string): Promise<Attribute | undefined> {
    return findAmong(this.list(), "id", id);
  }

  /** Makes it, or overwrites the whole of it: https://docs.split.io/reference/save-attribute */
  async save(body: object): Promise<void> {
    await this.workspace.http.post(this.base, body, { idempotent: true });
  }

  delete(id: string): Promise<unknown> {
    return this.workspace.http.delete(path`${this.base}/${id}`);
  }
}
