import { ApiError, isFailure, pollUpTo, retrying } from "../../../clients/http";
import { report, timeLeft, withOperation } from "../../../clients/http/operation";
import { mapValues, type Values } from "../values";
import { formatImportId } from "./importId";
import { halfMade, neverShownAgain, type Made } from "./made";
import type { Remote } from "./remote";
import { Rivals } from "./rivals";

/** Reads can lag, so one look that finds nothing does not show that a lost create failed. */
const LOOKS_AFTER_A_LOST_REPLY = 5;
const LOOKS_AFTER_A_DUPLICATE = 15;
/** The one look-up that may outlast a time-out, as it keeps the object from being orphaned. */
const LAST_LOOK_MS = 5_000;
const LOOK_FOR_IT = "look for it before you run again";

/** What an object that looks like the one to be made is taken for. */
export type Lookalike = "made by a killed run" | "perhaps made by one" | "another";

/** Makes exactly one object, and never takes over one that was there before. */
export class Creation {
  /** A write was accepted, or its outcome is unknown. */
  private mayExist = false;
  /** The objects that looked like this one before it was made. */
  private others: readonly string[] = [];

  constructor(
    private readonly remote: Remote,
    private readonly inputs: Values,
    private readonly rivals?: Rivals,
  ) {}

  async run(lookalike: Lookalike): Promise<Made> {
    // Only this look can tell, after a lost reply, whether an object is ours or was there before.
    this.others = await this.matches();
    const [existing] = this.others;
    if (existing !== undefined && (lookalike === "made by a killed run" || !this.remote.declaration.lookalikes)) {
      throw new Error(this.alreadyExists(existing));
    }
    if (existing !== undefined && lookalike === "perhaps made by one") {
      report(`warning: ${this.others.join(", ")} has the same name. If an interrupted run made it, delete it.`);
    }
    try {
      return await retrying(
        () => this.attempt(),
        (error) => error.kind === "stale" || (error.mayHaveApplied && !!this.remote.declaration.find),
      );
    } catch (error) {
      throw this.mayExist ? await this.accountFor(error as Error) : error;
    }
  }

  private async attempt(): Promise<Made> {
    const mayHaveExisted = this.mayExist;
    try {
      const request = this.send();
      return await (this.rivals?.sent(request) ?? request);
    } catch (error) {
      const lost = error instanceof ApiError && error.mayHaveApplied;
      const duplicate = isFailure(error, "duplicate");
      // A duplicate that follows no lost create of ours is somebody else's.
      this.mayExist = duplicate && !lost ? mayHaveExisted : this.mayExist || lost;
      if (!this.remote.declaration.find || !(lost || (duplicate && mayHaveExisted))) throw error;

      const looks = duplicate ? LOOKS_AFTER_A_DUPLICATE : LOOKS_AFTER_A_LOST_REPLY;
      const id = await pollUpTo(looks, "the object whose create got no answer", () => this.find());
      if (id === undefined) throw error;
      if (neverShownAgain(this.remote.definition, this.inputs).length === 0) return { id, shownOnce: {} };
      // What the lost reply held is never shown again, and the object is useless without it.
      await this.remote.delete(id, this.inputs);
      this.mayExist = false;
      throw new ApiError((error as Error).message, { kind: "stale" });
    }
  }

  private async send(): Promise<Made> {
    const { declaration, definition } = this.remote;
    const context = await this.remote.contextFor(this.inputs);
    const result = await withOperation(
      { observe: ({ writes, reply }) => (this.mayExist ||= writes && reply.status < 300) },
      () => declaration.create(context),
    );
    const id: unknown = typeof result === "object" ? result?.id : result;
    if (typeof id !== "string" || id === "") throw new Error("the reply to the create holds no id.");
    const shown = typeof result === "object" ? this.remote.decode(result.reply) : {};
    const shownOnce = mapValues(definition.schema.fields, (field, name) =>
      field.shownOnce || (field.serverDefault && field.replaceOnChange) ? shown[name] : undefined,
    );
    return { id, shownOnce, failure: typeof result === "object" ? result.failure : undefined };
  }

  /** The error to give for a create that failed, but may have left an object behind. */
  private async accountFor(error: Error): Promise<Error> {
    const unsure = (next: string): Error => new Error(`${error.message} The object may have been created: ${next}.`);
    if (!this.remote.declaration.find) return unsure(LOOK_FOR_IT);
    try {
      const timeoutMs = Math.max(timeLeft(), LAST_LOOK_MS);
      const id = await withOperation({ timeoutMs }, () => pollUpTo(3, "the object's fate", () => this.find()));
      return id === undefined ? error : halfMade(this.remote, { id, shownOnce: {} }, this.inputs, error);
    } catch {
      return unsure(this.remote.declaration.lookalikes ? LOOK_FOR_IT : "if so, the next run names it");
    }
  }

  private async matches(): Promise<readonly string[]> {
    return [(await this.remote.declaration.find?.(await this.remote.contextFor(this.inputs))) ?? []].flat();
  }

  private async find(): Promise<string | undefined> {
    const recent = (await this.matches()).filter((id) => !this.others.includes(id));
    const fresh = (await this.rivals?.untaken(recent)) ?? recent;
    if (fresh.length > 1)
      throw new Error(`the create got no answer, and the object could be any of ${fresh.join(", ")}.`);
    if (fresh[0] !== undefined) this.rivals?.take(fresh[0]);
    return fresh[0];
  }

  private alreadyExists(id: string): string {
    const importId = formatImportId(this.remote.definition, id, this.inputs);
    const adopt = importId && `adopt it with the option { import: ${JSON.stringify(importId)} }, or `;
    return (
      `it already exists, with id ${id}, and was left as it is. An interrupted run may have made it. ` +
      `If it should be this resource, ${adopt ?? ""}delete it and run again. ` +
      "To force a replacement that keeps the name, set the deleteBeforeReplace option."
    );
  }
}
