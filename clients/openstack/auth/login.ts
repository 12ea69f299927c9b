import { randomUUID } from "node:crypto";
import { Renewable, isFailure, type Grant } from "../../http";
import { withProcessLock } from "../../../operation";
import type { Session } from "./session";

const LONGEST_MARGIN_MS = 5 * 60_000;
const REFUSAL_HOLDS_MS = 30_000;

/** One session, shared by parallel calls, and renewed shortly before it ends. */
export class Login {
  private readonly queue = `login ${randomUUID()}`;
  private readonly current = new Renewable(() => this.grant());
  private refusal: { message: string; until: number } | undefined;

  constructor(
    private readonly open: () => Promise<Session>,
    private readonly mayRenew: boolean,
  ) {}

  /** Parallel callers wait on a lock. With a shared promise, the first one's timeout would fail them all. */
  session(): Promise<Session> {
    return withProcessLock(this.queue, () => this.current.get());
  }

  /** Drops a token that was refused, unless a parallel call has replaced it already. */
  refused(token: string | undefined): void {
    this.current.forget((session) => this.mayRenew && session.token === token);
  }

  private async grant(): Promise<Grant<Session>> {
    const started = Date.now();
    const session = await this.openUnlessRefused();
    const margin = Math.min(session.lifetimeMs / 4, LONGEST_MARGIN_MS);
    return { value: session, renewAt: this.mayRenew ? started + session.lifetimeMs - margin : Infinity };
  }

  /**
   * Keystone can lock a user out after a few failed logins, so the other resources of a run are given the same answer.
   * https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/conf/security_compliance.py#L32
   */
  private async openUnlessRefused(): Promise<Session> {
    if (this.refusal && Date.now() < this.refusal.until) throw new Error(this.refusal.message);
    try {
      return await this.open();
    } catch (error) {
      if (!isFailure(error, "unauthorized", "forbidden")) throw error;
      this.refusal = { message: (error as Error).message, until: Date.now() + REFUSAL_HOLDS_MS };
      // A plain error: the call that needed the login would take an `ApiError` for a reply to its request.
      throw new Error(this.refusal.message);
    }
  }
}
