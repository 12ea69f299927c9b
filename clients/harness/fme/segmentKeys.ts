// The limits are from
// https://github.com/harness/developer-hub/blob/e1dd2ad6ec43ddc6250e604f8f99c265e495ccb0/docs/feature-management-experimentation/api/segments.md
import { path, type HttpClient, type Path } from "../../http";
import { byOffset } from "./paging";
import { STANDARD } from "./segments";

export const MAX_KEYS = 100_000;
export const MAX_KEYS_PER_UPLOAD = 10_000;
/** No limit is published, and Harness's own script removes a little under a hundred at a time. */
const KEYS_PER_REMOVAL = 90;

const batches = (keys: readonly string[], size: number): string[][] =>
  Array.from({ length: Math.ceil(keys.length / size) }, (_, index) => keys.slice(index * size, (index + 1) * size));

/** The members of a standard segment in one environment. */
export class SegmentKeys {
  private readonly base: Path;

  constructor(
    private readonly http: HttpClient,
    { environmentId, segmentName }: { environmentId: string; segmentName: string },
  ) {
    this.base = path`${STANDARD.base}/${environmentId}/${segmentName}`;
  }

  async list(): Promise<string[]> {
    const keys = await byOffset<{ key: string }>(this.http, path`${this.base}/keys`, { under: "keys", limit: 100 });
    return keys.map(({ key }) => key);
  }

  async isEmpty(): Promise<boolean> {
    const { keys } = await this.http.get<{ keys?: unknown }>(path`${this.base}/keys`, {
      query: { offset: 0, limit: 1 },
    });
    if (!Array.isArray(keys)) throw new Error("FME's reply does not hold the segment's keys.");
    return keys.length === 0;
  }

  /** In one write, so there can be no more than an upload takes. */
  replace(keys: readonly string[]): Promise<void> {
    return this.upload(keys, true);
  }

  /** Goes from the keys that it has to those that are wanted. A key that is in both is a member all along. */
  async change(from: readonly string[], to: readonly string[]): Promise<void> {
    const [had, wanted] = [new Set(from), new Set(to)];
    const [added, removed] = [[...wanted].filter((key) => !had.has(key)), from.filter((key) => !wanted.has(key))];
    if (added.length + removed.length === 0) return;
    if (wanted.size <= MAX_KEYS_PER_UPLOAD) return this.replace([...wanted]);
    await this.remove(removed);
    for (const keys of batches(added, MAX_KEYS_PER_UPLOAD)) await this.upload(keys, false);
  }

  /** Leaves every other key, even one that is added meanwhile. */
  async remove(all: readonly string[]): Promise<void> {
    for (const keys of batches(all, KEYS_PER_REMOVAL)) await this.http.put(path`${this.base}/removeKeys`, { keys });
  }

  private async upload(keys: readonly string[], replace: boolean): Promise<void> {
    await this.http.put(path`${this.base}/uploadKeys`, { keys }, { query: { replace } });
  }
}
