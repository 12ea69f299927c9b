import { createHash } from "node:crypto";

/** Faults that pass: a careful client gets its work done in spite of them. */
const PASSING_FAULTS = [
  "latency",
  "throttle",
  "throttle-retry-after",
  "error-before",
  "error-after",
  "lost-reply",
  "cut-reply",
  "html",
  "stale-read",
] as const;

export const FAULT_KINDS = [...PASSING_FAULTS, "late-failure", "expired-token"] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

export interface FaultOptions {
  /** The share of requests that meet a fault, from 0 to 1. Default 0.2. */
  rate?: number;
  /** The faults to draw from. Default: all but `late-failure` and `expired-token`, which no retry gets past. */
  kinds?: readonly FaultKind[];
  /** The same seed gives the same faults to the same sequence of requests. Default 1. */
  seed?: number;
  /** Only requests whose `METHOD /path?query`, or for AWS `POST / Operation`, matches are eligible. */
  match?: RegExp;
  /** Stop after this many faults. */
  limit?: number;
}

/** Decides which request meets which fault. */
export class FaultPlan {
  private draws = 0;
  private injected = 0;

  constructor(private readonly options: FaultOptions) {
    const { rate = 0, kinds = [] } = options;
    if (!(rate >= 0 && rate <= 1)) throw new Error(`the fault rate must be from 0 to 1, not ${rate}`);
    const unknown = kinds.find((kind) => !FAULT_KINDS.includes(kind));
    if (unknown !== undefined) throw new Error(`"${unknown}" is not a fault; choose from ${FAULT_KINDS.join(", ")}`);
  }

  faultFor(line: string, writes: boolean): FaultKind | undefined {
    const { rate = 0.2, kinds = PASSING_FAULTS, match, limit = Infinity } = this.options;
    if (this.injected >= limit || (match && line.search(match) < 0)) return undefined;
    if (this.random() >= rate) return undefined;
    const writeOnly: readonly FaultKind[] = ["stale-read", "late-failure"];
    const fault = this.pick(kinds.filter((kind) => writes || !writeOnly.includes(kind)));
    if (fault) this.injected++;
    return fault;
  }

  pick<T>(choices: readonly T[]): T | undefined {
    return choices[Math.floor(this.random() * choices.length)];
  }

  private random(): number {
    const digest = createHash("sha256").update(`${this.options.seed ?? 1}:${this.draws++}`);
    return digest.digest().readUInt32BE() / 2 ** 32;
  }
}
