import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { createHash } from "node:crypto";
import { withOperation, type Exchange } from "../../operation/context";
import type { ResourceDefinition } from "../../providers/core/declaration";
import { autoNamedField } from "../../providers/core/lifecycle/autoName";
import { lastingOptions } from "../../providers/core/lifecycle/state";
import { decodeInputs } from "../../providers/hosts/shared/stateCodec";
import { isSecret } from "../../providers/hosts/shared/secretEnvelope";
import { secretsIn } from "../../providers/core/secrecy";
import { canonical, type Values } from "../../providers/core/values";
import type { StateEntry } from "../hosts/host";
import type { StepOptions } from "../options";
import { TestStack, type Config, type HostName, type Outputs, type Step } from "../stack";
import { withHidden } from "./hidden";
import type { LifecycleData } from "./case";
import { expectAsForeseen, expectTruePreview, promisedOutputs } from "./truePreview";
import { changed, inputsOf, type Input } from "./inputs";

const NAME = "subject";

/** A request, with only the status of its reply: a large resource's replies come to hundreds of megabytes. */
export type Sent = Omit<Exchange, "reply"> & { status: number };

export interface Applied {
  step: Step;
  outputs: Outputs;
  writes: Sent[];
  /** The outputs that its preview gave as known. */
  promised: string[];
}

/** One resource under test, and the moves that the checks are made of. */
export class Trial {
  readonly stack: TestStack;
  readonly inputs: Input[];
  readonly requests: Sent[] = [];
  /** The titles of the steps that passed. */
  readonly passed: string[] = [];
  /** The previews that showed no change and sent no request, and so would show none again. */
  private readonly quietPreviews = new Set<string>();
  /** No preview can foresee drift that state does not know of. */
  private mayHaveDrifted = false;

  constructor(
    readonly definition: ResourceDefinition,
    readonly data: LifecycleData,
    readonly config: Config,
    host: HostName = "dynamic",
  ) {
    this.stack = new TestStack(config);
    this.stack.host = host;
    this.inputs = inputsOf(definition.inputs);
  }

  get main(): Values {
    return this.data.examples[0] as Values;
  }

  /** The resource's state. Setting it to an earlier one makes whatever happened since into drift. */
  get state(): StateEntry | undefined {
    return this.stack.state.get(NAME);
  }

  set state(entry: StateEntry | undefined) {
    this.mayHaveDrifted = true;
    if (entry) this.stack.state.set(NAME, entry);
    else this.stack.state.delete(NAME);
  }

  get outputs(): Outputs | undefined {
    const shown = this.stack.outputs(NAME);
    return shown && withHidden(shown);
  }

  /** Runs one named step. It fails on any warning, and on any secret left in plain state. */
  async step(title: string, work: () => Promise<unknown>): Promise<void> {
    if (this.data.skip?.[title]) return;
    const warnings: string[] = [];
    const report = (line: string): unknown => line.includes("shows other values") && warnings.push(line);
    const observe = ({ reply, ...sent }: Exchange): unknown => this.requests.push({ ...sent, status: reply.status });
    try {
      await withOperation({ observe, report }, work);
      assert.deepEqual(warnings, []);
      this.expectSecretsSealed();
    } catch (error) {
      throw new Error(`${this.definition.type}, "${title}": ${(error as Error).message}`, { cause: error });
    }
    this.passed.push(title);
  }

  /** Most steps must replace whatever the object holds, so data loss is allowed unless `options` say otherwise. */
  async up(inputs: Values, options?: StepOptions): Promise<Applied> {
    const from = this.requests.length;
    const before = this.mayHaveDrifted ? undefined : this.state;
    const result = await this.stack.up(this, NAME, inputs, { allowDataLoss: true, ...options });
    const promised = before && result.step === "update" ? promisedOutputs(before, this.state as StateEntry) : [];
    if (before) expectTruePreview(before, promised, this.state as StateEntry);
    if (result.step !== "same" && !this.mayHaveDrifted) expectAsForeseen(this.state as StateEntry);
    return { ...result, outputs: this.outputs as Outputs, promised, writes: this.writesSince(from) };
  }

  /** `from` is an earlier length of `requests`. */
  writesSince(from: number): Sent[] {
    return this.requests.slice(from).filter(({ writes }) => writes);
  }

