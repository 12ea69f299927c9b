import { randomUUID } from "node:crypto";
import { ApiError, isFailure, retrying } from "../../../clients/http";
import { pollUpTo, precaution } from "../../../operation";
import { log } from "../../../operation/log";
import { search } from "../../../operation/precaution";
import { timeLeft, withOperation } from "../../../operation/context";
import { AlreadyThere, alreadyExists } from "../alreadyExists";
import type { NewObjectContext } from "../contexts";
import { digest } from "../digest";
import type { Notes } from "../run/notes";
import { UNKNOWN, mapValues, type Values } from "../values";
import type { EntryLedger } from "./entries";
import { formatImportId } from "./importId";
import { initFailed, neverShownAgain, type CreateOutcome } from "./createOutcome";
import type { ExternalClient } from "./externalClient";
import { ConcurrentCreates } from "./concurrentCreates";

/** Reads can lag, so one look that finds nothing does not show that a lost create failed. About two seconds. */
const LOOKS_AFTER_A_LOST_REPLY = 8;
const LOOKS_AFTER_A_DUPLICATE = 15;
/** After a time-out the server may still be at work. About a minute. */
const LOOKS_AFTER_A_TIME_OUT = 22;
/** The one look-up that may outlast a time-out, as it keeps the object from being orphaned. */
const LAST_LOOK_MS = 5_000;
const LOOK_FOR_IT = "look for it before you run again";

/** What an object that looks like the one to be made is taken for. */
export type Lookalike = "made by a killed run" | "perhaps made by one" | "another";

export interface CreateRequest {
  inputs: Values;
  seed: string | undefined;
  lookalike: Lookalike;
  entries: EntryLedger;
  notes: Notes;
}

/** Where a create that is under way notes the lookalikes that were there before it. A killed run leaves the note. */
export const creationNote = ({ account, definition }: ExternalClient, seed: string | undefined): string =>
  `creating ${account} ${definition.type} ${seed}`;

/** Makes exactly one object, and never takes over one that was there before. */
export class CreateOnce {
  private readonly inputs: Values;
  /** A write was accepted, or its outcome is unknown. */
  private mayExist = false;
  /** The tries whose outcome is unknown, and that may yet land. */
  private readonly lost: ApiError[] = [];
  private canFind = false;
  private sent = 0;
  private lastMadeNote: string | undefined;
  /** The objects that looked like this one before it was made. */
  private others: readonly string[] = [];

  constructor(
    private readonly external: ExternalClient,
    private readonly request: CreateRequest,
    private readonly concurrent?: ConcurrentCreates,
  ) {
    this.inputs = request.inputs;
  }

  async run(): Promise<CreateOutcome> {
    // Only this look can tell, after a lost reply, whether an object is ours or was there before.
    const found = (await search(() => this.matches())) ?? [];
    this.canFind = !!this.external.declaration.find && !found.includes(UNKNOWN);
    this.others = this.canFind ? found : [];
    const { notes, seed } = this.request;
    const note = this.external.declaration.lookalikes && seed && creationNote(this.external, seed);
    this.refuseExisting(note);
    if (note) notes.set(note, this.others);
    let made: CreateOutcome;
    try {
      made = await retrying(
        () => this.attempt(),
        (error) => error.kind === "stale" || (error.mayHaveApplied && this.canFind),
      );
    } catch (error) {
      if (note && !this.mayExist) notes.delete(note);
      throw this.mayExist ? await this.accountFor(error as Error) : error;
    }
    if (note) notes.delete(note);
    if (this.lastMadeNote) notes.set(this.lastMadeNote, digest(made.id));
    if (this.sent > 1 && this.lost.length > 0) await this.removeTwins(made.id);
    return made;
  }

  private refuseExisting(note: string | undefined): void {
    const { lookalike, notes } = this.request;
    const [existing] = this.others;
    if (existing === undefined) return;
    if (lookalike === "made by a killed run" || !this.external.declaration.lookalikes) {
      throw new Error(this.alreadyExists(existing));
    }
    const beforeTheKill = note ? (notes.get(note) as string[] | undefined) : undefined;
    const orphan = beforeTheKill && this.others.find((id) => !beforeTheKill.includes(id));
    if (note && orphan) {
      // It may also be a twin resource's, so the refusal must not be for ever.
      notes.delete(note);
      throw new Error(`${this.alreadyExists(orphan)} If it is neither, run again to make another.`);
    }
    if (lookalike === "perhaps made by one") {
      log.warn(`${this.others.join(", ")} has the same name. An interrupted run may have made it.`);
    }
  }

  /** A create that was sent again may have landed twice. The object is made, so a failure here is only told. */
  private async removeTwins(id: string): Promise<void> {
    const { declaration } = this.external;
    try {
      const twins = ((await precaution(() => this.newMatches())) ?? []).filter((twin) => twin !== id);
      // Where objects may look the same it could be someone else's.
      if (twins.length > 0 && declaration.lookalikes) throw new Error(`${twins} looks the same.`);
      for (const twin of twins) await this.external.delete(twin, this.inputs, this.inputs, this.request.entries);
    } catch (error) {
      log.warn(`the create was sent more than once, and may have made a second object: ${(error as Error).message}`);
    }
  }

