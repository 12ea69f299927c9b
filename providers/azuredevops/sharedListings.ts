// Where the API has no filter that is narrow enough, each of N creates would list the others. So a run keeps the listing.
import { randomUUID } from "node:crypto";
import type { AzureDevOps } from "../../clients/azuredevops";
import { ignoreErrors } from "../../clients/http";
import { Memo, currentOperation, log, precaution } from "../../operation";
import type { Journal } from "../core";
import { isGuid } from "./fields";
import { sameName } from "./names";

/** Until a list has been read this often, every look reads it. Most programs never keep one. */
export const READS_BEFORE_KEEPING = 8;
/** For this long, what someone else makes can go unseen. */
export const KEPT_FOR_MS = 30_000;

// The keys in a create's memory.
const KEPT_LOOK = "when it looked in a kept listing";
const LISTED = "the listing that was read for it";

interface Kind<Entry> {
  /** Such as `policy`. */
  noun: string;
  idOf(entry: Entry): string;
  /** When the server says that it was made. Only this can tell, after a lost reply, that it was not there before. */
  createdAt?(entry: Entry): string | undefined;
}

export interface Look<Entry> {
  /** The id or name of the project, or nothing for the organization. */
  project: string | undefined;
  /** What tells this list from the project's others. */
  filter?: string;
  list(): Promise<Entry[]>;
  /** `undefined` when it is gone. */
  read(id: string): Promise<Entry | undefined>;
  /** It is also asked about objects of the project's other lists. */
  matches(entry: Entry): boolean;
  /** A narrow look that makes the listing needless, unless it gives `undefined`. */
  search?(): Promise<Entry[] | undefined>;
  /**
   * For a create that succeeds on an object which exists, and so would take over one that is newer than the listing:
   * whether a new read shows for certain that there is none. `known` are the objects seen so far.
   */
  isAbsent?(known: readonly Entry[]): Promise<boolean>;
}

interface InRun {
  client: AzureDevOps;
  journal: Journal;
}

interface InCreate extends InRun {
  memory: Map<string, unknown>;
}

interface Kept<Entry> {
  entries: Entry[];
  begunAt: number;
  /** How many writes the journal had then. */
  writes: number;
}

/** In the journal, which the run's other providers read too. */
interface Write {
  project: string | undefined;
  /** Whoever knows what came of it, if anyone does. */
  knownTo?: string;
}

/** What one client has seen in one run. */
class Seen<Entry> {
  readonly id = randomUUID();
  readonly lists = new Map<string, { reads: number; kept?: Kept<Entry> }>();
  readonly listing = new Memo<Entry[]>();
  /** By id. One that was deleted has no entry. */
  readonly written = new Map<string, { project: string | undefined; entry: Entry | undefined }>();
  /** The server's clock is at least this many milliseconds ahead of ours. */
  clockLead: number | undefined;
}

/** Finds objects of one kind. A kept listing may say that there is none; that there is one, only a new read says. */
export class SharedListings<Entry> {
  private readonly runs = new WeakMap<object, WeakMap<AzureDevOps, Seen<Entry>>>();
  private readonly topic: string;

  constructor(private readonly kind: Kind<Entry>) {
    this.topic = `azuredevops wrote a ${kind.noun}`;
  }

  /** For a declaration's `find`. */
  async find(context: InCreate, look: Look<Entry>): Promise<string[]> {
    const found = await (currentOperation().isSearch
      ? this.beforeCreate(context, look)
      : this.afterLoss(context, look));
    return found.map(this.kind.idOf);
  }

  /** All that was there just before this create, if its `find` read the listing. */
  listedBefore({ memory }: InCreate): readonly Entry[] | undefined {
    return memory.get(LISTED) as Entry[] | undefined;
  }

  /** For a function. It cannot know what the run's providers write, so it lists again for what the listing lacks. */
  async lookUp(client: AzureDevOps, look: Look<Entry>): Promise<Entry | undefined> {
    const seen = this.seenIn(client, client);
    const match = keptIn(seen, look)?.entries.find(look.matches);
    const confirmed = match && (await this.confirm([match], look));
    return confirmed?.[0] ?? (await listAfresh(seen, look, () => 0)).find(look.matches);
  }

  /** Runs a create, which gives the new object. */
  async create(context: InRun, project: string | undefined, send: () => Promise<Entry>): Promise<Entry> {
    const entry = await this.sending(context, project, send);
    const seen = this.seenIn(context.journal, context.client);
    const lead = this.timeOf(entry) - Date.now();
    if (!Number.isNaN(lead)) seen.clockLead = Math.max(lead, seen.clockLead ?? lead);
    this.note(context, project, this.kind.idOf(entry), entry);
    return entry;
  }

  /** Runs an update or a delete. `entry` is what the object then is. */
  async change(
    context: InRun & { id: string },
    project: string | undefined,
    entry: Entry | undefined,
    send: () => Promise<unknown>,
  ): Promise<void> {
    await this.sending(context, project, send);
    this.note(context, project, context.id, entry);
  }

