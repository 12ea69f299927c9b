import { childField, type Field } from "../../providers/core/fields/field";
import { isAlwaysPresent } from "../../providers/core/fields/zeroValues";
import { restOfAddress } from "../../providers/core/lifecycle/importId";
import type { Found } from "../../providers/core/listing/walk";
import { UNKNOWN, getOwn, isEmpty, isRecord, mapValues, type Values } from "../../providers/core/values";
import { exportedName } from "../../providers/core/vendor";
import { Layout, type Home } from "./layout";
import { Names, ResourceNames, camelCase, fileStem, fullWords, nounOf, wordsOf } from "./names";
import { References, type Link } from "./references";
import { SUPPORT, supportFile, type Helper } from "./support";
import { Code, call, importOf, printed, quoted, templated } from "./syntax";

/** A document of more lines or characters than this gets a file of its own. */
const INLINE_DOCUMENT = { lines: 8, characters: 400 };

const HEADER = `// Adopts what the account holds. \`pulumi up\` then writes nothing to it, but \`pulumi destroy\` deletes what was adopted.
// Once it has run, the \`import\` options may go.`;

export interface Program {
  /** Texts by their paths from the program's folder. */
  files: Map<string, string>;
  /** The config keys that stand for secrets. */
  secretKeys: string[];
}

/** One value of a resource's inputs. `words` say where it is. */
type Leaf = (field: Field, value: unknown, block: Values, words: string[]) => unknown;

function mapLeaves(field: Field, value: unknown, leaf: Leaf, block: Values = {}, words: string[] = []): unknown {
  const inner = (item: unknown, key: string | number): unknown => {
    const label = typeof key === "string" ? key : getOwn(item, (field.kind === "list" && field.key) || "name");
    const step = typeof label === "string" ? wordsOf(label.slice(0, 40)) : [];
    const holder = field.kind === "object" ? (value as Values) : block;
    return mapLeaves(childField(field, key) as Field, item, leaf, holder, [...words, ...step]);
  };
  if (Array.isArray(value)) return value.map(inner);
  return isRecord(value) ? mapValues(value, inner) : leaf(field, value, block, words);
}

/** `objects` are all that were found. Those that are not `adopted` are read with `get` wherever one is referred to. */
export function writeProgram(vendor: string, objects: readonly Found[], adopted: ReadonlyMap<Found, Values>): Program {
  return new Writer(vendor, objects, adopted).write();
}

/** What one file has used so far. */
interface Uses {
  helpers: Set<Helper>;
  variables: Set<Found>;
  interpolates?: boolean;
}

class Writer {
  private readonly program: Program = { files: new Map(), secretKeys: [] };
  private readonly references: References;
  private readonly layout: Layout;
  private readonly names: ResourceNames;
  private readonly variables = new Map<Found, string>();
  private readonly exported = new Set<Found>();
  private readonly stems = new Map<Home, string>();
  private readonly documents = new Names("-");
  private readonly keys = new Names("");

  constructor(
    private readonly vendor: string,
    objects: readonly Found[],
    private readonly adopted: ReadonlyMap<Found, Values>,
  ) {
    this.references = new References(objects);
    this.names = new ResourceNames(["pulumi", vendor, ...Object.keys(SUPPORT)]);
    this.layout = new Layout([...adopted.keys()], (found) => this.targetsOf(found));
    const stems = new Names("-");
    for (const [home, resources] of this.layout.files) {
      this.stems.set(
        home,
        typeof home === "string" ? home : stems.take(fileStem([...nounOf(home), ...fullWords(home)])),
      );
      for (const found of resources) {
        for (const target of this.targetsOf(found).filter((one) => this.layout.refersTo(found, one))) {
          if (!this.variables.has(target)) this.variables.set(target, this.names.variable(target));
          if (this.layout.homeOf(target) !== home) this.exported.add(target);
        }
      }
    }
  }

  write(): Program {
    const { files } = this.program;
    const helpers = new Set<Helper>();
    const others = [...this.stems.values()].filter((stem) => stem !== "index").sort();
    for (const [home, resources] of new Map<Home, Found[]>([["index", []], ...this.layout.files])) {
      const uses: Uses = { helpers: new Set(), variables: new Set() };
      const statements = resources.map((found) => this.statementOf(found, uses));
      const imports = this.importsOf(home, uses, statements.length > 0, home === "index" ? others : []);
      const head = [...(home === "index" ? [HEADER] : []), ...imports].join("\n");
      files.set(`${this.stems.get(home) ?? "index"}.ts`, [head, ...statements].join("\n\n") + "\n");
      for (const helper of uses.helpers) helpers.add(helper);
    }
    if (helpers.size > 0) files.set("support.ts", supportFile(helpers));
    return this.program;
  }

