// What a declaration's functions are given, and what they give back.
import type { Journal } from "./journal";
import type { Values } from "./values";

interface Context<Client> {
  client: Client;
  /** @internal What the steps of this run have told each other. It is kept on disk, so it must hold no secret. */
  journal: Journal;
}

export interface ObjectContext<Client, State> extends Context<Client> {
  id: string;
  /** What is known of the object. When it is being imported, that is only what the import id says. */
  state: State;
  /** @internal The read is a refresh's, which drops the object from state if it is not found. */
  isRefresh?: boolean;
  /** @internal The read is to confirm a delete. */
  isAfterDelete?: boolean;
  /** @internal For the reads of a create or an update: the program's inputs, where `state` may still have old ones. */
  wanted?: Partial<State>;
  /** @internal What this step's `update` has left for the reads that follow it. */
  memory?: ReadonlyMap<string, unknown>;
}

/** What `holds` and `contents` are given. */
export interface LossContext<Client, Inputs, State> extends ObjectContext<Client, State> {
  /** What the program declared for this object, and so could make again. */
  declared: Partial<Inputs>;
  /** Those of the object that would take its place, which may be unknown. A delete is not told them. */
  inputs?: Inputs;
}

/** For a resource with `claims`: its entries in a document that others write too, by their keys. */
export interface Entries {
  /**
   * Notes what is there before an entry is written, or `undefined` for nothing. Call it for every entry, at every write:
   * only the first counts. State and this machine's disk keep `was` in plain text, so it must be no secret.
   */
  remember(key: string, was: unknown): void;
  /** Gives an entry up, and gives what to put back. `undefined` means that another resource claims it: leave it as it is. */
  release(key: string): { was: unknown } | undefined;
}

export interface DeleteContext<Client, Inputs, State> extends ObjectContext<Client, State> {
  entries: Entries;
  /** Only what the program declared, for a setting whose other parts are not this resource's to reset. */
  declared: Partial<Inputs>;
}

/** What `collides` may use to ask the API. It only reads. */
export interface CollisionContext<Client> extends Context<Client> {
  /** The old object's. */
  id: string;
  /** The top-level inputs whose change asks for the replacement. */
  replaces: readonly string[];
}

export interface ReplacementContext<Client, Inputs, State> extends CollisionContext<Client> {
  /** @internal For the object that would be deleted. `client` is for the new one, which may be in another region. */
  oldClient: Client;
  /** What is known of the object that would be deleted. */
  state: State;
  inputs: Inputs;
}

export interface ChangeContext<Client, Inputs, State> extends ObjectContext<Client, State> {
  /** Any of them may be unknown. */
  inputs: Inputs;
  /** @internal The engine asks whether it must be deleted ahead of a dependency that is replaced delete-first. */
  isDependent?: boolean;
  /** What the program declared before. */
  declared: Partial<Inputs>;
  /** The top-level inputs that differ from `state` by the fields' own rules. */
  changed: readonly string[];
}

/** What rules that are known only at run time make of a change. Names are those of top-level inputs. */
export interface Judgement {
  /** These differ in spelling only. */
  same?: readonly string[];
  /** The change of these is an update, though their fields ask for a new object. */
  inPlace?: readonly string[];
  /** The change of these takes a new object. */
  replaces?: readonly string[];
  /** The update erases data, and is refused as a replacement would be: "a change to imageId would erase its disk". */
  erases?: string;
  /** The inputs whose change `erases`. Drift in them is then left as it is. */
  erasing?: readonly string[];
}

export interface CreateResult {
  id: string;
  /** Read for `shownOnce` outputs, and for the parts of the address that the server chose. */
  reply: object;
  /** Why the creation did not finish, when the object is known to be this create's. It is then saved to state. */
  failure?: Error;
}

export interface CreateContext<Client, Inputs> extends Context<Client> {
  inputs: Inputs;
  /** The inputs in the API's terms. */
  body: Values;
}

/** What `find` and `create` are given. */
export interface NewObjectContext<Client, Inputs> extends CreateContext<Client, Inputs> {
  entries: Entries;
  /** @internal For an API that takes a client token: text that is this create's own, and the same after a killed run. */
  idempotencyKey(): string;
  /** @internal For the calls of this step. It never leaves the process. */
  memory: Map<string, unknown>;
}

interface LiveContext<Client, Inputs, Live> extends CreateContext<Client, Inputs> {
  entries: Entries;
  id: string;
  /** What `read` gave just now. */
  live: Live;
}

export interface CompleteContext<Client, Inputs, Live> extends LiveContext<Client, Inputs, Live> {
  /** A failed create is being resumed, and the object differs from the program. `update` sends the rest after this. */
  outdated: boolean;
}

export interface UpdateContext<Client, Inputs, Live> extends LiveContext<Client, Inputs, Live> {
  /** What the program declared before, as last seen on the server. A field that drifted away may be missing. */
  prior: Partial<Inputs>;
  /** Only what the program declares, with the `cleared` value of any field that it dropped. */
  body: Values;
  /** `live` with the program's fields laid over it and dropped ones removed, for an API that replaces the whole. */
  merged: Values;
  /** @internal An earlier try of this update may have been applied, in whole or in part. */
  isRetry?: boolean;
  /** @internal For the reads of this step, and its later tries. It never leaves the process. */
  memory: Map<string, unknown>;
  /** Whether any of these top-level inputs changed. */
  changed(...fields: (keyof Inputs & string)[]): boolean;
}

export type ImportParts = { id: string } & Record<string, string>;

/** @internal In a listing's `within`: its objects are in no other. */
export const ACCOUNT = "the account";

/** @internal */
export interface ListContext<Client> extends Context<Client> {
  /** The object to look into, with all that a read of it showed. There is none for the account. */
  parent: { type: string; id: string; state: Values } | undefined;
  /** For a reply that several types or parents need: `work` runs once in a walk. */
  once<T>(key: string, work: () => Promise<T>): Promise<T>;
}

/** @internal One object of a list. */
export interface Listed {
  id: string;
  /** The other parts of its import id, and any `importHints`. */
  at?: Values;
  /** What a person calls it, where no input says so. */
  name?: string;
  /** The service made it, or it is another account's. A program refers to it, and does not adopt it. */
  builtIn?: boolean;
  /** Why it is only referred to, as a built-in one is, though people made it. */
  leftOut?: string;
  /** Why no resource can stand for it, if none can. */
  unsupported?: string;
}

/** @internal How the objects of a type are found. */
export interface Listing<Client> {
  /** The types whose objects hold these, as `type` has them, or `ACCOUNT`. */
  within: readonly (string | RegExp)[];
  /** The objects directly in the parent, from every page. It only reads. */
  run(context: ListContext<Client>): Promise<readonly Listed[]>;
  /** It is a project or the like: a generated program has a file for each, and `--scope` takes its import id. */
  isScope?: boolean;
  /** As a listed object's `builtIn`, where a read can tell. A scope that is named is read and never listed. */
  isBuiltIn?(id: string, state: Values): boolean;
  overlaps?: Overlap;
}

/**
 * @internal Whether a resource in a stack stands for a listed object, or a part of it, where neither their addresses nor their
 * `claims` show that. Each is its outputs and its id.
 */
export type Overlap = (managed: Values, listed: Values) => boolean;

/** @internal Why a type has no listing: another type stands for the same objects, or the API has no way. */
export type NoListing = { comesOutAs: string; overlaps?: Overlap } | { impossible: string };
