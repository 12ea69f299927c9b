import type {
  ChangeContext,
  CollisionContext,
  CompleteContext,
  CreateContext,
  CreateResult,
  DeleteContext,
  ImportParts,
  Judgement,
  Listing,
  LossContext,
  NewObjectContext,
  NoListing,
  ObjectContext,
  ReplacementContext,
  UpdateContext,
} from "./contexts";
import type { Fields, GroupRules, ObjectField, Rule, ValuesOf } from "./fields/field";
import type { Problem } from "./fields/validate";

type Holds<Context> = { ask(context: Context): Promise<string | false | undefined> }["ask"];

/** How to reach one API. */
export interface VendorDeclaration<Client, Settings extends Fields> {
  /** Lower case. It names the config namespace and is part of every type token, so it can never change. */
  name: string;
  /** The `Provider`'s arguments, which are also the `<name>:*` config keys. */
  settings: Settings;
  /** Optional settings that its resources and functions cannot do without. */
  needs?: readonly NoInfer<keyof Settings & string>[];
  /**
   * Names the account that these settings lead to, the same way however its URL is spelt, and with no credential.
   * State records it, and a stack that is pointed at another is refused.
   */
  account(settings: ValuesOf<Settings>): string;
  connect(settings: ValuesOf<Settings>): Client;
  /**
   * The part of the account that the credential decides and only the API can tell, such as a project's id. State
   * records it too. It is asked for before each call on an object, so the client should remember it.
   * `undefined` is for an endpoint that cannot tell.
   */
  tenant?(client: Client): Promise<string | undefined>;
  /** The settings to use under the sandbox at `url`. Keep the account's name from `given`, and no credential. */
  sandbox?(url: string, given: Partial<ValuesOf<Settings>>): Partial<ValuesOf<Settings>>;
  /** @internal Variables that choose the account when these settings are given, besides the settings' own `env`. */
  accountVariables?(given: Partial<ValuesOf<Settings>>): readonly string[];
  /** Whether there is a bridged package of this name, whose resources move over in place. */
  bridged?: boolean;
}

/**
 * One resource type. Its functions report facts and make calls. The core decides what to call, retries, looks up a
 * create whose outcome is unknown, waits until reads show a write, and keeps state.
 */
export interface ResourceDeclaration<
  Client,
  I extends Fields,
  O extends Fields,
  Live extends object,
