// The bridged functions for connectors and secrets give each block as a list of one, under a plural name.
import { list } from "../../core";
import type { Field, Fields, ListField, LookupDefinition, NoFields, ObjectField, ResourceDefinition } from "../../core";
import { lookupOf, type idOutput } from "./lookup";

type Plural<Name> = Name extends `${string}${"ss" | "sh"}`
  ? `${Name}es`
  : Name extends "vertex"
    ? "vertices"
    : Name extends `${string}s`
      ? Name
      : Name extends `${infer Stem}gy`
        ? `${Stem}gies`
        : `${Name & string}s`;

const plural = (name: string): string =>
  /(ss|sh)$/.test(name)
    ? `${name}es`
    : name
        .replace(/gy$/, "gie")
        .replace(/^vertex$/, "vertice")
        .replace(/s?$/, "s");

type ListedField<F> = F extends { kind: "object"; fields: infer Inner }
  ? ListField<ObjectField<Listed<Inner>>, "optional">
  : F extends { kind: "list"; item: { kind: "object"; fields: infer Inner } }
    ? ListField<ObjectField<Listed<Inner>>, "optional">
    : F;

export type Listed<F> = {
  [K in keyof F as F[K] extends { kind: "object" } ? Plural<K> : Exclude<K, "forceDelete">]: ListedField<F[K]>;
};

function listed<F extends Fields>(fields: F): Listed<F> {
  const entries = Object.entries(fields).filter(([, field]) => !field.local);
  return Object.fromEntries(
    entries.map(([name, field]) => [field.kind === "object" ? plural(name) : name, listedField(field, name)]),
  ) as Listed<F>;
}

function listedField(field: Field, name: string): Field {
  const itemOf = ({ fields, typeName }: ObjectField): Field => ({
    kind: "object",
    presence: "optional",
    typeName,
    fields: listed(fields),
  });
  if (field.kind === "list" && field.item.kind === "object") return { ...field, item: itemOf(field.item) };
  if (field.kind !== "object") return field;
  const { wire = name, readFrom, variant, decode = (one) => one } = field;
  return list(itemOf(field), { wire, readFrom, variant, decode: (one, parent) => [decode(one, parent)] });
}

type Argument = "identifier" | "name" | "orgId" | "projectId";

export type ListedLookup<I, Expectable extends keyof I> = LookupDefinition<
  Pick<I, (Argument & keyof I) | Expectable>,
  Listed<I> & typeof idOutput
>;

/** The function that reads a connector or a secret. It fails unless the entity has the `expectable` values given. */
export function listedLookupOf<I extends Fields & { identifier: Field }, Expectable extends keyof I & string = never>(
  resource: ResourceDefinition<I, NoFields>,
  ...expectable: Expectable[]
): ListedLookup<I, Expectable> {
  const inputs = listed<Fields>(resource.inputs) as Fields & { identifier: Field };
  const lookup: LookupDefinition<object, object> = lookupOf(
    { ...resource, inputs },
    { expectable: expectable as string[] },
  );
  return lookup as ListedLookup<I, Expectable>;
}

/** A resource's block with further fields, which only the bridged function has. */
export const withFields = <F extends Fields, More extends Fields>(
  block: ObjectField<F>,
  more: More,
): ObjectField<Omit<F, keyof More> & More> => ({ ...block, fields: { ...block.fields, ...more } });
