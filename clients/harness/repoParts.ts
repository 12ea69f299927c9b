import { ignoreErrors, path, type HttpClient, type Path, type RequestOptions } from "../http";
import type { HarnessClient } from "./client";
import { scopeQuery, type Entity, type Scope } from "./collection";
import { expectIdentified } from "./identified";
import { bareList } from "./listing";
import { codeDialect, Repos } from "./repos";

export type RepoPartKind = "rules" | "webhooks";

export interface RepoAddress extends Scope {
  repoIdentifier: string;
}

export interface RepoPart extends Entity {
  identifier: string;
  created?: number;
}

/** The rules or the webhooks of one Harness Code repository. */
export class RepoParts {
  private readonly http: HttpClient;
  private readonly base: Path;
  private readonly options: RequestOptions;

  constructor(
    private readonly client: HarnessClient,
    private readonly kind: RepoPartKind,
    private readonly repo: RepoAddress,
  ) {
    this.http = client.speaking(codeDialect);
    this.base = path`/code/api/v1/repos/${repo.repoIdentifier}/${kind}`;
    this.options = { query: scopeQuery(repo) };
  }

  async find(identifier: string): Promise<RepoPart | undefined> {
    return expectIdentified(await this.http.find<RepoPart>(path`${this.base}/${identifier}`, this.options));
  }

  /** As `find`, for one that is known to have existed. A gateway's 404 reads as Harness Code's, so a list must agree. */
  async findKnown(identifier: string): Promise<RepoPart | undefined> {
    const found = await this.find(identifier);
    if (found) return found;
    const all = await ignoreErrors("notFound", this.list());
    if (!all && (await new Repos(this.client, this.repo).findKnown(this.repo.repoIdentifier))) {
      throw new Error(
        `Harness Code says not found of the ${this.kind} of a repository that exists. Check the endpoint.`,
      );
    }
    return all?.find((one) => one.identifier.toLowerCase() === identifier.toLowerCase());
  }

  list(): Promise<RepoPart[]> {
    return bareList((page, limit) =>
      this.http.get<RepoPart[]>(this.base, { query: { ...this.options.query, page: page + 1, limit } }),
    );
  }

  create(part: Entity): Promise<RepoPart> {
    return this.http.post(this.base, part, { ...this.options, expect: "json" });
  }

  /** A key that is left out stays as it is. One that is sent is replaced whole. */
  update(identifier: string, changes: Entity): Promise<RepoPart> {
    return this.http.patch(path`${this.base}/${identifier}`, changes, { ...this.options, expect: "json" });
  }

  delete(identifier: string): Promise<unknown> {
    return this.http.delete(path`${this.base}/${identifier}`, this.options);
  }
}