  preview(inputs: Values, options?: StepOptions): Promise<Step> {
    return this.stack.preview(this, NAME, inputs, { allowDataLoss: true, ...options });
  }

  async refresh(): Promise<Outputs | undefined> {
    this.mayHaveDrifted = false;
    await this.stack.refresh(NAME);
    return this.outputs;
  }

  destroy(): Promise<void> {
    return this.stack.destroy();
  }

  /** Applies inputs, and expects no diff afterwards, with or without a refresh. Gives the refreshed outputs. */
  async upQuietly(inputs: Values, options?: StepOptions): Promise<Applied> {
    const applied = await this.up(inputs, options);
    await this.expectNoChange(inputs, options, "a preview after up shows a change");
    const before = this.state as StateEntry;
    const outputs = await this.refresh();
    assert.ok(outputs, "a refresh after up finds the object gone");
    const declaredStable = applied.promised.filter((name) =>
      Array.isArray(this.definition.schema.fields[name]?.changesWith),
    );
    expectTruePreview(before, declaredStable, this.state as StateEntry);
    assert.equal(
      canonical(fieldsOf(this.state?.inputs)),
      canonical(fieldsOf(before.inputs)),
      "a refresh after up finds drift",
    );
    await this.expectNoChange(inputs, options, "a preview after a refresh shows a change");
    return { ...applied, outputs };
  }

  /** Runs `work` with the resource out of state, as another stack would, and then puts it back. */
  async asAnotherStack(work: () => Promise<unknown>): Promise<void> {
    const [entry, notes] = [this.state, this.stack.notes];
    this.state = undefined;
    this.stack.notes = new Map();
    try {
      await work();
    } finally {
      this.state = entry;
      this.stack.notes = notes;
    }
  }

  replaces(input: Input): boolean {
    return this.data.replaces.some((path) => `${input.path}.`.startsWith(`${path}.`));
  }

  /** A readable input of `among` that can be updated on its own, and the example with it changed. */
  anUpdate(among: Values, notUnder?: string, example: Values = among): { input: Input; inputs: Values } | undefined {
    const suitable = this.inputs.filter(
      (input) =>
        input.isLeaf &&
        input.isReadable &&
        input.placeIn(among) &&
        input.names[0] !== notUnder &&
        !this.replaces(input) &&
        !this.data.skip?.[`change ${input.path}`] &&
        typeof this.data.changes?.[input.path] !== "function",
    );
    // A description is the least likely to affect anything else.
    const rank = ({ path }: Input): number =>
      path === "description" ? 0 : path === autoNamedField(this.definition) ? 2 : 1;
    for (const input of suitable.toSorted((a, b) => rank(a) - rank(b))) {
      const inputs = changed(this.definition, this.data, example, input);
      if (inputs && !isDeepStrictEqual(inputs, example)) return { input, inputs };
    }
    return undefined;
  }

  /** The checks come back to the same state again and again, and a preview is the dearest part of each. */
  private async expectNoChange(inputs: Values, options: StepOptions | undefined, otherwise: string): Promise<void> {
    const { id, inputs: stored, outputs } = this.state as StateEntry;
    const { inputs: values, options: own } = decodeInputs(this.definition, stored);
    const given = JSON.stringify([id, values, lastingOptions(own), outputs, inputs, options]);
    const preview = createHash("sha256").update(given).digest("base64");
    if (this.quietPreviews.has(preview)) return;
    const from = this.requests.length;
    assert.equal(await this.preview(inputs, options), "same", otherwise);
    if (this.requests.length === from) this.quietPreviews.add(preview);
  }

  private expectSecretsSealed(): void {
    const { id, inputs, outputs } = this.state ?? {};
    const plain = JSON.stringify([id, inputs, outputs], (_, value: unknown) => (isSecret(value) ? "[sealed]" : value));
    const secrets = secretsIn(this.definition.schema, this.outputs).filter((secret) => secret.length > 0);
    const leaked = secrets.find((secret) => plain.includes(JSON.stringify(secret).slice(1, -1)));
    assert.equal(leaked, undefined, "state holds a secret in plain text");
  }
}

/** A resource's properties without our own keys. */
export function fieldsOf(properties: Values | undefined): Values {
  return Object.fromEntries(Object.entries(properties ?? {}).filter(([key]) => !key.startsWith("__")));
}
