import { canonical, isEmpty, isRecord, getOwn, parseJson, type Values } from "../../core";
import { mapMembers } from "./model";

/** What a schema can say of a property, and thereby of all that is inside it. */
export type Mark = "createOnly" | "readOnly" | "writeOnly" | "rewritten";

/** Property names from the top down. An array and its items share a path, as schemas do not always write the `*`. */
type Path = readonly string[];

const MAX_REMEMBERED = 64;
const remembered = new Map<string, TypeSchema>();

/** A CloudFormation resource type schema, as the rules that it gives. */
export class TypeSchema {
  readonly root: Property;
  readonly marked: Record<Mark, Path[]>;
  readonly tags: Path;
  /** The properties whose values, joined by `|`, are a resource's identifier. */
  readonly primaryIdentifier: Path[];
  /** Each set of properties that no two resources share. */
  readonly identifiers: Path[][];
  readonly deletesFirst: boolean;

  static parse(text: string): TypeSchema {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    const schema = remembered.get(text) ?? new TypeSchema(parseJson(text) as Values);
    remembered.set(text, schema);
    return schema;
  }

  constructor(readonly document: Values) {
    // Some published copies leave `handlers` out altogether, which says nothing of updates.
    const updatable = !isRecord(document.handlers) || "update" in document.handlers;
    const names = Object.keys(document.properties ?? {});
    this.marked = {
      createOnly: updatable ? pathsOf(document.createOnlyProperties) : names.map((name) => [name]),
      readOnly: pathsOf(document.readOnlyProperties),
      writeOnly: pathsOf(document.writeOnlyProperties),
      rewritten: pathsOf(Object.keys(document.propertyTransform ?? {})),
    };
    this.tags = pathsOf([getOwn(document.tagging, "tagProperty")])[0] ?? ["Tags"];
    this.primaryIdentifier = pathsOf(document.primaryIdentifier);
    const others = Array.isArray(document.additionalIdentifiers) ? document.additionalIdentifiers : [];
    this.identifiers = [this.primaryIdentifier, ...others.map(pathsOf)];
    // Some types cannot have the old and the new resource at once.
    // https://github.com/aws-cloudformation/cloudformation-resource-schema/blob/d46e05a64c/README.md?plain=1#L38
    this.deletesFirst = document.replacementStrategy === "delete_then_create";
    this.root = new Property(this, [], [document]);
  }

  /** A node, with all that it refers to or offers as an alternative. */
  expand(node: unknown, seen = new Set<unknown>()): Values[] {
    if (!isRecord(node) || seen.has(node)) return [];
    seen.add(node);
    const target = typeof node.$ref === "string" ? stepsOf(node.$ref).reduce(getOwn, this.document) : undefined;
    const others = [target, node.allOf, node.anyOf, node.oneOf].flat();
    return [node, ...others.flatMap((other) => this.expand(other, seen))];
  }
}

/** A property at any depth of a resource's model, or the whole model, and what the schema says of it. */
export class Property {
  /** A list of settings by key, or a part of one. AWS shows all the settings, whichever were given. */
  readonly isAttributeList: boolean;
  private readonly nodes: Values[];
  private readonly members = new Map<string, Property>();
  private itemProperty: Property | undefined;

  constructor(
    private readonly schema: TypeSchema,
    readonly path: Path,
    nodes: unknown[],
    parent?: Property,
  ) {
    this.nodes = nodes.flatMap((node) => schema.expand(node));
    this.isAttributeList = !!parent?.isAttributeList || this.says("arrayType", "AttributeList");
  }

  member(name: string): Property {
    const known = this.members.get(name);
    if (known) return known;
    const nodes = this.nodes.flatMap(
      (node) =>
        getOwn(node.properties, name) ?? [...Object.values(node.patternProperties ?? {}), node.additionalProperties],
    );
    const member = new Property(this.schema, [...this.path, name], nodes, this);
    this.members.set(name, member);
    return member;
  }

