import { isRecord, mapValues, type Values } from "../values";

/**
 * A reason why a value is wrong, perhaps with the path to the part that is. Anything falsy means that it is right.
 * With `isWarning` the value is taken all the same.
 */
export type Objection = string | { path: string; reason: string; isWarning?: boolean } | false | undefined | "";

/** A rule that reads a value which is not yet known is skipped until it is. */
export type Rule<T> = { check(value: T): Objection }["check"];

/** What may be said of any field. `T` is its type in a program. */
export interface FieldOptions<T> {
  /** Stored encrypted, and kept out of errors, logs and fixtures. */
  secret?: boolean;
  /** @internal For a top-level field that is `secret` only to keep its bulk out of diffs: messages do not mask it. */
  notSensitive?: boolean;
  /** For a top-level field: inputs that the server makes its value from. It is secret whenever one of them is. */
  derivedFrom?: readonly string[];
  /**
   * For a top-level field whose value the server makes: the inputs, or paths in them, whose update can change it. With `[]` none can.
   * The preview of any other update then knows it. Default: `"any"`.
   */
  changesWith?: readonly string[] | "any";
  /** A change here, or anywhere inside, makes a new object. */
  replaceOnChange?: boolean;
  /**
   * It lets someone in, so unset means closed: a value that appears on the server is drift, and an update removes it.
   * Give a function where a value that is neither empty nor false can still mean closed.
   */
  grantsAccess?: boolean | { opens(value: T, outputs: Values): boolean }["opens"];
  /** Unset, the server chooses the value. It cannot be cleared: removing it from a program leaves it as it is. */
  serverDefault?: boolean;
  /** `""`, `[]` and `{}` mean "not set", as they do to the bridged package, rather than "none". */
  emptyIsUnset?: boolean;
  /** The server shows a value even when a program sets none, so the output is never undefined. */
  alwaysShown?: boolean;
  /**
   * @internal When the bridged package has no output for it, and on the way back would take one for a value to clear. So
   * there is none here either. An example is the other spelling of a sign-in, which a read shows beside the declared one.
   */
  hidden?: "whenUnset" | "always";
  /** The API takes it and never shows it, so the last value sent is taken to hold. */
  writeOnly?: boolean;
  /** @internal For a write-only field: an update that leaves it out erases it. So an import that lacks it cannot be updated. */
  resent?: boolean;
  /** @internal For a text or a number: the objects that it may name. A generated program refers to those. */
  references?: string | Reference | readonly (string | Reference)[];
  /** It counts at creation only. A later change is no change. */
  createOnly?: boolean;
  /**
   * An output among inputs: the server sets it and a program may not. At the top level and with `deprecated`, a value
   * that passes `validate` is dropped with that warning, since the bridged package takes one.
   */
  readOnly?: boolean;
  /** @internal For a top-level field: the bridged package has the object's id under this name, and refuses state with `id` too. */
  isBridgedId?: boolean;
  /** Only the reply to the create shows it: an output, or an input that the server makes up when it is unset. */
  shownOnce?: boolean;
  /** Why the API is never told of it. A change updates state and writes nothing. */
  local?: string;
  /** Why it reaches the API only in another form, such as a name that is sent as an id. */
  indirect?: string;
  /** Environment variables that give a text field's value when it is unset; the first that is set wins. Once stored, an input's value stays. */
  env?: readonly string[];
  /**
   * @internal For an optional field: why it has no effect beside the other values of its block, in words that follow "has no
   * effect". The bridged package takes it all the same, so it is dropped with that warning.
   */
  unusedWhen?(block: Values, key: string, root: Values): string | false | undefined;
  /** @internal Whether the object's own value stands in place of the default. `last` are its inputs as last seen. */
  keepsValue?(last: Values, given: Values): boolean;
  deprecated?: string;
  validate?: Rule<T> | readonly Rule<T>[];

  /** Values with the same normal form are equal. `root` is all the inputs. */
  normalize?(value: T, root: Values): unknown;
  /** A looser normal form, used only to recognise a value in what the server sends back. */
  normalizeEcho?(value: T, root: Values): unknown;
  /** @internal For a top-level document: the paths inside at which two values differ, for the error of an import. */
  differences?(actual: T | undefined, declared: T, state: Values): readonly string[];

  /** Its place in the parent's wire object: `"spec.url"`, a list of keys, or `[]` to share the parent's. */
  wire?: string | readonly string[];
  /** Its place in replies, when that is not `wire`. */
  readFrom?: string | readonly string[];
  /** Set to false when the resource's own functions send it, in the URL or in another call. It is read as usual. */
  inBody?: boolean;
  /** What to send when it is removed from a program. Default: its key is left out. */
  cleared?: unknown;
  /** For one of several alternatives: wire values in the parent that say which is meant, such as `{ type: "Ssh" }`. */
  variant?: Readonly<Record<string, unknown>>;
  /** The last step to the wire, after any fields inside are mapped. `live` is what the server holds there now. */
  encode?(value: unknown, live: unknown): unknown;
  /** The first step from the wire, for a value that is present. Giving `undefined` means "not set". */
  decode?(wire: unknown, parent: Values): unknown;
}

/** @internal How a value names another object. A type's name alone stands for the id of an object of that type. */
export interface Reference {
  /** As the declaration's `type` has it. */
  type: string | RegExp;
  /** The top-level output that the value repeats. Default: the id. */
  output?: string;
  /** What the value has before that, for an object with these outputs. */
  prefix?(target: Values): string;
  /** For a field whose type of object another field names. `block` holds both. */
  when?(block: Values): boolean;
}

