import { AsyncLocalStorage } from "node:async_hooks";
import { Deadline } from "./deadline";
import { Secrets } from "./secrets";
import { readOnlyMode } from "./switches";

export const DEFAULT_TIMEOUT_MS = 20 * 60_000;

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

export type Severity = "debug" | "info" | "warning";

/** What every request made for one step shares, so that resources need not pass it down by hand. */
export interface Operation {
  /** Whose step this is, for progress and debug lines. */
  label: string;
  deadline: Deadline;
  /** Why writes are refused, if they are. */
  readOnly?: string;
  /** Stands for the innermost poll that is under way, if one is. */
  poll?: symbol;
  /** The reads under way only look for a reason to stop. */
  isPrecaution?: boolean;
  /** The reads under way look for the object that a create is about to make. */
  isSearch?: boolean;
  /** A fixture is being recorded or replayed. It pins each write, so what a write holds must not depend on timing. */
  hasFixture?: boolean;
  /** Ends the step's requests and waits. What it has made by then is still saved to state. */
  signal?: AbortSignal;
  /** What the user can do about each kind of failed request, in the terms of whoever runs the step. */
  advice?: Readonly<Record<string, string | undefined>>;
  /** Polls and retries are few and do not wait, for a check that knows that the server's answer will not change. */
  impatient?: boolean;
  secrets: Secrets;
  observers: readonly ((exchange: Exchange) => void)[];
  /** Where the log goes. `message` is the line without its label and severity. */
  report: (line: string, severity: Severity, message: string) => void;
}

export interface OperationOptions extends Partial<Omit<Operation, "deadline" | "secrets" | "observers">> {
  timeoutMs?: number;
  /** `timeoutMs` is a default, against which time in a queue does not count. */
  elastic?: boolean;
  observe?: (exchange: Exchange) => void;
}

const storage = new AsyncLocalStorage<Operation>();

export function currentOperation(): Operation {
  return (
    storage.getStore() ?? {
      label: "pulumi-direct",
      deadline: new Deadline(DEFAULT_TIMEOUT_MS, true),
      secrets: new Secrets(),
      observers: [],
      // The engine shows what a provider writes here.
      report: (line) => console.error(line),
    }
  );
}

/** Runs `work` as an operation, which inherits whatever it does not set from the one around it. */
export function withOperation<T>({ timeoutMs, elastic, observe, ...own }: OperationOptions, work: () => T): T {
  const outer = currentOperation();
  const deadline = timeoutMs === undefined ? outer.deadline : new Deadline(timeoutMs, elastic);
  const observers = observe ? [...outer.observers, observe] : outer.observers;
  return storage.run({ ...outer, ...own, deadline, observers }, work);
}

export const timeLeft = (): number => currentOperation().deadline.left();

/** Aborts when the operation's time is up, or it is cancelled. */
export function deadlineSignal(): AbortSignal {
  const expiry = AbortSignal.timeout(Math.ceil(Math.max(timeLeft(), 1)));
  const { signal } = currentOperation();
  return signal ? AbortSignal.any([expiry, signal]) : expiry;
}

/** Keeps a string, or every string inside a value, out of the operation's errors, logs and fixtures. */
export const redact = (value: unknown): void => currentOperation().secrets.add(value);

export const maskSecrets = (text: string): string => currentOperation().secrets.mask(text);

/** Why a write must not be made now, if it must not. */
export const whyReadOnly = (): string | undefined =>
  readOnlyMode() ? "PULUMI_DIRECT_READ_ONLY is set" : currentOperation().readOnly;
