import { ApiError, isFailure } from "../http";
import { poll, sleep, timeLeft } from "../../operation";
import { adviceOn } from "./dialect";

const LONGEST_PAUSE_MS = 30_000;
const FINAL_STATUSES = ["SUCCESS", "FAILED", "CANCEL_COMPLETE"];

/**
 * Failures that pass, so that a new attempt may succeed. Unconfirmed: all but throttling.
 * https://github.com/hashicorp/terraform-provider-awscc/issues/2939
 */
const PASSING = ["Throttling", "ResourceConflict", "NetworkFailure", "ServiceInternalError", "ServiceTimeout"];

export interface ProgressEvent {
  RequestToken: string;
  OperationStatus: string;
  Identifier?: string;
  ErrorCode?: string;
  StatusMessage?: string;
  /** When the request began, in epoch seconds. */
  EventTime?: number;
  /** A point in time, in epoch seconds. */
  RetryAfter?: number;
}

/** A request that AWS accepted and that did not succeed, as far as it could be followed. */
export class RequestFailure extends Error {
  readonly code: string | undefined;
  readonly identifier: string | undefined;
  /** Otherwise the request may still be running. */
  readonly hasEnded: boolean;

  constructor(action: string, event: ProgressEvent, interruption?: Error) {
    const { Identifier, RequestToken, OperationStatus, ErrorCode, StatusMessage } = event;
    const subject = `the ${action}${Identifier ? ` of ${Identifier}` : ""} (request token ${RequestToken})`;
    const verdict = [ErrorCode ?? OperationStatus, StatusMessage?.trim().replace(/\.$/, "")].filter(Boolean).join(": ");
    const outcome = interruption ? `was not seen to end: ${interruption.message}` : `ended in ${verdict}.`;
    super([subject, outcome, adviceOn(ErrorCode ?? "")].filter(Boolean).join(" "));
    this.code = ErrorCode;
    this.identifier = Identifier;
    this.hasEnded = !interruption;
  }

  get mayPass(): boolean {
    return this.hasEnded && PASSING.includes(this.code ?? "");
  }

  /** The same failure, in the form that has the caller's whole step tried again. */
  forRetry(): ApiError {
    return new ApiError(this.message, { kind: "stale", code: this.code });
  }
}

/** The client token is that of a request which had ended before, so AWS started nothing. */
export class EarlierRequest extends Error {
  constructor(readonly event: ProgressEvent) {
    super(`the client token was used before, by the request ${event.RequestToken}.`);
  }
}

export const endedBefore = ({ OperationStatus, EventTime = Infinity }: ProgressEvent, time: number): boolean =>
  FINAL_STATUSES.includes(OperationStatus) && EventTime * 1000 < time;

/** Follows a request to its success, or throws a `RequestFailure`. */
export async function follow(
  action: string,
  first: ProgressEvent,
  statusOf: (requestToken: string) => Promise<ProgressEvent>,
): Promise<ProgressEvent> {
  let event = first;
  let notBefore = nextLook(event);
  const hasEnded = (): boolean => FINAL_STATUSES.includes(event.OperationStatus);
  try {
    await poll(`the ${action} to end`, async () => {
      if (hasEnded()) return true;
      // Sleep until `RetryAfter`. If we skipped looks instead, the poll could give up before it had asked once.
      if (Date.now() < notBefore) await sleep(notBefore - Date.now());
      const next = await statusOf(first.RequestToken).catch(unlessOutage);
      if (next) event = { ...next, Identifier: next.Identifier || event.Identifier };
      notBefore = nextLook(event);
      return hasEnded();
    });
  } catch (error) {
    throw new RequestFailure(action, event, error as Error);
  }
  if (event.OperationStatus !== "SUCCESS") throw new RequestFailure(action, event);
  return event;
}

/**
 * The request runs on whether or not its status can be read, so only the deadline ends the wait.
 * https://github.com/go-to-k/cdkd/issues/3236
 */
function unlessOutage(error: ApiError): undefined {
  if (isFailure(error, "unavailable", "busy", "throttled") && error.code !== "RequestTokenNotFound") return undefined;
  throw error;
}

function nextLook({ RetryAfter = 0 }: ProgressEvent): number {
  return Math.min(RetryAfter * 1000, Date.now() + Math.min(LONGEST_PAUSE_MS, timeLeft() / 2));
}
