import { Ajv, type ValidateFunction } from "ajv";
import { isObject } from "../core/json";
import type { Caller } from "./caller";
import { AwsError, invalid } from "./errors";
import { child, omitting, propertySteps, put, stepsOf, valuesOf, type Model } from "./pointers";
import type { SchemaDocument } from "./schemas";

/** What a type's handlers would do with a model, as far as its schema tells. */
export class ResourceType {
  private validator: ValidateFunction | undefined;

  constructor(
    readonly schema: SchemaDocument,
    readonly text: string,
  ) {}

  requireHandler(action: string): void {
    const { handlers, typeName } = this.schema;
    if (!handlers || action in handlers) return;
    throw new AwsError(
      "UnsupportedActionException",
      `Resource type ${typeName} does not support ${action.toUpperCase()} action`,
    );
  }

  validate(model: unknown): asserts model is Model {
    const validator = (this.validator ??= compile(this.schema));
    if (validator(model)) return;
    const reasons = (validator.errors ?? []).map(({ instancePath, message }) => `#${instancePath}: ${message}`);
    throw invalid(`Model validation failed (${reasons.join("; ")})`);
  }

  /** The identifier, once the model has all of its parts. */
  identifierOf(model: unknown): string | undefined {
    const parts = this.schema.primaryIdentifier.map((pointer) => valuesOf(model, pointer)[0]);
    return parts.includes(undefined) ? undefined : parts.join("|");
  }

  /** A new resource's model, with the names and read-only values that the service makes up. */
  completed(desired: Model, { account, region }: Caller, serial: number): Model {
    const { typeName, primaryIdentifier, createOnlyProperties, readOnlyProperties } = this.schema;
    const model = this.withDefaults(desired);
    const [, service = "", kind = ""] = typeName.toLowerCase().split("::");
    const generated = `${kind}-${serial.toString(16).padStart(12, "0")}`;
    const ownName = [...primaryIdentifier, ...createOnlyProperties]
      .filter((pointer) => /^\/properties\/(\w*Name)$/.test(pointer))
      .find((pointer) => [`${kind}name`, "name"].includes(String(propertySteps(pointer)[0]).toLowerCase()));
    const name = String((ownName && valuesOf(model, ownName)[0]) ?? generated);

    const madeUp = (pointer: string): unknown => {
      const type = child(this.schemaAt(pointer), "type");
      if (type === "array") return [];
      if (type !== "string" && !primaryIdentifier.includes(pointer)) return undefined;
      if (/Arn$/i.test(pointer)) return `arn:aws:${service}:${region}:${account}:${kind}/${name}`;
      return /Url$/i.test(pointer) ? `https://${service}.${region}.sandbox.invalid/${account}/${name}` : generated;
    };
    for (const pointer of [primaryIdentifier, readOnlyProperties, ownName ?? []].flat()) {
      if (valuesOf(model, pointer).length === 0) put(model, propertySteps(pointer), madeUp(pointer));
    }
    return model;
  }

  withDefaults(model: Model): Model {
    const fill = (node: unknown, value: unknown): unknown => {
      if (!isObject(value)) return value;
      const properties = Object.entries(child(node, "properties") ?? {});
      const defaults = properties.map(([name, inner]) => [name, child(this.resolve(inner), "default")]);
      return { ...Object.fromEntries(defaults.filter(([, fallback]) => fallback !== undefined)), ...value };
    };
    return this.rebuild(this.schema, model, fill) as Model;
  }

  /** The model as a read gives it: no write-only value, and an order of its own wherever order means nothing. */
  shown(model: Model): Model {
    const tags = this.resolve(this.schema.properties.Tags);
    const reorder = (node: unknown, value: unknown): unknown => {
      if (isObject(value)) return Object.fromEntries(Object.entries(value).reverse());
      const isUnordered = node !== undefined && (child(node, "insertionOrder") === false || node === tags);
      return Array.isArray(value) && isUnordered ? value.toReversed() : value;
    };
    return this.rebuild(this.schema, omitting(model, this.schema.writeOnlyProperties), reorder) as Model;
  }

  /** A copy of a value, in which `change` has had each part along with its schema. */
  private rebuild(reference: unknown, value: unknown, change: (node: unknown, value: unknown) => unknown): unknown {
    const node = this.resolve(reference);
    if (Array.isArray(value)) {
      const items = value.map((item) => this.rebuild(child(node, "items"), item, change));
      return change(node, items);
    }
    if (!isObject(value)) return value;
    const members = Object.entries(value).map(([name, inner]) => [
      name,
      this.rebuild(child(child(node, "properties"), name), inner, change),
    ]);
    return change(node, Object.fromEntries(members));
  }

  private schemaAt(pointer: string): unknown {
    const inside = (parent: unknown, step: string): unknown => this.resolve(child(child(parent, "properties"), step));
    return propertySteps(pointer).reduce(inside, this.schema);
  }

  private resolve(node: unknown): unknown {
    const reference = child(node, "$ref");
    return typeof reference === "string" ? this.resolve(stepsOf(reference).reduce(child, this.schema)) : node;
  }
}

function compile({ $schema, $id, handlers, readOnlyProperties, ...rules }: SchemaDocument): ValidateFunction {
  // AWS applies patterns in Java. Those that JavaScript cannot compile match anything here.
  const regExp = (pattern: string): RegExp => {
    try {
      return new RegExp(pattern, "u");
    } catch {
      return new RegExp("");
    }
  };
  const code = { optimize: false, regExp: Object.assign(regExp, { code: "regExp" }) };
  const options = { strict: false, logger: false, meta: false, validateSchema: false, validateFormats: false } as const;
  return new Ajv({ ...options, inlineRefs: false, code }).compile({ type: "object", ...rules });
}
