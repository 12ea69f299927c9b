// An entity's YAML repeats some of its inputs, and Harness refuses a request that disagrees with it.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/pipeline-service/service/src/main/java/io/harness/pms/pipeline/mappers/PMSPipelineDtoMapper.java#L210
import { isDeepStrictEqual } from "node:util";
import { UNKNOWN, canonical, hasUnknown, isEmpty, isRecord, getOwn, mapValues, withoutByteOrderMark } from "../../core";
import { yaml, yamlAsText, yamlPosition } from "../../core";
import type { Fields, Given, Objection, PresenceOf, StringField, StringOptions, Values } from "../../core";
import { tagMap, type TagMap } from "../shared/tags";
import { edited, type Edit } from "./edit";

export interface BodyShape {
  /** The input that holds it. Default: `yaml`. */
  input?: string;
  /** Its one top-level key, if it has one. */
  root?: string;
  /** The inputs that it repeats, each with its dotted path under that key. */
  repeats?: Readonly<Record<string, string>>;
  /** Of those, the ones that Harness needs there. They are added to YAML that lacks them. */
  completes?: readonly string[];
  /** The labels for which Harness takes the YAML's value over the input's, and does not refuse the two. */
  prevails?: readonly string[];
  /** Takes out of a document what Harness adds when it writes the text anew. */
  withoutDefaults?(document: unknown): unknown;
}

export interface Heading {
  name?: string;
  description?: string;
  tags: TagMap;
}

export const ADDRESS = { identifier: "identifier", orgId: "orgIdentifier", projectId: "projectIdentifier" };
export const LABELS = { name: "name", description: "description", tags: "tags" };

/** Invalid YAML, as in a file that was broken in Git, gives none. */
function documentsIn(text: string): unknown[] {
  try {
    return yamlAsText(text);
  } catch {
    return [];
  }
}

const strictMeaning = yaml().normalize;

/** The YAML of one family of entities. */
export class YamlBody {
  readonly input: string;
  private readonly repeats: Readonly<Record<string, string>>;

  constructor(private readonly shape: BodyShape) {
    this.input = shape.input ?? "yaml";
    this.repeats = shape.repeats ?? {};
  }

  /** Whether its entities have a name, a description and tags. */
  get hasLabels(): boolean {
    return "name" in this.repeats;
  }

  field<R extends boolean = false>(
    options?: StringOptions & Given<R, undefined>,
  ): StringField<PresenceOf<R, undefined>> {
    return { ...yaml(options), normalizeEcho: (text: string, inputs: Values) => this.echoOf(text, inputs) };
  }

  /** A resource's inputs, with its name, description and tags made to follow this YAML. */
  labelled<I extends Fields>(inputs: I): I {
    const follow = (name: string): object => ({
      derivedFrom: [this.input],
      changesWith: [this.input],
      unusedWhen: (given: Values) =>
        this.overrules(given, name) && `beside the ${name} in ${this.input}, which Harness uses`,
    });
    return { ...inputs, ...mapValues(LABELS, (name) => inputs[name] && { ...inputs[name], ...follow(name) }) };
  }

  /** One rule for each input, so that one which is not yet known does not hold back the others. */
  get rules(): ((inputs: Values) => Objection)[] {
    const agreements = Object.keys(this.repeats).map((name) => (inputs: Values) => this.disagreement(inputs, name));
    return [(inputs) => this.misshapen(this.given(inputs)), ...agreements];
  }

  /** The program's text, if it has any. */
  given(inputs: Values): string | undefined {
    return inputs[this.input] as string | undefined;
  }

  /** The text at a dotted path under the root. It is unknown while the YAML is. */
  textAt(text: string | undefined, key: string): string | undefined {
    if (text === UNKNOWN) return UNKNOWN;
    const value = this.valueAt(text, key);
    return typeof value === "string" && value ? value : undefined;
  }

  heading(text: string | undefined): Heading {
    const tags = this.valueAt(text, "tags");
    const entries = Object.entries(isRecord(tags) ? tags : {});
    return {
      name: this.textAt(text, "name"),
      description: this.textAt(text, "description"),
      tags: Object.fromEntries(entries.map(([key, value]) => [key, typeof value === "string" ? value : ""])),
    };
  }

  /** The text to send: as written, but for a byte-order mark and whatever Harness needs that it lacks. */
  completed(text: string, inputs: Values): string {
    const lacks = (name: string): boolean =>
      !isEmpty(inputs[name]) && !hasUnknown(inputs[name]) && isEmpty(this.valueAt(text, this.keyOf(name)));
    return this.withInputs(text, inputs, (this.shape.completes ?? []).filter(lacks));
  }

