// What the templates of actions, probes and faults have in common.
import { boolean, isEmpty, list, object, sameIgnoringCase, string } from "../../../core";
import type { FieldOptions, Objection, Values } from "../../../core";

/** Options that send the API's own spelling of a choice, whatever the case of the program's. */
export const speltAs = (...choices: string[]): { ignoreCase: true; encode(text: unknown): unknown } => ({
  ignoreCase: true,
  encode: (text) => choices.find((choice) => sameIgnoringCase(choice, String(text))) ?? text,
});

const asText = (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : String(value));

/** For text that Harness may hold as a number or a flag. One that is unchanged is sent back in its own type. */
export const anyValue = {
  decode: asText,
  encode: (text: unknown, live: unknown): unknown => (live !== undefined && asText(live) === text ? live : text),
};

/** For a number or a flag that Harness may hold as an expression such as `<+input>`, which then reads as unset. */
export const orExpression = {
  decode: (value: unknown): unknown => (typeof value === "string" && value.startsWith("<+") ? undefined : value),
};

const variableType = {
  ...speltAs("String", "Integer", "Boolean", "Number", "SecretFile", "SecretText"),
  decode: (type: unknown): string => String(type).toLowerCase(),
};

export const templateVariable = {
  /** The variable's name. */
  name: string({ required: true, minLength: 1 }),
  /** Its value, or `<+input>` to ask for one at each run. */
  value: string(anyValue),
  /** What it is for. */
  description: string(),
  /** Its type, such as `string` or `number`. */
  type: string(variableType),
  /** Whether a run needs a value for it. */
  required: boolean({ default: false }),
};

export const stepFields = {
  /** The kind of infrastructure that it runs on, such as `KubernetesV2` or `Linux`. */
  infrastructureType: string(),
  /** The variables that its settings can use. */
  variables: list(
    object({
      ...templateVariable,
      /** Its value, or `<+input>` to ask for one at each run. */
      value: string({ ...anyValue, required: true }),
      /** Its type, such as `string` or `number`. */
      type: string({ ...variableType, default: "string" }),
    }),
    { key: "name" },
  ),
};

export const runSettings = {
  /** How long to wait before it starts, such as `5s`. */
  initialDelay: string(),
  /** How long to wait between tries. */
  interval: string(),
  /** How long a try may take. */
  timeout: string(),
  /** Whether its failure stops the experiment. */
  stopOnFailure: boolean({ default: false }),
  /** How much it logs, such as `info` or `debug`. */
  verbosity: string(),
};

/** One of several blocks, of which the value of the field `selector` picks one. */
export class Alternatives {
  constructor(
    private readonly selector: string,
    /** The name of the block for each value. */
    private readonly blocks: Record<string, string>,
  ) {}

  get choices(): string[] {
    return Object.keys(this.blocks);
  }

  /** A block's options. It is dropped when another is picked: from a program with a warning, and from the object. */
  get options(): Pick<FieldOptions<unknown>, "unusedWhen" | "changesWith"> {
    return {
      unusedWhen: (values, name) =>
        this.picked(values) !== name && `when ${this.selector} is ${String(values[this.selector])}`,
      changesWith: [this.selector],
    };
  }

  readonly needsItsBlock = (values: Values): Objection => {
    const path = this.picked(values);
    const reason = `is required when ${this.selector} is ${String(values[this.selector])}`;
    return !!path && isEmpty(values[path]) && { path, reason };
  };

  private picked(values: Values): string | undefined {
    return this.blocks[String(values[this.selector])];
  }
}
