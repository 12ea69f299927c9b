import { ApiError } from "../http";
import { OLDEST_VERSION, requirementOf, versionName } from "./requirements";

/** The `code` of a request that was not sent, as the server is too old to have its route. */
const UNSUPPORTED = "ServerTooOld";

/**
 * What one server has said of the api-versions that it takes. Microsoft's clients ask first, with `OPTIONS _apis`, and
 * come to the same versions (`negotiateRequestVersion` in https://github.com/microsoft/azure-devops-go-api). Here they
 * are learnt from refusals, which are made before anything is carried out, so a current server gets no extra call.
 */
export class VersionNegotiator {
  /** Known once the server has refused a later one. */
  private latest: number | undefined;
  private readonly routesInPreview = new Set<string>();

  constructor(private readonly isCloud: boolean) {}

  /** Runs `send` with the version nearest to `wanted` that the server takes on this path. */
  async send<T>(
    method: string,
    path: string,
    wanted: string | undefined,
    send: (version?: string) => Promise<T>,
  ): Promise<T> {
    this.requireRoute(method, path);
    const version = wanted && this.versionFor(path, wanted);
    try {
      return await send(version);
    } catch (error) {
      if (this.isCloud || !(error instanceof ApiError)) throw error;
      this.explainMissingRoute(error, method, path);
      if (!wanted || !version) throw error;
      if (error.code === "VssVersionOutOfRangeException") this.learnLatest(error, version);
      else if (error.code === "VssInvalidPreviewVersionException") this.routesInPreview.add(routeOf(path));
      else throw error;
      if (this.versionFor(path, wanted) === version) throw error;
      return this.send(method, path, wanted, send);
    }
  }

  /** Adds what the route needs to a server's answer that it has no such route. */
  private explainMissingRoute(error: ApiError, method: string, path: string): void {
    const requirement = requirementOf(method, path);
    if (!requirement || error.status !== 404 || error.kind === "notFound") return;
    const { what, since } = requirement;
    if (!since) error.message += ` Only Azure DevOps Services has ${what}: Azure DevOps Server does not.`;
    else if (!this.latest) error.message += ` A server needs ${versionName(since)} or later for ${what}.`;
  }

  private versionFor(path: string, wanted: string): string {
    const asked = parseFloat(wanted);
    const version = Math.min(asked, this.latest ?? asked);
    const inPreview = wanted.includes("-preview");
    if (inPreview && version === asked) return wanted;
    // An older server may lack the N of `-preview.N`. Unconfirmed: without it, the server takes its latest.
    return version.toFixed(1) + (inPreview || this.routesInPreview.has(routeOf(path)) ? "-preview" : "");
  }

  /**
   * The message is translated, but always holds the version that was sent and the server's latest:
   * https://github.com/microsoft/azure-devops-extension-sample/issues/161
   * The same type key with no second version is about one route, and says nothing of the others.
   */
  private learnLatest(error: ApiError, sent: string): void {
    const words = error.message.slice(error.message.indexOf(" returned "));
    const named = (words.match(/(?<![\w.])\d+\.\d+(?!\.?\d)/g) ?? []).map(Number);
    const latest = named.findLast((version) => version < parseFloat(sent));
    if (latest === undefined) return;
    if (latest >= OLDEST_VERSION) this.latest = Math.min(latest, this.latest ?? latest);
    else error.message += ` This package needs ${versionName(OLDEST_VERSION)} or later.`;
  }

  /** Unconfirmed: an old server may take the path for another route, whose not-found would pass for "it is gone". */
  private requireRoute(method: string, path: string): void {
    if (!this.latest) return;
    const { what, since = 0 } = requirementOf(method, path) ?? {};
    if (since <= this.latest) return;
    throw new ApiError(
      `${method} ${path} was not sent: ${what} need ${versionName(since)} or later, and this server has ` +
        `${versionName(this.latest)}. Upgrade the server, or leave this out of the program.`,
      { kind: "rejected", code: UNSUPPORTED },
    );
  }
}

/** The path without its ids. A name that stays in it costs one more refusal, and no more. */
const routeOf = (path: string): string =>
  path
    .slice(path.indexOf("/_apis/"))
    .split("/")
    .filter((segment) => /^[a-z]+$/i.test(segment))
    .join("/");

/** The result of `read`, or `undefined` from a server that is too old to have such objects at all. */
export async function unlessUnsupported<T>(read: Promise<T>): Promise<T | undefined> {
  try {
    return await read;
  } catch (error) {
    if (error instanceof ApiError && error.code === UNSUPPORTED) return undefined;
    throw error;
  }
}