  /** Harness's own text, made to say what these inputs do. An empty one is taken out. */
  rewritten(text: string, inputs: Values): string {
    const differs = (name: string): boolean => inputs[name] !== undefined && !this.agrees(text, inputs, name);
    return this.withInputs(text, inputs, Object.keys(inputs).filter(differs));
  }

  /** Whether two texts mean the same. `loosely`, quoting does not count, nor does what Harness adds. */
  saysTheSame(a: string, b: string, loosely: boolean): boolean {
    const meaningOf = (text: string): unknown => (loosely ? this.echoOf(text, {}) : strictMeaning?.(text, {}));
    return canonical(meaningOf(a)) === canonical(meaningOf(b));
  }

  /**
   * Whether a text holds more than Harness writes for an entity that is made with no YAML.
   * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/127-cd-nextgen-entities/src/main/java/io/harness/ng/core/service/mappers/ServiceElementMapper.java#L65
   */
  saysMoreThanItsInputs(text: string): boolean {
    const written = [...Object.values(this.repeats), ...Object.values(LABELS)];
    return Object.entries(Object(this.valueAt(text)) as Values).some(
      ([key, value]) => !written.includes(key) && !isEmpty(value) && value !== "false",
    );
  }

  /** Whether a text is of this family, and at odds with none of these inputs. */
  describes(text: string, inputs: Values, names: readonly string[]): boolean {
    const all = { ...inputs, [this.input]: text };
    return !this.misshapen(text) && !names.some((name) => name in this.repeats && this.disagreement(all, name));
  }

  private echoOf(text: string, inputs: Values): unknown {
    const documents = documentsIn(this.completed(text, inputs));
    return documents.length > 0 ? documents.map((one) => this.shape.withoutDefaults?.(one) ?? one) : text;
  }

  private keyOf(name: string): string {
    return this.repeats[name] ?? name;
  }

  private pathOf(key?: string): string[] {
    return [this.shape.root ?? [], key?.split(".") ?? []].flat();
  }

  private valueAt(text: string | undefined, key?: string): unknown {
    return text ? this.pathOf(key).reduce(getOwn, documentsIn(text)[0]) : undefined;
  }

  private withInputs(text: string, inputs: Values, names: readonly string[]): string {
    const editOf = (name: string): Edit => {
      const value = name === "tags" ? tagMap(inputs.tags as string[]) : (inputs[name] as string);
      return [this.pathOf(this.keyOf(name)), isEmpty(value) ? undefined : value];
    };
    return edited(withoutByteOrderMark(text), this.misshapen(text) ? [] : names.map(editOf));
  }

  private agrees(text: string | undefined, inputs: Values, name: string): boolean {
    if (name === "tags") return isDeepStrictEqual(tagMap(inputs.tags as string[]), this.heading(text).tags);
    const key = this.keyOf(name);
    // A reference to the entity's own scope may have that scope in front, or not.
    const plain = (value: unknown = ""): string => String(value).replace(key.endsWith("Ref") ? /^\w+\./ : /^$/, "");
    return plain(inputs[name]) === plain(this.textAt(text, key));
  }

  private misshapen(text: string | undefined): Objection {
    if (text === undefined) return undefined;
    if (documentsIn(text).length > 1) return { path: this.input, reason: "must be a single YAML document" };
    const reason = this.shape.root ? `must have a top-level ${this.shape.root} map` : "must be a map";
    return !isRecord(this.valueAt(text)) && { path: this.input, reason };
  }

  /**
   * Harness takes `tags: []` for no word on tags, and falls back on the YAML's.
   * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/127-cd-nextgen-entities/src/main/java/io/harness/ng/core/environment/mappers/EnvironmentMapper.java#L72
   */
  private overrules(inputs: Values, name: string): boolean {
    const canBeOverruled = isEmpty(inputs[name]) ? name === "tags" : !!this.shape.prevails?.includes(name);
    if (inputs[name] === undefined || !canBeOverruled) return false;
    const text = this.given(inputs);
    return !isEmpty(this.valueAt(text, name)) && !this.agrees(text, inputs, name);
  }

  private disagreement(inputs: Values, name: string): Objection {
    const [text, key] = [this.given(inputs), this.keyOf(name)];
    // An unset scope is a scope too, while any other unset input leaves the choice to the YAML.
    const speaks = ["orgId", "projectId"].includes(name) || (name === "tags" ? !!inputs.tags : !!inputs[name]);
    if (!speaks || isEmpty(this.valueAt(text, key)) || this.agrees(text, inputs, name)) return undefined;
    if (this.overrules(inputs, name)) return undefined;
    // A value that comes from a merge has no position of its own.
    const position = yamlPosition(text ?? "", this.pathOf(key)) ?? yamlPosition(text ?? "", this.pathOf());
    const fullKey = this.pathOf(key).join(".");
    return { path: this.input, reason: `has a ${fullKey} at ${position} that differs from the resource's ${name}` };
  }
}
