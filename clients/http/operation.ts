import { AsyncLocalStorage } from "node:async_hooks";
import { Secrets } from "./secrets";
import { readOnlyMode } from "./switches";

export const DEFAULT_TIMEOUT_MS = 20 * 60_000;
const FIRST_NOTICE_MS = 10_000;
const NOTICE_INTERVAL_MS = 30_000;

/** A request and its reply. */
export interface Exchange {
  method: string;
  url: string;
  /** Those of this request alone, without the client's own and its credentials. */
  headers?: Record<string, string>;
  body: unknown;
  writes: boolean;
  reply: { status: number; headers: Record<string, string>; body: unknown; format: string };
}

/** What every request made for one step shares, so that resources need not pass it down by hand. */
export interface Operation {
  /** Whose step this is, for progress and debug lines. */
  label: string;
  /** When retries and waits end, in epoch milliseconds. */
  deadline: number;
  /** Why writes are refused, if they are. */
  readOnly?: string;
  /** Stands for the innermost poll that is under way, if one is. */
  poll?: symbol;
  secrets: Secrets;
  observers: readonly ((exchange: Exchange) => void)[];
  report: (line: string) => void;
}

export interface OperationOptions extends Partial<Pick<Operation, "label" | "readOnly" | "poll" | "report">> {
  timeoutMs?: number;
  observe?: (exchange: Exchange) => void;
}

const storage = new AsyncLocalStorage<Operation>();

export function currentOperation(): Operation {
  return (
    storage.getStore() ?? {
      label: "pulumi-direct",
      deadline: Date.now() + DEFAULT_TIMEOUT_MS,
      secrets: new Secrets(),
      observers: [],
      // The engine shows what a provider writes here.
      report: (line) => console.error(line),
    }
  );
}

/** Runs `work` as an operation, which inherits whatever it does not set from the one around it. */
export function withOperation<T>({ timeoutMs, observe, ...own }: OperationOptions, work: () => T): T {
  const outer = currentOperation();
  const deadline = timeoutMs === undefined ? outer.deadline : Date.now() + timeoutMs;
  const observers = observe ? [...outer.observers, observe] : outer.observers;
  return storage.run({ ...outer, ...own, deadline, observers }, work);
}

export const timeLeft = (): number => currentOperation().deadline - Date.now();

/** Aborts when the operation's time is up. */
export const deadlineSignal = (): AbortSignal => AbortSignal.timeout(Math.ceil(Math.max(timeLeft(), 1)));

/** Keeps a string, or every string inside a value, out of the operation's errors, logs and fixtures. */
export const keepSecret = (value: unknown): void => currentOperation().secrets.add(value);

export const maskSecrets = (text: string): string => currentOperation().secrets.mask(text);

/** Why a write must not be made now, if it must not. */
export const whyReadOnly = (): string | undefined =>
  readOnlyMode() ? "PULUMI_DIRECT_READ_ONLY is set" : currentOperation().readOnly;

export function report(message: string): void {
  const operation = currentOperation();
  operation.report(operation.secrets.mask(`${operation.label}: ${message}`));
}

/** Runs `work`, and says what it is waiting for whenever that takes long. */
export async function announcing<T>(what: () => string, work: () => Promise<T>): Promise<T> {
  const started = Date.now();
  const notice = (): void => {
    report(`still waiting for ${what()} (${Math.round((Date.now() - started) / 1000)}s)`);
    timer = setTimeout(notice, NOTICE_INTERVAL_MS);
  };
  let timer = setTimeout(notice, FIRST_NOTICE_MS);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
  }
}
