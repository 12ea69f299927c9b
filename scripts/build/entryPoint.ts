// The declarations' own types are inferred, and slow to check. Every `pulumi up` checks the types that it imports,
// at times with a TypeScript as old as 3.8, so programs get plain interfaces instead.
import type { LookupDefinition, ResourceDefinition } from "../../providers/core/declaration";
import type { Field } from "../../providers/core/fields/field";
import { isAlwaysPresent } from "../../providers/core/fields/zeroValues";
import { capitalize, notesOn, type Member, type Property, type VendorApi } from "./describe";

/** `input` is wrapped in `pulumi.Input`, `plain` is an argument of `getX`, and `output` is what comes back. */
type Side = "input" | "plain" | "output";

export function entryScript({ name, resources, lookups }: VendorApi): string {
  const functions = lookups.flatMap((lookup) => lookup.module?.toLowerCase() ?? [lookup.name, `${lookup.name}Output`]);
  const names = new Set([
    "Provider",
    "config",
    "types",
    ...resources.map((one) => one.module?.toLowerCase() ?? one.name),
    ...functions,
  ]);
  return [
    '"use strict";',
    'Object.defineProperty(exports, "__esModule", { value: true });',
    `const api = require("./providers/hosts/dynamic/entryPoint").entryPoint(require("./providers/${name}"));`,
    // Spelt out, so that an ES module can import each by name.
    ...[...names].map((exported) => `exports.${exported} = api.${exported};`),
    "",
  ].join("\n");
}

export function entryTypes(api: VendorApi): string {
  const root = new Scope();
  root.lines.push('import * as pulumi from "@pulumi/pulumi";');
  const types = root.child("types");
  const [input, output] = [types.child("input"), types.child("output")];
  const writerFor = ({ module }: Member<unknown>): Writer =>
    new Writer(module, root.child(module?.toLowerCase()), input.child(module), output.child(module));

  new Writer(undefined, root, input, output).provider(api);
  for (const resource of api.resources) writerFor(resource).resource(resource);
  for (const lookup of api.lookups) writerFor(lookup).lookup(lookup);
  return root.print("export declare ") + "\n";
}

/** A namespace. */
class Scope {
  readonly lines: string[] = [];
  private readonly children = new Map<string, Scope>();

  child(name: string | undefined): Scope {
    if (name === undefined) return this;
    if (!this.children.has(name)) this.children.set(name, new Scope());
    return this.children.get(name) as Scope;
  }

  print(prefix = ""): string {
    const nested = [...this.children].map(([name, scope]) => `@@namespace ${name} {\n${scope.print()}\n}`);
    return [...this.lines, ...nested].join("\n").replaceAll("@@", prefix);
  }
}

function comment(description: string, field?: Field): string {
  const deprecation = field?.deprecated ? [`@deprecated ${field.deprecated}`] : [];
  const text = [description, ...(field ? notesOn(field) : []), ...deprecation].join(" ");
  return `/** ${text.replaceAll("*/", "*\\/").replaceAll("\n", "\n * ")} */`;
}

class Writer {
  constructor(
    private readonly module: string | undefined,
    private readonly scope: Scope,
    private readonly inputTypes: Scope,
    private readonly outputTypes: Scope,
  ) {}

  provider({ name, settings }: VendorApi): void {
    const optional = settings.map((setting) => ({
      ...setting,
      field: { ...setting.field, presence: "optional" as const },
    }));
    this.declareBlocks(optional, [["input", ""]]);
    this.declare(this.scope, "interface ProviderArgs", this.members(optional, "input"));
    this.scope.lines.push(
      comment(`The settings for one ${name} account, in place of the stack's \`${name}:*\` config.`),
    );
    this.declare(this.scope, "class Provider extends pulumi.ProviderResource", [
      "static isInstance(obj: unknown): obj is Provider;",
      "constructor(name: string, args?: ProviderArgs, opts?: pulumi.ResourceOptions);",
      ...this.outputs(optional),
    ]);
    const constants = optional.map(
      (one) => `${comment(one.description)}\nconst ${one.name}: ${this.typeOf(one, "output")} | undefined;`,
    );
    this.scope.child("config").lines.push(...constants);
  }

