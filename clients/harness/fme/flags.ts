// The API calls a feature flag a split.
import { path, type Path, type Query } from "../../http";
import { replacing, type EnvironmentObjects, type FmeObject, type WorkspaceObjects } from "./objects";
import { byOffset, expectNamed } from "./paging";
import { V2, type Workspace } from "./workspace";

/** What Split's own Python client asks for. */
const FLAGS_PER_PAGE = { limit: 20 };

const flagsOf = ({ id }: Workspace): Path => path`${V2}/splits/ws/${id}`;

export class Flags implements WorkspaceObjects {
  constructor(private readonly workspace: Workspace) {}

  list(): Promise<FmeObject[]> {
    return byOffset(this.workspace.http, flagsOf(this.workspace), FLAGS_PER_PAGE);
  }

  async find(name: string): Promise<FmeObject | undefined> {
    return expectNamed(await this.workspace.http.find<FmeObject>(this.at(name)));
  }

  create(body: object, { trafficTypeId = "" }: { trafficTypeId?: string }): Promise<FmeObject | undefined> {
    return this.workspace.http.post(path`${flagsOf(this.workspace)}/trafficTypes/${trafficTypeId}`, body);
  }

  async describe(name: string, description: string): Promise<void> {
    await this.workspace.http.patch(this.at(name), replacing({ "/description": description }), { idempotent: true });
  }

  /** It then has these tags and no others. */
  async tag(name: string, tags: readonly string[]): Promise<void> {
    const at = path`${V2}/tags/ws/${this.workspace.id}/object/${name}/objecttype/Split`;
    await this.workspace.http.post(at, tags, { idempotent: true });
  }

  delete(name: string): Promise<unknown> {
    return this.workspace.http.delete(this.at(name));
  }

  private at(name: string): Path {
    return path`${flagsOf(this.workspace)}/${name}`;
  }
}

/** What the flags serve in one environment. */
export class FlagDefinitions implements EnvironmentObjects {
  constructor(
    private readonly workspace: Workspace,
    private readonly environmentId: string,
  ) {}

  list(): Promise<FmeObject[]> {
    const at = path`${flagsOf(this.workspace)}/environments/${this.environmentId}`;
    return byOffset(this.workspace.http, at, FLAGS_PER_PAGE);
  }

  async find(name: string): Promise<FmeObject | undefined> {
    return expectNamed(await this.workspace.http.find<FmeObject>(this.at(name)));
  }

  create(name: string, body?: object): Promise<unknown> {
    return this.workspace.http.post(this.at(name), body);
  }

  async replace(name: string, body: object): Promise<void> {
    await this.workspace.http.put(this.at(name), body);
  }

  /** A workspace can require a `title` and a `comment` for each change. */
  delete(name: string, note?: Query): Promise<unknown> {
    return this.workspace.http.delete(this.at(name), { query: note });
  }

  private at(name: string): Path {
    return path`${flagsOf(this.workspace)}/${name}/environments/${this.environmentId}`;
  }
}
