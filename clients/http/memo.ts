/** Results by key. Callers share one that is under way, and a failure is not kept. */
export class Memo<T> {
  private readonly results = new Map<string, Promise<T>>();

  /** For what never changes: the result is kept. */
  get(key: string, work: () => Promise<T>): Promise<T> {
    const known = this.results.get(key);
    if (known) return known;
    const result = work();
    this.results.set(key, result);
    result.catch(() => this.drop(key, result));
    return result;
  }

  /** For what may change: only calls that overlap share a result. */
  async share(key: string, work: () => Promise<T>): Promise<T> {
    const result = this.get(key, work);
    try {
      return await result;
    } finally {
      this.drop(key, result);
    }
  }

  clear(): void {
    this.results.clear();
  }

  private drop(key: string, result: Promise<T>): void {
    if (this.results.get(key) === result) this.results.delete(key);
  }
}

/** Gives each client a memo of its own, which goes when the client does. */
export function memoPerClient<T>(): (client: object) => Memo<T> {
  const memos = new WeakMap<object, Memo<T>>();
  return (client) => memos.get(client) ?? (memos.set(client, new Memo()).get(client) as Memo<T>);
}