  /** Its parent is among them, so that a destroy deletes it first. */
  private targetsOf(found: Found): Found[] {
    const inputs = this.adopted.get(found);
    if (!inputs) return [];
    const targets = new Set(found.parent && this.adopted.has(found.parent) ? [found.parent] : []);
    mapLeaves(found.definition.inputSchema, inputs, (field, value, block) => {
      const link = this.references.linkFor(found, field, value, block);
      return link && targets.add(link.target);
    });
    return [...targets];
  }

  private importsOf(home: Home, uses: Uses, hasResources: boolean, alsoLoaded: string[]): string[] {
    const byFile = new Map<string, string[]>(alsoLoaded.map((stem) => [stem, []]));
    for (const target of [...uses.variables].filter((one) => this.layout.homeOf(one) !== home)) {
      const stem = this.stems.get(this.layout.homeOf(target)) as string;
      byFile.set(stem, [...(byFile.get(stem) ?? []), this.variables.get(target) as string]);
    }
    if (uses.helpers.size > 0) byFile.set("support", [...uses.helpers]);
    return [
      ...(uses.interpolates ? ['import * as pulumi from "@pulumi/pulumi";'] : []),
      ...(hasResources ? [`import * as ${this.vendor} from "pulumi-direct/${this.vendor}";`] : []),
      ...[...byFile.keys()].sort().map((stem) => {
        const names = byFile.get(stem) as string[];
        return names.length > 0 ? importOf(names, `./${stem}`) : `import ${quoted(`./${stem}`)};`;
      }),
    ];
  }

  private statementOf(found: Found, uses: Uses): string {
    const { definition, id, importId, hints, outputs, parent } = found;
    const { holds, contents } = definition.declaration;
    const type = exportedName(definition.declaration.type);
    const variable = this.variables.get(found);
    const head = variable ? `${this.exported.has(found) ? "export " : ""}const ${variable} = ` : "";
    const name = this.names.logicalName(found);
    const inputs = this.adopted.get(found);
    if (!inputs) {
      // The engine gives a program the id that it asked for, so an import id would not do for references.
      const address = { ...hints, ...(id !== importId && restOfAddress(definition, outputs)) };
      return call(`${head}${this.vendor}.${type}.get`, [name, id, ...(isEmpty(address) ? [] : [address])]);
    }

    const referred = new Set<Found>();
    const args = mapLeaves(definition.inputSchema, inputs, (field, value, block, words) => {
      const link = this.references.linkFor(found, field, value, block);
      if (!link || !this.layout.refersTo(found, link.target)) return this.literalOf(found, field, value, words, uses);
      referred.add(link.target);
      return this.referenceTo(link, field, uses);
    });
    const waitsFor = parent && this.layout.refersTo(found, parent) && !referred.has(parent) ? parent : undefined;
    const options = {
      import: importId,
      ...((holds || contents) && { protect: true }),
      ...(waitsFor && { dependsOn: [new Code(this.use(waitsFor, uses))] }),
    };
    return call(`${head}new ${this.vendor}.${type}`, [name, args, options]);
  }

  private use(target: Found, uses: Uses): string {
    uses.variables.add(target);
    return this.variables.get(target) as string;
  }

  private referenceTo({ target, output, prefix }: Link, field: Field, uses: Uses): Code {
    const value = `${this.use(target, uses)}.${output}`;
    uses.interpolates ||= !!prefix;
    if (prefix) return new Code(`pulumi.interpolate\`${templated(prefix)}\${${value}}\``);
    const source = target.definition.schema.fields[output];
    const fits = (source?.kind ?? "string") === field.kind && (!source || isAlwaysPresent(source, !!source.readOnly));
    return new Code(fits ? value : `${value}.apply(${field.kind === "number" ? "Number" : "String"})`);
  }

  private literalOf(found: Found, field: Field, value: unknown, words: string[], uses: Uses): unknown {
    const helper = (name: Helper, argument: string): Code => (
      uses.helpers.add(name),
      new Code(`${name}(${printed(argument)})`)
    );
    if (value === UNKNOWN) {
      const key = this.keys.take(camelCase([...fullWords(found), ...words]));
      this.program.secretKeys.push(key);
      return helper(field.kind === "string" ? "secret" : "secretJson", key);
    }
    // Git may change a file's line ends, which only a document that is compared by its meaning can bear.
    if (typeof value !== "string" || !field.normalize || !value.isWellFormed()) return value;
    if (value.split("\n").length <= INLINE_DOCUMENT.lines && value.length <= INLINE_DOCUMENT.characters) return value;
    const stem = this.documents.take(fileStem([...nounOf(found), ...fullWords(found)]));
    const file = `documents/${stem}.${/^\s*[[{]/.test(value) ? "json" : /^[\w-]+:/m.test(value) ? "yaml" : "txt"}`;
    this.program.files.set(file, value);
    return helper("textOf", file);
  }
}
