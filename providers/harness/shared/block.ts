import {
  list,
  listOfOne,
  object,
  type Fields,
  type ListField,
  type ListOptions,
  type ObjectField,
  type ObjectOptions,
  type ValuesOf,
} from "../../core";

type Options<F extends Fields, R> = ListOptions<ValuesOf<F>> & { required?: R; item?: ObjectOptions<F> };

/** One object on the wire, which the bridged package gives as a list of at most one item. */
export function block<F extends Fields, R extends boolean = false>(
  fields: F,
  { item, ...options }: Options<NoInfer<F>, R> = {},
): ListField<ObjectField<F, "optional">, NoInfer<[R] extends [true] ? "required" : "optional">> {
  return list(object(fields, item), {
    minItems: options.required ? 1 : undefined,
    ...listOfOne,
    ...options,
  }) as never;
}