> extends GroupRules<NoInfer<keyof I & string>> {
  /** The class name, after its module if it has one: `platform.Project`. */
  type: string;
  inputs: I;
  outputs?: O;

  // The calls. Most resources need these five and nothing below them.

  /** The object as the API shows it, or `undefined` only when the API itself says that it is gone. */
  read(context: ObjectContext<Client, ValuesOf<I> & Partial<ValuesOf<O>>>): Promise<Live | undefined>;
  /**
   * The id of the object that a create with these inputs would make, or collide with. Without it a create is never
   * sent twice.
   * It gives `UNKNOWN` when the credential may not look, if the API itself refuses a duplicate. That counts as no `find`.
   * Where the API allows two such objects, it gives every id, so that a create that landed twice can be noticed.
   */
  find?(context: NewObjectContext<Client, ValuesOf<I>>): Promise<string | readonly string[] | undefined>;
  /** Makes the object exist and gives its id. */
  create(context: NewObjectContext<Client, ValuesOf<I>>): Promise<string | CreateResult>;
  /** Must be safe to repeat. Without it, every change replaces. */
  update?(context: UpdateContext<Client, ValuesOf<I>, NoInfer<Live>>): Promise<unknown>;
  /** A not-found error from here counts as success. */
  delete(context: DeleteContext<Client, ValuesOf<I>, ValuesOf<I> & Partial<ValuesOf<O>>>): Promise<unknown>;

  /**
   * It is a setting or a part of another object, which a read still shows after `delete`. Any other delete is confirmed
   * by reading until the object is gone. Default: true for a type with no `find`.
   */
  isSetting?: boolean;

  // What can be lost.

  /**
   * What the object holds that a program cannot make again, in words that follow "would lose": "its commits". It is then
   * never replaced unasked. A function says what it holds now, if anything, and only reads. `false` says nothing does.
   */
  holds?: string | false | Holds<LossContext<Client, ValuesOf<I>, Partial<ValuesOf<I> & ValuesOf<O>>>>;
  /**
   * The objects that a delete would take with it for good, each in words such as `volume set "data"`. While there are
   * any, the delete is refused. Leave out what the service made itself. It only reads.
   */
  contents?(context: LossContext<Client, ValuesOf<I>, ValuesOf<I> & Partial<ValuesOf<O>>>): Promise<readonly string[]>;
  /**
   * For a setting or a part of another object: a key for each entry that these inputs write. Resources that write the
   * same entry give the same key, whatever their type. See `Entries`. A create asks before it has an id, and after.
   */
  claims?(inputs: ValuesOf<I>, id: string | undefined): readonly string[];
  /** The inputs, or paths in them, whose text ends up in the id. Pulumi stores ids in plain text, so a secret there is refused. */
  idFrom?: readonly NoInfer<`${keyof I & string}${"" | `${"." | "["}${string}`}`>[];

  // Slow objects, and writes that get in each other's way.

  /**
   * What is left to do once the object exists: further calls, and waiting until it is ready. If this fails the object
   * is saved to state and the next `up` runs this again, so it must be safe to repeat.
   */
  complete?(context: CompleteContext<Client, ValuesOf<I>, NoInfer<Live>>): Promise<unknown>;
  /** Whether an object whose creation failed is in a state that it never leaves. The next `up` then replaces it. */
  isBeyondRepair?(live: NoInfer<Live>): boolean;
  /** Writes that give the same key take turns, across processes. Name the parent that they collide on. A create has no id yet. */
  lock?(inputs: ValuesOf<I>, id: string | undefined): string | undefined;
  /**
   * @internal For a type that `claims` one entry, and orders or merges its own writes: the steps of one process that
   * claim different entries may hold the `lock` together.
   */
  sharesLock?: boolean;
  /** The time a create, update or delete may take when `customTimeouts` does not say. Default: 20 minutes. */
  timeoutMs?: number;

  // Telling objects apart.

  /** The inputs whose values no two objects can share. A replacement that keeps them all deletes first. */
  identity?: readonly NoInfer<keyof I & string>[];
  /** Whether a replacement must delete first, where `identity` cannot say. Any of `news`, a list too, may be unknown. */
  collides?(
    olds: Partial<ValuesOf<I> & ValuesOf<O>>,
    news: Partial<ValuesOf<I>>,
    context: CollisionContext<Client>,
  ): boolean | Promise<boolean>;
  /**
   * For an API that lets objects look the same: the inputs that `find` searches by. Matches then do not stop a create,
   * unless its name is an auto-name, and after a lost reply the object is the one match that is new.
   */
  lookalikes?: readonly NoInfer<keyof I & string>[];

  // Importing.

  /**
   * The forms of an import id, such as `{projectId}/{id}`. Each placeholder is `id` or an input. One that may hold
   * the separators is written `{+id}`, as in a URI template.
   */
  importId?: string | readonly string[];
  /** Inputs that say where to look for an imported object, though no import id holds them: a region, say. */
  importHints?: readonly NoInfer<keyof I & string>[];
  /** Turns the parts of an import id that may be names into ids. `undefined` means that there is no such object. */
  locate?(context: { client: Client; parts: ImportParts }): Promise<ImportParts | undefined>;

  /** @internal How `pulumi-direct import` finds its objects. */
  listing?: Listing<Client> | NoListing;
  /**
   * @internal Mends the inputs that a program is given for an object that exists: `derived` has what a read showed, but for
   * defaults and empty values. `UNKNOWN` stands where the object has a secret. It may give a required input that counts
   * at creation only.
   */
  deriveInputs?(
    derived: Partial<ValuesOf<NoInfer<I>>>,
    state: Partial<ValuesOf<NoInfer<I>> & ValuesOf<NoInfer<O>>>,
  ): Partial<ValuesOf<NoInfer<I>>>;

  // Checking inputs at preview, in this order.

  /** Values for inputs that are still unset, from the others, which may be unknown or invalid. A throw fails the check. */
  fillIn?(inputs: Partial<ValuesOf<NoInfer<I>>>): Partial<ValuesOf<NoInfer<I>>>;
  /** Rules across inputs. They run at preview. */
  validate?: Rule<ValuesOf<NoInfer<I>>> | readonly Rule<ValuesOf<NoInfer<I>>>[];
  /**
   * For rules that only the API can tell: what is wrong with the inputs, any of which may be unknown. It runs at
   * preview when they are new or changed, and only reads.
   */
  vet?(context: { client: Client; inputs: ValuesOf<I> }): Promise<readonly Problem[]>;

  // Deciding on a change, in this order.

  /** Refines the diff with rules that come from state or from the API. It runs when an input changed, and only reads. */
  judge?(context: ChangeContext<Client, ValuesOf<I>, Partial<ValuesOf<I> & ValuesOf<O>>>): Promise<Judgement>;
  /** Why this replacement must not go ahead, if it must not. */
  refuseReplacement?(olds: Partial<ValuesOf<I>>, news: Partial<ValuesOf<I>>): string | false | undefined;
  /** For what only the API can tell: throws to stop a replacement. It runs once every input is known, and only reads. */
  vetReplacement?(
    context: ReplacementContext<Client, ValuesOf<I>, Partial<ValuesOf<I> & ValuesOf<O>>>,
  ): Promise<unknown>;
}

