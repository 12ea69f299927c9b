import { ApiError, ignoreErrors, path, type Dialect, type HttpClient, type RequestOptions } from "../http";
import { precaution } from "../../operation";
import type { HarnessClient } from "./client";
import { scopeQuery, type Entity, type Scope } from "./collection";
import { expectIdentified } from "./identified";
import { bareList } from "./listing";
import { organizations, projects } from "./routes";

const BASE = path`/code/api/v1/repos`;

export const codeDialect: Dialect = {
  // Go's routers say "page not found" of a route that they lack. Unconfirmed: a code means another service answered.
  isNotFound({ status, body }) {
    const { message, code } = Object(body) as Entity;
    const saysSo = /not found|does(n't| not) exist/i.test(String(message)) && !/page not found/i.test(String(message));
    return status === 404 && saysSo && code === undefined;
  },
};

export interface Repo extends Entity {
  identifier: string;
  created?: number;
  default_branch?: string;
  importing?: boolean;
}

/** The Harness Code repositories of one scope. */
export class Repos {
  private readonly http: HttpClient;
  private readonly options: RequestOptions;

  constructor(
    private readonly client: HarnessClient,
    private readonly scope: Scope,
  ) {
    this.http = client.speaking(codeDialect);
    this.options = { query: scopeQuery(scope), expect: "json" };
  }

  async find(identifier: string): Promise<Repo | undefined> {
    return expectIdentified(await this.http.find<Repo>(path`${BASE}/${identifier}`, this.options));
  }

  /**
   * As `find`, for one that is known to have existed. Harness Code's 404 is `{"message":"Not Found"}`, and so is many a
   * gateway's, so the scope's list must agree. https://github.com/harness/harness/blob/main/app/api/usererror/usererror.go
   */
  async findKnown(identifier: string): Promise<Repo | undefined> {
    return (await this.find(identifier)) ?? precaution(() => this.listed(identifier));
  }

  create(repo: Entity): Promise<Repo> {
    return this.http.post(BASE, repo, this.options);
  }

  /** Starts copying a repository from another host. */
  import(repo: Entity): Promise<Repo> {
    return this.http.post(path`${BASE}/import`, repo, this.options);
  }

  update(identifier: string, changes: Entity): Promise<Repo> {
    return this.http.patch(path`${BASE}/${identifier}`, changes, this.options);
  }

  /** The branch must exist. https://github.com/harness/harness/blob/main/app/api/controller/repo/default_branch.go */
  setDefaultBranch(identifier: string, name: string): Promise<Repo> {
    return this.http.post(path`${BASE}/${identifier}/default-branch`, { name }, { ...this.options, idempotent: true });
  }

  /** Gives it another identifier in its scope. */
  async move({ identifier: from, created }: Repo, identifier: string): Promise<void> {
    try {
      await this.http.post(path`${BASE}/${from}/move`, { identifier }, { ...this.options, idempotent: true });
    } catch (error) {
      // After a lost reply, the second try finds nothing at the old path.
      const mayHaveMoved = error instanceof ApiError && error.mayHaveApplied;
      const there = mayHaveMoved ? await this.find(identifier) : undefined;
      if (!there || there.created !== created) throw error;
    }
  }

  /**
   * Harness keeps a deleted repository for a while, and can restore it.
   * https://github.com/harness/harness/blob/ad5c8768ce/app/api/controller/repo/soft_delete.go#L40
   */
  delete(identifier: string): Promise<unknown> {
    return this.http.delete(path`${BASE}/${identifier}`, { query: this.options.query });
  }

  private async listed(identifier: string): Promise<Repo | undefined> {
    const query = { ...this.options.query, query: identifier };
    const matches = await ignoreErrors(
      "notFound",
      bareList((page, limit) => this.http.get<Repo[]>(BASE, { query: { ...query, page: page + 1, limit } })),
    );
    if (!matches && (await this.scopeExists())) {
      throw new Error("Harness Code says not found of every repository, and of their list. Check the endpoint.");
    }
    return matches?.find((repo) => repo.identifier.toLowerCase() === identifier.toLowerCase());
  }

  private async scopeExists(): Promise<boolean> {
    const { orgId, projectId } = this.scope;
    if (projectId) return !!(await this.client.collection(projects).find({ orgId, identifier: projectId }));
    return !orgId || !!(await this.client.collection(organizations).find({ identifier: orgId }));
  }
}