  get item(): Property {
    return (this.itemProperty ??= new Property(
      this.schema,
      this.path,
      this.nodes.map((node) => node.items),
      this,
    ));
  }

  is(mark: Mark): boolean {
    return this.schema.marked[mark].some((path) => startsWith(this.path, path));
  }

  get isTags(): boolean {
    return this.isInTags && this.path.length === this.schema.tags.length;
  }

  get isInTags(): boolean {
    return startsWith(this.path, this.schema.tags);
  }

  /**
   * Tags have no order, though some schemas fail to say so.
   * https://github.com/hashicorp/terraform-provider-awscc/blob/f995d4f/internal/service/cloudformation/schemas/AWS_ECS_Cluster.json
   */
  get isOrdered(): boolean {
    return !this.isTags && !this.nodes.some((node) => node.insertionOrder === false);
  }

  /** Whether the schema gives the property this keyword, with this value. */
  says(keyword: string, value: unknown): boolean {
    return this.nodes.some((node) => [node[keyword]].flat().includes(value));
  }

  /** The schema names no members for it, as for a policy. */
  get isFreeForm(): boolean {
    return !this.nodes.some((node) => node.properties);
  }

  /** Its keys are chosen by the user rather than the names of properties. */
  get isMap(): boolean {
    const hasEntries = (node: Values): boolean =>
      isRecord(node.patternProperties) || isRecord(node.additionalProperties);
    return this.isFreeForm && (this.isTags || this.nodes.some(hasEntries));
  }

  /** Whether this value says no more than leaving the property out does. */
  isImplied(value: unknown): boolean {
    const stated = this.nodes.find((node) => "default" in node);
    return stated ? this.same(stated.default, value) : isEmpty(value) || value === false;
  }

  /** Whether two values differ at most in the order of keys and of unordered items. */
  same(a: unknown, b: unknown): boolean {
    return a === b || (a !== undefined && b !== undefined && this.form(a) === this.form(b));
  }

  /** Text that two values share exactly when they are the same. */
  form(value: unknown): string {
    return canonical(this.sorted(value));
  }

  /** The parts of a value that have a mark, or `undefined` if none has. */
  only(mark: Mark, value: unknown): unknown {
    if (this.is(mark)) return value;
    if (!this.leadsTo(mark)) return undefined;
    const parts = this.mapParts(value, (property, part) => property.only(mark, part));
    return typeof value === "object" && !isEmpty(parts) ? parts : undefined;
  }

  /** A value without the parts that have a mark. */
  without(mark: Mark, value: unknown): unknown {
    if (this.is(mark)) return undefined;
    return this.leadsTo(mark) ? this.mapParts(value, (property, part) => property.without(mark, part)) : value;
  }

  private leadsTo(mark: Mark): boolean {
    return this.schema.marked[mark].some((path) => startsWith(path, this.path));
  }

  private mapParts(value: unknown, change: (property: Property, part: unknown) => unknown): unknown {
    if (isRecord(value)) return mapMembers(value, (part, name) => change(this.member(name), part));
    if (!Array.isArray(value)) return value;
    const { item } = this;
    return value.map((part) => change(item, part)).filter((part) => part !== undefined);
  }

  private sorted(value: unknown): unknown {
    const parts = this.mapParts(value, (property, part) => property.sorted(part));
    if (!Array.isArray(parts) || this.isOrdered) return parts;
    const keyed = parts.map((part) => ({ part, key: canonical(part) }));
    return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ part }) => part);
  }
}

const startsWith = (path: Path, prefix: Path): boolean => prefix.every((step, index) => step === path[index]);

/** The steps of a JSON pointer. */
export const stepsOf = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));

export function pathsOf(pointers: unknown): Path[] {
  const texts = Array.isArray(pointers)
    ? pointers.filter((pointer) => /^\/properties\/[^*]/.test(String(pointer)))
    : [];
  return texts.map((pointer) =>
    stepsOf(pointer)
      .slice(1)
      .filter((step) => step !== "*"),
  );
}