/** A `getX` function. */
export interface LookupDeclaration<Client, I extends Fields, O extends Fields> extends GroupRules<
  NoInfer<keyof I & string>
> {
  /** The function's name, after its module if it has one: `platform.getProject`. */
  name: string;
  inputs: I;
  outputs: O;
  validate?: Rule<ValuesOf<NoInfer<I>>> | readonly Rule<ValuesOf<NoInfer<I>>>[];
  /** Gives the document that `outputs` are read from, or `undefined` when nothing matches. It cannot write. */
  run(context: CreateContext<Client, ValuesOf<I>>): Promise<object | undefined>;
}

/** @internal How an account reaches each of its regions. The input `region` names one, and a read must show it. */
export interface Regions<Client = unknown, Local extends { name: string } = { name: string }> {
  /** The client for the region of this name or, with none, for the provider's. */
  enter(client: Client, name: string | undefined): Promise<Local>;
}

export type AnyVendor = VendorDeclaration<unknown, Fields>;

interface Definition<I, O> {
  readonly vendor: AnyVendor;
  readonly inputs: I;
  readonly outputs: O;
  /** The inputs as one object, with the rules across them. */
  readonly inputSchema: ObjectField;
  /** Inputs and outputs as one object. */
  readonly schema: ObjectField;
  /** The bridged package's token for the same thing. */
  readonly bridgedToken: string | undefined;
  /** @internal */
  readonly regions?: Regions;
  /** @internal The optional settings that it cannot do without. */
  readonly needs?: readonly string[];
}

export interface ResourceDefinition<I = Fields, O = Fields> extends Definition<I, O> {
  readonly kind: "resource";
  /** `<vendor>[/<module>]:<Class>` */
  readonly type: string;
  readonly declaration: ResourceDeclaration<unknown, Fields, Fields, object>;
  /** @internal */
  readonly isSetting: boolean;
}

export interface LookupDefinition<I = Fields, O = Fields> extends Definition<I, O> {
  readonly kind: "lookup";
  readonly declaration: LookupDeclaration<unknown, Fields, Fields>;
}