  resource({ name, description, inputs, outputs }: Member<ResourceDefinition>): void {
    const all = [...inputs, ...outputs];
    this.declareBlocks(all, [["input", ""]]);
    this.declare(this.scope, `interface ${name}Args`, this.members(inputs, "input"));
    this.declare(this.scope, `interface ${name}State`, this.members(all, "input", true));
    this.scope.lines.push(comment(description));
    this.declare(this.scope, `class ${name} extends pulumi.CustomResource`, [
      comment("Reads an existing object by its import id, without managing it."),
      `static get(name: string, id: pulumi.Input<pulumi.ID>, state?: ${name}State, opts?: pulumi.CustomResourceOptions): ${name};`,
      `static isInstance(obj: unknown): obj is ${name};`,
      `constructor(name: string, args${optionalMark(inputs)}: ${name}Args, opts?: pulumi.CustomResourceOptions);`,
      ...this.outputs(all),
    ]);
  }

  lookup({ name, description, inputs, outputs }: Member<LookupDefinition>): void {
    const type = capitalize(name);
    const echoed = inputs.filter((one) => !outputs.some((other) => other.name === one.name));
    this.declareBlocks(
      inputs,
      [
        ["plain", ""],
        ["input", "Args"],
      ],
      false,
    );
    this.declareBlocks([...echoed, ...outputs], []);
    this.declare(this.scope, `interface ${type}Args`, this.members(inputs, "plain"));
    this.declare(this.scope, `interface ${type}OutputArgs`, this.members(inputs, "input", false, "Args"));
    this.declare(this.scope, `interface ${type}Result`, this.members([...echoed, ...outputs], "output"));
    const mark = optionalMark(inputs);
    this.scope.lines.push(
      comment(description),
      `@@function ${name}(args${mark}: ${type}Args, opts?: pulumi.InvokeOptions): Promise<${type}Result>;`,
      comment(description),
      `@@function ${name}Output(args${mark}: ${type}OutputArgs, opts?: pulumi.InvokeOutputOptions): pulumi.Output<${type}Result>;`,
    );
  }

  /** Declares the interfaces of nested objects: one for each input side given, and one for outputs. */
  private declareBlocks(
    properties: Property[],
    sides: [Side, suffix: string][],
    asOutput = true,
    inOutput = false,
  ): void {
    for (const { block, field } of properties) {
      if (!block || block.sameAs) continue;
      const isOutput = inOutput || !!field.readOnly;
      for (const [side, suffix] of sides) {
        this.declare(
          this.inputTypes,
          `interface ${block.typeName}${suffix}`,
          this.members(block.properties, side, isOutput, suffix),
        );
      }
      if (asOutput)
        this.declare(
          this.outputTypes,
          `interface ${block.typeName}`,
          this.members(block.properties, "output", isOutput),
        );
      this.declareBlocks(block.properties, sides, asOutput, isOutput);
    }
  }

  /** `serverOwned` makes every input optional, and every output that has a zero value present. */
  private members(properties: Property[], side: Side, serverOwned = false, suffix = ""): string[] {
    return properties.map((property) => {
      const { name, description, field } = property;
      const present =
        side === "output" ? isAlwaysPresent(field, serverOwned || !!field.readOnly) : isNeeded(field) && !serverOwned;
      const type = this.typeOf(property, side, suffix) + (present || side !== "input" ? "" : " | undefined");
      return `${comment(description, field)}\n${name}${present ? "" : "?"}: ${side === "input" ? `pulumi.Input<${type}>` : type};`;
    });
  }

  private outputs(properties: Property[]): string[] {
    return properties.map((property) => {
      const { name, description, field } = property;
      const type = this.typeOf(property, "output") + (isAlwaysPresent(field, !!field.readOnly) ? "" : " | undefined");
      return `${comment(description, field)}\nreadonly ${name}: pulumi.Output<${type}>;`;
    });
  }

  private typeOf(property: Property, side: Side, suffix = "", field: Field = property.field): string {
    if (field.kind === "object") {
      const place = [
        "types",
        side === "output" ? "output" : "input",
        this.module,
        (property.block?.sameAs ?? property.block)?.typeName,
      ];
      return place.filter(Boolean).join(".") + suffix;
    }
    if (!("item" in field)) return field.kind;
    const item = this.typeOf(property, side, suffix, field.item);
    const wrapped = side === "input" ? `pulumi.Input<${item}>` : item;
    return field.kind === "list" ? `${wrapped}[]` : `{ [key: string]: ${wrapped} }`;
  }

  private declare(scope: Scope, head: string, members: string[]): void {
    scope.lines.push(`@@${head} {`, ...members.map((member) => member.replace(/^/gm, "  ")), "}");
  }
}

/** A required field may be left to its environment variable. */
const isNeeded = (field: Field): boolean => field.presence === "required" && !field.env;

const optionalMark = (inputs: Property[]): string => (inputs.some(({ field }) => isNeeded(field)) ? "" : "?");