export interface AutoName {
  /** Default: 255. */
  maxLength?: number;
  /** @internal The character before the suffix. Default: a hyphen. */
  separator?: string;
  /** Makes the logical name fit the API's rules, before the suffix is added. */
  fit?(name: string): string;
  /** Whether these inputs give the name in another way. It then stays unset, as it does for an object made so. */
  unless?(inputs: Values): boolean;
}

export interface StringOptions extends FieldOptions<string> {
  oneOf?: readonly string[];
  /** Compares, and checks `oneOf`, without regard to case. */
  ignoreCase?: boolean;
  minLength?: number;
  maxLength?: number;
  /** What it must match, and the words for that, which follow "must". */
  pattern?: readonly [RegExp, string];
  /** Unset, it becomes the resource's logical name and a suffix. For a top-level input. */
  autoName?: boolean | AutoName;
}

export interface NumberOptions extends FieldOptions<number> {
  min?: number;
  max?: number;
}

export interface GroupRules<Name extends string = string> {
  /** Groups of fields of which one must be set. */
  exactlyOne?: readonly (readonly Name[])[];
  /** Groups of fields that exclude each other. */
  atMostOne?: readonly (readonly Name[])[];
}

export interface ObjectOptions<F extends Fields> extends FieldOptions<ValuesOf<F>>, GroupRules<keyof F & string> {
  /** What follows the parent's name in its name under `types`, when that is not the field's name in the singular. */
  typeName?: string;
}

export interface ListOptions<T> extends FieldOptions<T[]> {
  /** The field that tells the items apart. Changes are then followed item by item. */
  key?: string;
  minItems?: number;
  maxItems?: number;
}

export interface MapOptions<T> extends FieldOptions<Record<string, T>> {
  /** The only keys allowed. */
  keys?: readonly string[];
}

/** Whether a program must give a value (`required`), and whether one is always there after defaults (`filled`). */
export type Presence = "required" | "filled" | "optional";

interface Common<P extends Presence> {
  readonly presence: P;
  default?: unknown;
}

export interface StringField<P extends Presence = Presence> extends Common<P>, StringOptions {
  readonly kind: "string";
}
export interface NumberField<P extends Presence = Presence> extends Common<P>, NumberOptions {
  readonly kind: "number";
  readonly whole: boolean;
}
export interface BooleanField<P extends Presence = Presence> extends Common<P>, FieldOptions<boolean> {
  readonly kind: "boolean";
}
export interface ObjectField<F = Fields, P extends Presence = Presence>
  extends Common<P>, FieldOptions<unknown>, GroupRules {
  readonly kind: "object";
  readonly fields: F;
  typeName?: string;
}
export interface ListField<Item = Field, P extends Presence = Presence> extends Common<P>, ListOptions<unknown> {
  readonly kind: "list";
  readonly item: Item;
  readonly ordered: boolean;
}
export interface MapField<Item = Field, P extends Presence = Presence> extends Common<P>, MapOptions<unknown> {
  readonly kind: "map";
  readonly item: Item;
}

export type Field = StringField | NumberField | BooleanField | ObjectField | ListField | MapField;

export interface Fields {
  readonly [name: string]: Field;
}

/** The options of a value that no update changes. */
export const STABLE = { changesWith: [] } as const;

export type NoFields = Record<never, Field>;

/** The type of a field's value. */
export type ValueOf<F> = F extends { kind: "string" }
  ? string
  : F extends { kind: "number" }
    ? number
    : F extends { kind: "boolean" }
      ? boolean
      : F extends { kind: "object"; fields: infer Inner }
        ? ValuesOf<Inner>
        : F extends { kind: "list"; item: infer Item }
          ? ValueOf<Item>[]
          : F extends { kind: "map"; item: infer Item }
            ? Record<string, ValueOf<Item>>
            : never;

/** The type of a set of fields' values, once defaults are filled in. */
export type ValuesOf<F> = string extends keyof F
  ? Values
  : { -readonly [K in keyof F as F[K] extends { presence: "optional" } ? never : K]: ValueOf<F[K]> } & {
      -readonly [K in keyof F as F[K] extends { presence: "optional" } ? K : never]?: ValueOf<F[K]>;
    };

/** A field's options with their value type forgotten, for code that walks any field. */
export const optionsOf = (field: Field): FieldOptions<unknown> => field as FieldOptions<unknown>;

/** Whether a read can say anything about it. */
export const isReadable = (field: Field): boolean => !field.writeOnly && !field.createOnly && !field.local;

/** Whether `test` holds for the field or for any field inside it. */
export function someField(field: Field, test: (field: Field) => boolean): boolean {
  const inner = field.kind === "object" ? Object.values(field.fields) : "item" in field ? [field.item] : [];
  return test(field) || inner.some((child) => someField(child, test));
}

/** The field that describes what is at `key` of a value of `field`. */
export function childField(field: Field, key: string | number): Field | undefined {
  if (field.kind !== "object") return "item" in field ? field.item : undefined;
  return Object.hasOwn(field.fields, key) ? field.fields[key] : undefined;
}

/** A value without nulls, and without keys that no field describes. */
export function declaredPart(field: Field | undefined, value: unknown): unknown {
  if (!field) return undefined;
  if (Array.isArray(value)) return value.map((item, index) => declaredPart(childField(field, index), item));
  return isRecord(value) ? mapValues(value, (item, key) => declaredPart(childField(field, key), item)) : value;
}
