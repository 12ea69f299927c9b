import { ApiError, path, type HttpClient, type Query } from "../../http";
import type { HarnessClient } from "../client";
import { scopeQuery, type Entity, type Scope } from "../collection";
import { expectList } from "../listing";

const TOKENS = path`/ng/api/delegate-token-ng`;

export interface DelegateToken {
  name: string;
  status: string;
  value?: string | null;
  /** `org` or `org/project`. An account's token has none. */
  ownerIdentifier?: string | null;
}

/**
 * The delegates of one scope and their tokens. These routes have `resource` where the others have `data`.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/delegate/resources/DelegateTokenNgResource.java#L95
 */
export class Delegates {
  private readonly http: HttpClient;
  private readonly query: Query;

  constructor(
    client: HarnessClient,
    private readonly scope: Scope,
  ) {
    this.http = client.classic;
    this.query = scopeQuery(scope);
  }

  async list(filter: object, all: boolean): Promise<Entity[]> {
    const reply = await this.http.post<{ resource?: Entity[] }>(path`/ng/api/delegate-setup/listDelegates`, filter, {
      query: { ...this.query, all },
      readsOnly: true,
    });
    return expectList(reply.resource, "delegates");
  }

  async latestVersion(): Promise<Entity | undefined> {
    const route = path`/ng/api/delegate-setup/latest-supported-version`;
    return (await this.http.get<{ resource?: Entity }>(route, { query: this.query })).resource;
  }

  /**
   * Harness can go by the name alone, so a token of another scope is told by its owner.
   * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/io/harness/service/impl/DelegateNgTokenServiceImpl.java#L172
   */
  async findToken(name: string): Promise<DelegateToken | undefined> {
    const reply = await this.http.find<{ resource?: (DelegateToken | null)[] }>(TOKENS, {
      query: { ...this.query, name },
    });
    const owner = [this.scope.orgId, this.scope.projectId].filter(Boolean).join("/").toLowerCase();
    const isOurs = (token: DelegateToken | null): token is DelegateToken =>
      token?.name === name && (token.ownerIdentifier ?? "").toLowerCase() === owner;
    return reply && expectList(reply.resource, "delegate tokens").find(isOurs);
  }

  async tokens(status?: "ACTIVE"): Promise<DelegateToken[]> {
    const reply = await this.http.get<{ resource?: DelegateToken[] }>(TOKENS, {
      query: { ...this.query, status },
    });
    return expectList(reply.resource, "delegate tokens");
  }

  async createToken(tokenName: string, revokeAfter: number | undefined): Promise<void> {
    await this.http.post(TOKENS, undefined, { query: { ...this.query, tokenName, revokeAfter }, expect: "json" });
  }

  async revokeToken(tokenName: string): Promise<void> {
    await despite(
      /token is already revoked/,
      this.http.put(TOKENS, undefined, { query: { ...this.query, tokenName } }),
    );
  }

  /** Revokes it, which stops its delegates, and frees its name. */
  async deleteToken(tokenName: string): Promise<void> {
    await despite(/token does not exist/, this.revokeToken(tokenName));
    await despite(/token does not exist/, this.http.delete(TOKENS, { query: { ...this.query, tokenName } }));
  }
}

/**
 * Harness has no code for a write that has already been done.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/io/harness/service/impl/DelegateNgTokenServiceImpl.java#L356
 */
async function despite(alreadyDone: RegExp, write: Promise<unknown>): Promise<void> {
  await write.catch((error: unknown) => {
    if (!(error instanceof ApiError && error.status === 400 && alreadyDone.test(error.message))) throw error;
  });
}
