import type {
  BooleanField,
  Field,
  FieldOptions,
  Fields,
  ListField,
  ListOptions,
  MapField,
  MapOptions,
  NumberField,
  NumberOptions,
  ObjectField,
  ObjectOptions,
  Presence,
  StringField,
  StringOptions,
  ValueOf,
} from "./field";

/** The options that decide whether a value is always there, which the types follow. */
export interface Given<Required, Default> {
  required?: Required;
  /** Used, and sent, when a program gives no value. */
  default?: Default;
}

export type PresenceOf<Required, Default> = [Required] extends [true]
  ? "required"
  : [Default] extends [undefined]
    ? "optional"
    : "filled";

function build<F>(shape: object, options: Given<boolean, unknown> & Pick<StringOptions, "autoName"> = {}): F {
  const { required, ...rest } = options;
  const filled = rest.default !== undefined || rest.autoName;
  const presence: Presence = required ? "required" : filled ? "filled" : "optional";
  return { ...rest, ...shape, presence } as F;
}

export function string<
  R extends boolean = false,
  D extends string | undefined = undefined,
  A extends StringOptions["autoName"] = undefined,
>(options?: StringOptions & Given<R, D> & { autoName?: A }): StringField<NoInfer<PresenceOf<R, D | A>>> {
  return build({ kind: "string" }, options);
}

export function number<R extends boolean = false, D extends number | undefined = undefined>(
  options?: NumberOptions & Given<R, D>,
): NumberField<NoInfer<PresenceOf<R, D>>> {
  return build({ kind: "number", whole: false }, options);
}

export function integer<R extends boolean = false, D extends number | undefined = undefined>(
  options?: NumberOptions & Given<R, D>,
): NumberField<NoInfer<PresenceOf<R, D>>> {
  return build({ kind: "number", whole: true }, options);
}

export function boolean<R extends boolean = false, D extends boolean | undefined = undefined>(
  options?: FieldOptions<boolean> & Given<R, D>,
): BooleanField<NoInfer<PresenceOf<R, D>>> {
  return build({ kind: "boolean" }, options);
}

export function object<F extends Fields, R extends boolean = false, D extends object | undefined = undefined>(
  fields: F,
  options?: ObjectOptions<NoInfer<F>> & Given<R, D>,
): ObjectField<F, NoInfer<PresenceOf<R, D>>> {
  return build({ kind: "object", fields }, options);
}

/** Items whose order matters. */
export function list<Item extends Field, R extends boolean = false, D extends unknown[] | undefined = undefined>(
  item: Item,
  options?: ListOptions<ValueOf<NoInfer<Item>>> & Given<R, D>,
): ListField<Item, NoInfer<PresenceOf<R, D>>> {
  return build({ kind: "list", item, ordered: true }, options);
}

/** Items whose order does not matter. */
export function set<Item extends Field, R extends boolean = false, D extends unknown[] | undefined = undefined>(
  item: Item,
  options?: ListOptions<ValueOf<NoInfer<Item>>> & Given<R, D>,
): ListField<Item, NoInfer<PresenceOf<R, D>>> {
  return build({ kind: "list", item, ordered: false }, options);
}

/** The options of a list that a program gives where the API has one plain value, as the bridged packages often have. */
export const listOfOne = {
  maxItems: 1,
  encode: (items: unknown): unknown => (items as unknown[])[0],
  decode: (item: unknown): unknown[] => [item],
};

/** Values by key. A program that sets a map owns all of it, so a key added on the server is drift. */
export function map<Item extends Field, R extends boolean = false, D extends object | undefined = undefined>(
  item: Item,
  options?: MapOptions<ValueOf<NoInfer<Item>>> & Given<R, D>,
): MapField<Item, NoInfer<PresenceOf<R, D>>> {
  return build({ kind: "map", item }, options);
}