  private async beforeCreate({ client, journal, memory }: InCreate, look: Look<Entry>): Promise<Entry[]> {
    memory.delete(KEPT_LOOK);
    memory.delete(LISTED);
    const searched = await look.search?.();
    if (searched) return searched.filter(look.matches);

    const seen = this.seenIn(journal, client);
    const known = this.known(seen, journal, look);
    const matches = known?.filter(look.matches) ?? [];
    if (matches.length > 0) {
      const confirmed = await this.confirm(matches, look);
      if (confirmed) return confirmed;
    } else if (known && look.isAbsent) {
      if (await look.isAbsent(known)) return [];
    } else if (known && (!this.kind.createdAt || seen.clockLead !== undefined)) {
      memory.set(KEPT_LOOK, Date.now());
      return [];
    }
    const entries = await listAfresh(seen, look, () => journal.on(this.topic).length);
    memory.set(LISTED, entries);
    return entries.filter(look.matches);
  }

  /** The look after a create whose outcome is unknown. The core takes what it finds for the create's own. */
  private async afterLoss(context: InCreate, look: Look<Entry>): Promise<Entry[]> {
    const { client, journal, memory } = context;
    const found = ((await look.search?.()) ?? (await look.list())).filter(look.matches);
    const lookedAt = memory.get(KEPT_LOOK) as number | undefined;
    const { clockLead = Infinity } = this.seenIn(journal, client);
    const own = found.filter((entry) => lookedAt === undefined || this.timeOf(entry) >= lookedAt + clockLead);
    for (const entry of own) this.note(context, look.project, this.kind.idOf(entry), entry);

    const others = found.filter((entry) => !own.includes(entry)).map(this.kind.idOf);
    if (others.length === 0) return own;
    const foreign = `the ${this.kind.noun} ${others.join(", ")}`;
    if (own.length === 0) {
      throw new Error(`the create got no answer, and ${foreign} may be someone else's, so it was left as it is.`);
    }
    log.warn(`it doubles ${foreign}, which someone else made a moment before.`);
    return own;
  }

  /** The kept listing with this run's writes, unless it may lack one of them. */
  private known(seen: Seen<Entry>, journal: Journal, look: Look<Entry>): Entry[] | undefined {
    const kept = keptIn(seen, look);
    if (!kept) return undefined;
    const isHere = ({ project }: Write): boolean => mayBeOneProject(project, look.project);
    const since = journal.on<Write>(this.topic).slice(kept.writes);
    if (since.some((write) => write.knownTo !== seen.id && isHere(write))) return undefined;
    // A listing can lag behind a write, and someone can edit what we wrote. So both forms of an object count.
    const written = [...seen.written.values()].filter(isHere).flatMap(({ entry }) => entry ?? []);
    const isDeleted = (id: string): boolean => seen.written.has(id) && !seen.written.get(id)?.entry;
    return [...kept.entries.filter((entry) => !isDeleted(this.kind.idOf(entry))), ...written];
  }

  /** The objects as they are now, if all of them still match. */
  private confirm(entries: Entry[], look: Look<Entry>): Promise<Entry[] | undefined> {
    return precaution(async () => {
      const confirmed: Entry[] = [];
      for (const id of new Set(entries.map(this.kind.idOf))) {
        const live = await ignoreErrors(["notFound", "forbidden"], look.read(id));
        if (!live || !look.matches(live)) return undefined;
        confirmed.push(live);
      }
      return confirmed;
    });
  }

  private async sending<T>({ journal }: InRun, project: string | undefined, send: () => Promise<T>): Promise<T> {
    try {
      return await send();
    } catch (error) {
      journal.add(this.topic, { project } satisfies Write);
      throw error;
    }
  }

  private note({ client, journal }: InRun, project: string | undefined, id: string, entry: Entry | undefined): void {
    const seen = this.seenIn(journal, client);
    seen.written.set(id, { project, entry });
    journal.add(this.topic, { project, knownTo: seen.id } satisfies Write);
  }

  /** `NaN` when the object does not say. A time with no zone would be read as local, so it does not count. */
  private timeOf(entry: Entry): number {
    const text = this.kind.createdAt?.(entry) ?? "";
    return /(Z|[+-]\d\d:\d\d)$/.test(text) ? Date.parse(text) : NaN;
  }

  private seenIn(run: object, client: AzureDevOps): Seen<Entry> {
    const clients = this.runs.get(run) ?? new WeakMap<AzureDevOps, Seen<Entry>>();
    const seen = clients.get(client) ?? new Seen<Entry>();
    this.runs.set(run, clients.set(client, seen));
    return seen;
  }
}

const keyOf = <Entry>({ project = "", filter = "" }: Look<Entry>): string => `${project.toLowerCase()} ${filter}`;

function keptIn<Entry>(seen: Seen<Entry>, look: Look<Entry>): Kept<Entry> | undefined {
  const kept = seen.lists.get(keyOf(look))?.kept;
  // The clock may have been set back.
  const age = kept ? Date.now() - kept.begunAt : -1;
  return age >= 0 && age < KEPT_FOR_MS ? kept : undefined;
}

function listAfresh<Entry>(seen: Seen<Entry>, look: Look<Entry>, countWrites: () => number): Promise<Entry[]> {
  const key = keyOf(look);
  return seen.listing.fresh(key, async () => {
    const [begunAt, writes] = [Date.now(), countWrites()];
    const entries = await look.list();
    const reads = (seen.lists.get(key)?.reads ?? 0) + 1;
    seen.lists.set(key, { reads, kept: reads >= READS_BEFORE_KEEPING ? { entries, begunAt, writes } : undefined });
    return entries;
  });
}

/** Any name may be that of any id. */
const mayBeOneProject = (one = "", other = ""): boolean =>
  sameName(one, other) || (!!one && !!other && isGuid(one) !== isGuid(other));
