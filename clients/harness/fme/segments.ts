// The three kinds of segment have the same paths, each under its own name, and page their lists differently.
import { path, type HttpClient, type Path } from "../../http";
import { findAmong, type EnvironmentObjects, type FmeObject, type WorkspaceObjects } from "./objects";
import { byOffset, expectNamed, untilShortPage, wholeList } from "./paging";
import { V2, type Workspace } from "./workspace";

export interface SegmentKind {
  noun: string;
  base: Path;
  list(http: HttpClient, at: Path): Promise<FmeObject[]>;
}

export const STANDARD: SegmentKind = { noun: "segment", base: path`${V2}/segments`, list: byOffset };
export const LARGE: SegmentKind = { noun: "large segment", base: path`${V2}/large-segments`, list: wholeList };
export const RULE_BASED: SegmentKind = {
  noun: "rule-based segment",
  base: path`${V2}/rule-based-segments`,
  list: untilShortPage,
};

export const SEGMENT_KINDS = [STANDARD, LARGE, RULE_BASED];

export class Segments implements WorkspaceObjects {
  private readonly base: Path;

  constructor(
    private readonly workspace: Workspace,
    private readonly kind: SegmentKind,
  ) {
    this.base = path`${kind.base}/ws/${workspace.id}`;
  }

  list(): Promise<FmeObject[]> {
    return this.kind.list(this.workspace.http, this.base);
  }

  async find(name: string): Promise<FmeObject | undefined> {
    // Only the list is known to show a rule-based segment's traffic type.
    if (this.kind === RULE_BASED) return findAmong(this.list(), "name", name);
    return expectNamed(await this.workspace.http.find<FmeObject>(path`${this.base}/${name}`));
  }

  create(body: object, { trafficTypeId = "" }: { trafficTypeId?: string }): Promise<FmeObject | undefined> {
    return this.workspace.http.post(path`${this.base}/trafficTypes/${trafficTypeId}`, body);
  }

  delete(name: string): Promise<unknown> {
    return this.workspace.http.delete(path`${this.base}/${name}`);
  }
}

/** The segments of one kind that an environment has. */
export class SegmentDefinitions implements EnvironmentObjects {
  constructor(
    private readonly workspace: Workspace,
    private readonly kind: SegmentKind,
    private readonly environmentId: string,
  ) {}

  list(): Promise<FmeObject[]> {
    const { id, http } = this.workspace;
    return this.kind.list(http, path`${this.kind.base}/ws/${id}/environments/${this.environmentId}`);
  }

  find(name: string): Promise<FmeObject | undefined> {
    return findAmong(this.list(), "name", name);
  }

  /** It starts empty. */
  create(name: string): Promise<unknown> {
    return this.workspace.http.post(this.at(name));
  }

  /** For a rule-based segment. */
  async replace(name: string, body: object): Promise<void> {
    const { id, http } = this.workspace;
    await http.put(path`${this.kind.base}/ws/${id}/${name}/environments/${this.environmentId}`, body);
  }

  delete(name: string): Promise<unknown> {
    return this.workspace.http.delete(this.at(name));
  }

  private at(name: string): Path {
    return path`${this.kind.base}/${this.environmentId}/${name}`;
  }
}
