import { createHash } from "node:crypto";
import path from "node:path";
import { TimeoutError } from "./errors";
import { announcing, log } from "./log";
import { currentOperation, timeLeft } from "./context";
import { runtimeFolder } from "./runtimeFolder";
import { sleep } from "./sleep";
import { waitFor } from "./waitFor";

const A_TURN = "its turn, as others are writing to the same object";
/** A killed process leaves its lock behind. A live one renews it several times within this. */
const ABANDONED_AFTER_MS = 15_000;
const LONGEST_GAP_MS = 50;

// eslint-disable-next-line @typescript-eslint/no-require-imports -- slow to load, and many runs take no lock
const lockLibrary = (): typeof import("proper-lockfile") => require("proper-lockfile");

const queues = new Map<string, Promise<unknown>>();

/** Runs `work` once everything queued earlier under `key` in this process has ended. It must not nest under one key. */
export async function withProcessLock<T>(key: string, work: () => Promise<T>): Promise<T> {
  const ahead = queues.get(key);
  let leave = (): void => undefined;
  const end = Promise.all([ahead, new Promise<void>((resolve) => (leave = resolve))]).then(() => {
    if (queues.get(key) === end) queues.delete(key);
  });
  queues.set(key, end);
  try {
    if (ahead) await waitFor(A_TURN, ahead);
    return await work();
  } finally {
    leave();
  }
}

/** As `withProcessLock`, among all of this user's processes: each provider is one, and so is another stack's. Name the account. */
export function withLock<T>(key: string, work: () => Promise<T>): Promise<T> {
  return withProcessLock(`lock ${key}`, async () => {
    const file = path.join(runtimeFolder("locks"), createHash("sha256").update(key).digest("hex").slice(0, 32));
    const release = await announcing(
      () => A_TURN,
      () => acquire(file),
    );
    try {
      return await work();
    } finally {
      // A lock that cannot be removed lapses, and must not hide the result of a write.
      await release().catch(() => undefined);
    }
  });
}

/** A turn that one step is waiting for, and that others may join until it begins. */
interface Turn {
  /** False if that step gave up waiting. */
  begun: Promise<boolean>;
  /** Each ends when a step that joined does. */
  joined: Promise<void>[];
}

const openTurns = new Map<string, Turn>();

/** As `withLock`, but the steps of this process that wait at the same time take one turn, and work side by side in it. */
export async function withSharedLock<T>(key: string, work: () => Promise<T>): Promise<T> {
  const { deadline, hasFixture } = currentOperation();
  // A step with the user's own time limit must not wait for the work of others.
  if (!deadline.elastic || hasFixture) return withLock(key, work);
  const open = openTurns.get(key);
  if (!open) return leadTurn(key, work);
  let leave = (): void => undefined;
  open.joined.push(new Promise((resolve) => (leave = resolve)));
  try {
    if (await waitFor(A_TURN, open.begun)) return await work();
  } finally {
    leave();
  }
  return withSharedLock(key, work);
}

async function leadTurn<T>(key: string, work: () => Promise<T>): Promise<T> {
  let tell: (hasBegun: boolean) => void = () => undefined;
  const turn: Turn = { begun: new Promise((resolve) => (tell = resolve)), joined: [] };
  const close = (hasBegun: boolean): void => {
    if (openTurns.get(key) === turn) openTurns.delete(key);
    tell(hasBegun);
  };
  openTurns.set(key, turn);
  try {
    return await withLock(key, async () => {
      close(true);
      try {
        return await work();
      } finally {
        await waitFor("the others that share its turn", Promise.all(turn.joined));
      }
    });
  } finally {
    close(false);
  }
}

async function acquire(file: string): Promise<() => Promise<void>> {
  const onCompromised = (): void => log.warn("this process stalled, and another may have written meanwhile.");
  const options = { realpath: false, stale: ABANDONED_AFTER_MS, update: ABANDONED_AFTER_MS / 5, onCompromised };
  for (;;) {
    try {
      return await lockLibrary().lock(file, options);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (timeLeft() <= 0) throw new TimeoutError(A_TURN);
    await sleep(Math.random() * LONGEST_GAP_MS);
  }
}
