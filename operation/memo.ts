import type { Deadline } from "./deadline";
import { TimeoutError } from "./errors";
import { currentOperation, timeLeft } from "./context";
import { waitFor } from "./waitFor";

/** Retries stop just short of the deadline. */
const OUT_OF_TIME_MS = 1_000;
const ANOTHERS_READ = "a read that another resource began";

interface Shared<T> {
  result: Promise<T>;
  /** That of the step which does the work, until it has succeeded. */
  deadline?: Deadline;
}

/** Results by key. Callers share one that is under way, each within its own time limit. A failure is not kept. */
export class Memo<T> {
  private readonly results = new Map<string, Shared<T>>();

  /** For what never changes: the result is kept. */
  get(key: string, work: () => Promise<T>): Promise<T> {
    return this.obtain(key, work, true);
  }

  /** For what may change: only calls that overlap share a result. */
  share(key: string, work: () => Promise<T>): Promise<T> {
    return this.obtain(key, work, false);
  }

  /** For what the caller may just have changed: as `share`, but it never joins work that began before the call. */
  async fresh(key: string, work: () => Promise<T>): Promise<T> {
    const earlier = this.results.get(key);
    if (earlier) await waitFor(ANOTHERS_READ, Promise.allSettled([earlier.result]));
    return this.share(key, work);
  }

  clear(): void {
    this.results.clear();
  }

  private obtain(key: string, work: () => Promise<T>, keep: boolean): Promise<T> {
    const known = this.results.get(key);
    if (!known) return this.start(key, work, keep);
    const { result, deadline } = known;
    if (!deadline || deadline === currentOperation().deadline) return result;
    return waitFor(ANOTHERS_READ, result).catch((error: unknown) => {
      // When the other step only ran out of its own time, this one takes the work over.
      const ranOut = error instanceof TimeoutError || deadline.left() < OUT_OF_TIME_MS;
      if (!ranOut || timeLeft() <= Math.max(deadline.left(), 0) || this.results.get(key) === known) throw error;
      return this.obtain(key, work, keep);
    });
  }

  private start(key: string, work: () => Promise<T>, keep: boolean): Promise<T> {
    const shared: Shared<T> = { result: work(), deadline: currentOperation().deadline };
    const drop = (): unknown => this.results.get(key) === shared && this.results.delete(key);
    this.results.set(key, shared);
    shared.result.then(() => (keep ? (shared.deadline = undefined) : drop()), drop);
    return shared.result;
  }
}

/** Gives each client a memo of its own, which goes when the client does. */
export function memoPerClient<T>(): (client: object) => Memo<T> {
  const memos = new WeakMap<object, Memo<T>>();
  return (client) => memos.get(client) ?? (memos.set(client, new Memo()).get(client) as Memo<T>);
}
