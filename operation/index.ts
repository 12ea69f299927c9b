// What a step's code can ask of the step that it runs in.
export { currentOperation, deadlineSignal, maskSecrets, redact, timeLeft, whyReadOnly, withOperation } from "./context";
export type { Exchange, Operation } from "./context";
export { TimeoutError } from "./errors";
export { withLock, withProcessLock, withSharedLock } from "./locks";
export { announcing, log } from "./log";
export { Memo, memoPerClient } from "./memo";
export { poll, pollUpTo } from "./poll";
export { confirmWrite, precaution } from "./precaution";
export { sleep } from "./sleep";
export { sandboxUrl } from "./switches";
