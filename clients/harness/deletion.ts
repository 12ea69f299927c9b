import { ApiError, isFailure, retryWhile } from "../http";
import { pollUpTo } from "../../operation";
import { STILL_REFERENCED } from "./dialect";

/** About three seconds. */
const TRIES_WHILE_REFERENCED = 8;
const LOOKS_AFTER_A_REFUSAL = 4;

/**
 * Harness drops its record of a reference a moment after the entity that held it is deleted.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/entitysetupusage/event/SetupUsageChangeEventMessageListener.java#L101
 */
export function onceUnreferenced<T>(identifier: string, send: () => Promise<T>): Promise<T> {
  const isReferenced = ({ code }: ApiError): boolean => code === STILL_REFERENCED;
  return retryWhile(TRIES_WHILE_REFERENCED, `references to ${identifier} to go`, isReferenced, send);
}

/** Many families refuse a delete of what is missing as they do any bad request, and then only a read can tell. */
export async function unlessGone<T>(request: Promise<T>, find: () => Promise<unknown>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (!isFailure(error, "rejected") || (error as ApiError).code === STILL_REFERENCED) throw error;
    const isGone = (): Promise<boolean> =>
      find().then(
        (found) => found === undefined,
        () => false,
      );
    if (!(await pollUpTo(LOOKS_AFTER_A_REFUSAL, "a read to say whether it is gone", isGone))) throw error;
    return undefined;
  }
}
