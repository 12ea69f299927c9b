import { HttpClient, path, type Dialect, type HttpClientOptions } from "../http";
import { Collection, type Route } from "./collection";
import { dialect } from "./dialect";
import { FirstGen } from "./firstgen";
import { fmeDialect } from "./fme/dialect";

export interface HarnessOptions {
  endpoint: string;
  fmeAdminApiEndpoint?: string;
  accountId: string;
  /** For NextGen. */
  platformApiKey?: string;
  /** For FirstGen. */
  apiKey?: string;
  requestsPerMinute: number;
}

/** Where a token is kept, and whose it is. */
export interface TokenAddress {
  identifier: string;
  apiKeyIdentifier: string;
  apiKeyType: string;
  parentIdentifier: string;
  orgIdentifier?: string | null;
  projectIdentifier?: string | null;
}

type Style = Dialect & Pick<HttpClientOptions, "headers" | "query">;

/** The path is left out: one account answers both with and without `/gateway`. */
export function accountName({ endpoint, accountId }: Pick<HarnessOptions, "endpoint" | "accountId">): string {
  const { host, pathname } = new URL(endpoint.trim());
  // Any other path counts: Harness answers an unknown route as it does a missing object.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/960-ng-core-beans/src/main/java/io/harness/ng/core/exceptionmappers/NotFoundExceptionMapper.java#L23
  return `${host}${pathname.replace(/(\/gateway)?\/*$/, "")}/${accountId}`;
}

/** Harness, for one account. All its APIs but FME's share one rate limit, and each generation gets only its own key. */
export class HarnessClient {
  /** `/ng/api` and its like, which wrap each reply in `{ status, data }`. */
  readonly classic: HttpClient;
  /** `/v1`, whose replies are bare and in snake case. */
  readonly v1: HttpClient;
  readonly firstGen: FirstGen;

  private readonly byDialect = new Map<Dialect, HttpClient>();

  constructor(private readonly options: HarnessOptions) {
    this.classic = this.speaking(dialect);
    this.v1 = this.connect({ ...dialect, headers: { "Harness-Account": options.accountId } });
    const { accountId, apiKey } = options;
    this.firstGen = new FirstGen((options) => this.withKey(apiKey, { ...options, query: { accountId } }), accountId);
  }

  get accountId(): string {
    return this.options.accountId;
  }

  get endpoint(): string {
    return this.options.endpoint;
  }

  /** FME's admin API, which has a rate limit of its own. It tells the account by the key alone. */
  get fme(): HttpClient {
    const { endpoint, fmeAdminApiEndpoint, platformApiKey, requestsPerMinute } = this.options;
    return new HttpClient({
      ...fmeDialect,
      baseUrl: fmeAdminApiEndpoint ?? endpoint.trim().replace(/(\/gateway)?\/*$/, "/fme"),
      account: `FME of ${accountName(this.options)}`,
      credentials: platformApiKey === undefined ? {} : { "x-api-key": platformApiKey },
      requestsPerMinute,
    });
  }

  /** Whether the settings say where FME is, and so that the account has it. */
  get hasFmeEndpoint(): boolean {
    return this.options.fmeAdminApiEndpoint !== undefined;
  }

  /** A service account's token starts with `sat.`, and a user's with `pat.`. */
  get hasServiceAccountKey(): boolean {
    return !!this.options.platformApiKey?.startsWith("sat.");
  }

  /**
   * The token that this client signs in with, if its key is one. The id in a key is internal and no list shows it, so
   * Harness is asked: https://apidocs.harness.io/token/validatetoken
   */
  async ownToken(): Promise<TokenAddress | undefined> {
    const key = this.options.platformApiKey ?? "";
    if (!/^[ps]at\./.test(key)) return undefined;
    const options = { headers: { "content-type": "text/plain" }, readsOnly: true };
    const { data } = await this.classic.post<{ data?: TokenAddress }>(path`/ng/api/token/validate`, key, options);
    if (!data?.parentIdentifier) throw new Error("Harness's reply does not say whose key this is. Check the endpoint.");
    return data;
  }

  /** As `classic`, for a family that reports failures in its own way. */
  speaking(familyDialect: Dialect): HttpClient {
    const http =
      this.byDialect.get(familyDialect) ??
      this.connect({ ...familyDialect, query: { accountIdentifier: this.accountId } });
    this.byDialect.set(familyDialect, http);
    return http;
  }

  /** A client with the account's key and rate limit, for an API that names the account in its own way. */
  connect(style: Style): HttpClient {
    return this.withKey(this.options.platformApiKey, style);
  }

  collection(route: Route): Collection {
    return new Collection(this.speaking(route.dialect ?? dialect), route);
  }

  private withKey(key: string | undefined, style: Style): HttpClient {
    return new HttpClient({
      ...style,
      baseUrl: this.endpoint,
      account: accountName(this.options),
      credentials: key === undefined ? {} : { "x-api-key": key },
      requestsPerMinute: this.options.requestsPerMinute,
    });
  }
}