  private async attempt(): Promise<CreateOutcome> {
    const mayHaveExisted = this.mayExist;
    try {
      this.sent++;
      const request = this.send();
      return await (this.concurrent?.sent(request) ?? request);
    } catch (error) {
      const lost = error instanceof ApiError && error.mayHaveApplied;
      const duplicate = error instanceof AlreadyThere || isFailure(error, "duplicate");
      // A duplicate that follows no lost create of ours is somebody else's.
      this.mayExist = duplicate && !lost ? mayHaveExisted : this.mayExist || lost;
      if (!this.canFind || !(lost || (duplicate && mayHaveExisted))) throw error;

      if (lost) this.lost.push(error);
      const timedOut = lost && error.timedOutAt !== undefined;
      const looks = timedOut ? LOOKS_AFTER_A_TIME_OUT : duplicate ? LOOKS_AFTER_A_DUPLICATE : LOOKS_AFTER_A_LOST_REPLY;
      const id = await pollUpTo(looks, "the object whose create got no answer", () => this.find());
      if (id === undefined) throw error;
      if (neverShownAgain(this.external.definition, this.inputs).length === 0) return { id, shownOnce: {} };
      // What the lost reply held is never shown again, and the object is useless without it.
      await this.external.delete(id, this.inputs, this.inputs, this.request.entries);
      this.mayExist = false;
      throw new ApiError((error as Error).message, { kind: "stale" });
    }
  }

  private async send(): Promise<CreateOutcome> {
    const { declaration, definition } = this.external;
    const context = await this.context();
    const result = await withOperation(
      { observe: ({ writes, reply }) => (this.mayExist ||= writes && reply.status < 300) },
      () => declaration.create(context),
    );
    const id: unknown = typeof result === "object" ? result?.id : result;
    if (typeof id !== "string" || id === "") throw new Error("the reply to the create holds no id.");
    const shown = typeof result === "object" ? this.external.decode(result.reply) : {};
    const shownOnce = mapValues(definition.schema.fields, (field, name) =>
      field.shownOnce || (field.serverDefault && field.replaceOnChange) ? shown[name] : undefined,
    );
    return { id, shownOnce, failure: typeof result === "object" ? result.failure : undefined };
  }

  /** The error to give for a create that failed, but may have left an object behind. */
  private async accountFor(error: Error): Promise<Error> {
    const unsure = (next: string): Error => new Error(`${error.message} The object may have been created: ${next}.`);
    if (!this.canFind) return unsure(LOOK_FOR_IT);
    try {
      const timeoutMs = Math.max(timeLeft(), LAST_LOOK_MS);
      const id = await withOperation({ timeoutMs, signal: undefined }, () =>
        pollUpTo(3, "the object's fate", () => this.find()),
      );
      if (id !== undefined) return initFailed(this.external, { id, shownOnce: {} }, this.inputs, error);
      return this.lost.some(({ timedOutAt }) => timedOutAt) ? unsure("if so, the next run names it") : error;
    } catch {
      return unsure(this.external.declaration.lookalikes ? LOOK_FOR_IT : "if so, the next run names it");
    }
  }

  private async context(): Promise<NewObjectContext<unknown, Values>> {
    const { entries } = this.request;
    const context = await this.external.contextFor(this.inputs);
    return { ...context, entries, memory: this.external.memory, idempotencyKey: () => this.idempotencyKey() };
  }

  /** It follows from the URN, and from the last object made here for it, so that a forced replacement gets a new one. */
  private idempotencyKey(): string {
    const { notes, seed = randomUUID() } = this.request;
    this.lastMadeNote = `made ${this.external.account} ${this.external.definition.type} ${seed}`;
    return digest([seed, notes.get(this.lastMadeNote)]);
  }

  private async matches(): Promise<readonly string[]> {
    return [(await this.external.declaration.find?.(await this.context())) ?? []].flat();
  }

  private async newMatches(): Promise<readonly string[]> {
    const recent = (await this.matches()).filter((id) => !this.others.includes(id));
    if (recent.includes(UNKNOWN)) throw new Error("the create got no answer, and the object cannot be looked for.");
    return (await this.concurrent?.untaken(recent)) ?? recent;
  }

  private async find(): Promise<string | undefined> {
    const fresh = await this.newMatches();
    // Each lost try may have made one, and `removeTwins` sees to the rest.
    if (fresh.length > Math.max(this.lost.length, 1))
      throw new Error(`the create got no answer, and the object could be any of ${fresh.join(", ")}.`);
    if (fresh[0] !== undefined) this.concurrent?.take(fresh[0]);
    return fresh[0];
  }

  private alreadyExists(id: string): string {
    const { definition } = this.external;
    return alreadyExists(id, formatImportId(definition, id, this.inputs), neverShownAgain(definition, this.inputs));
  }
}
