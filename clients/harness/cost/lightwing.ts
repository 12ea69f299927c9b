// The service behind AutoStopping and the cluster orchestrator, under `/lw/api`. It wraps each reply in
// `{ success, response, errors }`.
import { path, type Dialect, type HttpClient, type Path, type Query, type Request } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { dialect } from "../dialect";
import { expectList } from "../listing";

interface Envelope<T = unknown> {
  success?: boolean;
  response?: T | null;
  errors?: unknown;
}

/** How one kind of object is said to be missing, besides the platform's code. Another kind's read may mean something else by it. */
interface Absence {
  /** The words of an error. */
  words?: RegExp;
  /** A reply whose `response` is null. */
  isNull?: boolean;
}

const DENIALS = [401, 403];

function errorsIn(body: unknown): string[] {
  const { errors } = Object(body) as Envelope;
  return Array.isArray(errors) ? errors.filter((error) => typeof error === "string") : [];
}

const lightwingDialect = ({ words }: Absence): Dialect => ({
  isNotFound(reply) {
    const saysSo = !DENIALS.includes(reply.status) && errorsIn(reply.body).some((error) => words?.test(error));
    return saysSo || !!dialect.isNotFound?.(reply);
  },
  explain(reply) {
    const errors = errorsIn(reply.body);
    if (errors.length === 0) return dialect.explain?.(reply);
    const isRefused = reply.status < 400 && !(reply.body as Envelope).success;
    return { kind: isRefused ? "rejected" : undefined, message: errors.join("; ") };
  },
});

export class Lightwing {
  readonly accountId: string;
  private readonly http: HttpClient;

  constructor(
    client: HarnessClient,
    private readonly absence: Absence = {},
  ) {
    this.accountId = client.accountId;
    this.http = client.speaking(lightwingDialect(absence));
  }

  /** The object at this path, which has the key `mark`. */
  async find<T extends Entity = Entity>(at: Path, mark: string): Promise<T | undefined> {
    const reply = await this.http.find<Envelope<T>>(this.under(at));
    if (!reply || (this.absence.isNull && reply.response === null && reply.success !== false)) return undefined;
    if (reply.response?.[mark]) return reply.response;
    throw new Error("Harness's reply does not hold the object that was asked for. Check the endpoint.");
  }

  /** Go writes an empty list as null. */
  async list<T = Entity>(at: Path, what: string, query?: Query): Promise<T[]> {
    const { response, success } = await this.http.get<Envelope<T[]>>(this.under(at), { query });
    return expectList(response ?? (success ? [] : undefined), what);
  }

  /** Gives the `response` of the reply. */
  async send<T = Entity>(request: Request & { path: Path }): Promise<T | undefined> {
    const reply = await this.http.send<Envelope<T> | undefined>({ ...request, path: this.under(request.path) });
    return reply.body?.response ?? undefined;
  }

  /**
   * The delete of a missing object may be a 500 that does not say so, which would be sent again for minutes. So each try
   * looks first, and the caller is the one to try again.
   */
  async delete(at: Path, find: () => Promise<unknown>, body?: object): Promise<void> {
    if (await find()) await this.send({ method: "DELETE", path: at, body, idempotent: false });
  }

  private under(at: Path): Path {
    return path`/lw/api/accounts/${this.accountId}${at}`;
  }
}
