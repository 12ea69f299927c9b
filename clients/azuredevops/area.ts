import {
  ApiError,
  HttpClient,
  allPages,
  ignoreErrors,
  type HttpClientOptions,
  type Path,
  type Query,
  type Reply,
  type Request,
  type RequestOptions,
} from "../http";
import type { Host } from "./organization";
import type { VersionNegotiator } from "./versions";

export interface ReadOptions extends RequestOptions {
  /** A key that the route's answer always has. A reply without it is an error. */
  holding?: string;
}

/** What a gateway or a maintenance page says of itself. No object of the API is made of these alone. */
const NOTICE_KEYS = ["status", "message", "error", "code"];

/**
 * One area of the API, on its host and with its api-version. A request's own `api-version` overrides that.
 * A proxy can answer 200 too, which could pass for "there is none", so a read fails unless its reply looks right.
 */
export class Area extends HttpClient {
  constructor(
    readonly host: Host,
    private readonly apiVersion: string,
    private readonly versions: VersionNegotiator,
    options: HttpClientOptions,
  ) {
    super(options);
  }

  override async send<T>(request: Request & ReadOptions): Promise<Reply<T>> {
    const reply = await this.sendVersioned<T>(request);
    const isRead = request.readsOnly ?? request.method === "GET";
    if (!isRead || reply.body === undefined || reply.body === null) return reply;
    if (request.expect === "text" || request.expect === "bytes" || looksRight(reply.body, request.holding))
      return reply;
    throw new ApiError(
      `${request.method} ${pathOf(request)} returned ${reply.status}, but not what Azure DevOps answers there. ` +
        "Check the service's status, the endpoint's URL and any proxy on the way.",
      { kind: "unavailable", status: reply.status, suspectSettings: true },
    );
  }

  private sendVersioned<T>(request: Request): Promise<Reply<T>> {
    const query: Query = { "api-version": this.apiVersion, ...request.query };
    return this.versions.send(request.method, pathOf(request), query["api-version"]?.toString(), (version) =>
      super.send<T>({ ...request, query: { ...query, "api-version": version } }),
    );
  }

  override get<T>(path: Request["path"], options?: ReadOptions): Promise<T> {
    return super.get(path, options);
  }

  override find<T>(path: Request["path"], options?: ReadOptions): Promise<T | undefined> {
    return ignoreErrors("notFound", this.get<T>(path, options));
  }

  /**
   * Every item of a `{ count, value }` list. The next page's token comes in a header, and goes back in the query.
   * https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/graph/7.1/graph.json#L213
   */
  list<Item>(path: Path, query: Query = {}): Promise<Item[]> {
    return allPages(async (continuationToken) => {
      const request = { method: "GET", path, query: { ...query, continuationToken }, holding: "value" } as const;
      const { body, headers } = await this.send<{ value: Item[] }>(request);
      return { items: body.value, next: headers["x-ms-continuationtoken"] };
    });
  }

  /** As `find`, for the routes that answer 200 with `null` or no body when there is no such object. */
  async findOrNull<Item extends { id: unknown }>(path: Path, query?: Query): Promise<Item | undefined> {
    return (await this.find<Item | null>(path, { query, expect: "jsonOrNothing", holding: "id" })) ?? undefined;
  }
}

const pathOf = ({ path }: Request): string => ("link" in path ? new URL(path.link).pathname : path.toString());

function looksRight(body: unknown, holding: string | undefined): boolean {
  if (holding) return (Object(body) as Record<string, unknown>)[holding] !== undefined;
  if (typeof body !== "object" || Array.isArray(body)) return true;
  return Object.keys(body as object).some((key) => !NOTICE_KEYS.includes(key));
}
