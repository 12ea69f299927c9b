import pRetry from "p-retry";
import { sleep } from "../../operation/sleep";
import { ApiError, isFailure } from "./errors";
import { announcing } from "../../operation/log";
import { currentOperation, timeLeft } from "../../operation/context";

/** With the delays below this rides out an outage of about two minutes. */
const RETRIES = 14;
const RETRIES_OF_SUSPECT_SETTINGS = 4;
const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 15_000;
/** How long a write that timed out is given to land. docs/failures.md states it. */
const LATE_WRITE_MS = 15_000;

/** Repeats `attempt` with jittered back-off while `worthRetrying` says so, until the operation's deadline. */
export async function retrying<T>(
  attempt: () => Promise<T>,
  worthRetrying: (error: ApiError) => boolean,
  retries: number = RETRIES,
): Promise<T> {
  const eligible = (error: unknown): error is ApiError =>
    error instanceof ApiError && !error.exhausted && worthRetrying(error);
  const { impatient } = currentOperation();
  let attempts = 0;
  let suspects = 0;
  let latest: unknown;
  try {
    return await pRetry(
      async (attemptNumber) => {
        if (attemptNumber > 1 && !impatient) await letLateWriteLand(latest as ApiError);
        // A last try with no time left would only hide the real failure behind a time-out.
        if (attemptNumber > 1 && timeLeft() < FIRST_DELAY_MS / 2) throw latest;
        attempts = attemptNumber;
        return attempt();
      },
      {
        retries: impatient ? 1 : retries,
        minTimeout: impatient ? 0 : FIRST_DELAY_MS,
        maxTimeout: LONGEST_DELAY_MS,
        randomize: true,
        // It is a limit on the clock on the wall, which runs on while an elastic deadline stands still.
        maxRetryTime: currentOperation().deadline.elastic ? Infinity : Math.max(timeLeft(), 0),
        onFailedAttempt: ({ error }) => void (latest = error),
        // The pacer does the waiting after a 429, and only the deadline ends it.
        shouldConsumeRetry: ({ error }) => !isFailure(error, "throttled"),
        shouldRetry: ({ error }) =>
          eligible(error) &&
          timeLeft() >= FIRST_DELAY_MS / 2 &&
          (!error.suspectSettings || ++suspects <= RETRIES_OF_SUSPECT_SETTINGS),
      },
    );
  } catch (error) {
    if (eligible(error)) {
      error.exhausted = true;
      if (attempts > 1) error.message += ` Gave up after ${attempts} tries.`;
    }
    throw error;
  }
}

/**
 * Were the write sent again at once, the first copy could land after it, and after the next writer's, and undo that.
 * Nothing shows whether it is still under way, so this is the one wait that is not a poll.
 */
export async function letLateWriteLand({ timedOutAt = 0 }: ApiError): Promise<void> {
  const wait = Math.min(timedOutAt + LATE_WRITE_MS - Date.now(), timeLeft() / 2);
  if (wait <= 0) return;
  await announcing(
    () => "a write that timed out to land",
    () => sleep(wait),
  );
}

/** Runs a write that is safe to repeat, again when its outcome is unknown or it lost a race. */
export function retryIdempotent<T>(write: () => Promise<T>): Promise<T> {
  return retrying(write, (error) => error.mayHaveApplied || error.kind === "stale");
}
