// Joins the declarations, as they are at run time, with their doc comments, which only the compiler sees.
import path from "node:path";
import ts from "typescript";
import type { LookupDefinition, ResourceDefinition } from "../../providers/core/declaration";
import type { Field, Fields } from "../../providers/core/fields/field";
import { splitName } from "../../providers/core/vendor";
import { catalogFor } from "../../providers/vendors";
import { ROOT } from "./program";

export interface Property {
  name: string;
  description: string;
  field: Field;
  /** The object that it is, or that it is a list or map of. */
  block?: Block;
}

export interface Block {
  /** As the bridged packages name it under `types`. */
  typeName: string;
  properties: Property[];
  /** An earlier block with the same fields, which the types and the reference give in its place. The plugin's schema has both. */
  sameAs?: { typeName: string; path: string };
}

export interface Member<Definition> {
  module: string | undefined;
  name: string;
  description: string;
  definition: Definition;
  inputs: Property[];
  outputs: Property[];
}

export interface VendorApi {
  name: string;
  settings: Property[];
  resources: Member<ResourceDefinition>[];
  lookups: Member<LookupDefinition>[];
}

export const capitalize = (name: string): string => name.replace(/^./, (first) => first.toUpperCase());

const singular = (name: string): string =>
  name
    .replace(/ies$/, "y")
    .replace(/(ss|tus|x|ch|sh)es$/, "$1")
    .replace(/(?<!s|tu)s$/, "");

/** An Argo CD application set has some 2,000 blocks, nearly all of them repeats, and every `up` would have to parse them. */
const MAX_BLOCKS_IN_FULL = 500;

/** Each block with the path to it, every outer one before those inside it. */
const blocksIn = (properties: Property[], prefix = ""): [string, Block][] =>
  properties.flatMap(({ name, block }): [string, Block][] =>
    block ? [[prefix + name, block], ...blocksIn(block.properties, `${prefix}${name}.`)] : [],
  );

function withRepeatsMarked(properties: Property[]): Property[] {
  const blocks = blocksIn(properties);
  if (blocks.length <= MAX_BLOCKS_IN_FULL) return properties;
  const firsts: [string, Block][] = [];
  const isSame = ({ properties: one }: Block, { properties: other }: Block): boolean =>
    one.length === other.length &&
    one.every(({ name, field }, at) => name === other[at]?.name && field === other[at].field);
  for (const [path, block] of blocks) {
    const first = firsts.find(([, other]) => isSame(block, other));
    if (first) block.sameAs = { typeName: first[1].typeName, path: first[0] };
    else firsts.push([path, block]);
  }
  return properties;
}

export function describeVendor(program: ts.Program, name: string): VendorApi {
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(path.join(ROOT, "providers", name, "index.ts"));
  if (!source) throw new Error(`${name} has no index.ts`);
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the same module that catalogFor reads
  const values = require(source.fileName) as Record<string, unknown>;
  const symbols = new Map(
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(source) as ts.Symbol)
      .map((symbol) => [
        values[symbol.name],
        symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
      ]),
  );

  const undocumented: string[] = [];
  const docOf = (symbol: ts.Symbol | undefined, what: string): string => {
    // A key that a mapped type has renamed has its comment on the key it came from.
    const sources = symbol ? [symbol, ...checker.getRootSymbols(symbol)] : [];
    const text = sources.map((one) => ts.displayPartsToString(one.getDocumentationComment(checker))).find(Boolean);
    if (!text) undocumented.push(what);
    return text ?? "";
  };
  const typeAt = (symbol: ts.Symbol | undefined, key: string): ts.Symbol | undefined =>
    symbol && checker.getTypeOfSymbol(symbol).getProperty(key);

  const propertiesOf = (fields: Fields, holder: ts.Symbol | undefined, owner: string): Property[] =>
    Object.entries(fields).map(([fieldName, field]) => {
      const symbol = typeAt(holder, fieldName);
      let [inner, innerSymbol] = [field, symbol];
      while ("item" in inner) [inner, innerSymbol] = [inner.item, typeAt(innerSymbol, "item")];
      const property = { name: fieldName, description: docOf(symbol, `${owner}.${fieldName}`), field };
      if (inner.kind !== "object") return property;
      const typeName = owner + (inner.typeName ?? capitalize(inner === field ? fieldName : singular(fieldName)));
      return {
        ...property,
        block: { typeName, properties: propertiesOf(inner.fields, typeAt(innerSymbol, "fields"), typeName) },
      };
    });

  const memberOf = <D extends ResourceDefinition | LookupDefinition>(definition: D, qualified: string): Member<D> => {
    const symbol = symbols.get(definition);
    const parts = splitName(qualified);
    return {
      ...parts,
      definition,
      description: docOf(symbol, qualified),
      inputs: withRepeatsMarked(propertiesOf(definition.inputs, typeAt(symbol, "inputs"), capitalize(parts.name))),
      outputs: propertiesOf(definition.outputs, typeAt(symbol, "outputs"), capitalize(parts.name)),
    };
  };

  const { vendor, resources, lookups } = catalogFor(name);
  const byName = (a: Member<unknown>, b: Member<unknown>): number =>
    `${a.module}.${a.name}`.localeCompare(`${b.module}.${b.name}`, "en");
  const api = {
    name,
    settings: propertiesOf(vendor.settings, typeAt(symbols.get(vendor), "settings"), "Provider"),
    resources: resources.map((resource) => memberOf(resource, resource.declaration.type)).sort(byName),
    lookups: lookups.map((lookup) => memberOf(lookup, lookup.declaration.name)).sort(byName),
  };
  if (undocumented.length > 0) throw new Error(`${name}: these have no doc comment: ${undocumented.join(", ")}`);
  return api;
}

/** What a reader should know of a field beyond its description, from its options. */
export function notesOn(field: Field): string[] {
  const code = (value: unknown): string => `\`${JSON.stringify(value)}\``;
  const choices = field.kind === "string" ? field.oneOf : undefined;
  const notes = [
    choices && `One of ${choices.map(code).join(", ")}.`,
    field.default !== undefined && `Default: ${code(field.default)}.`,
    field.env && `Read from \`${field.env.join("` or `")}\` when unset.`,
    field.kind === "string" && field.autoName && "Made from the resource's name when unset.",
    field.replaceOnChange && "A change replaces the resource.",
    field.createOnly && "Used at creation only.",
    field.grantsAccess && "Grants access, so unset means closed.",
    field.secret && "Secret.",
  ];
  return notes.filter((note) => typeof note === "string");
}
