// Takes a batch over in this process, as the engine would, and notes whatever a user would mind.
import { withOperation } from "../../operation/context";
import { formatPath } from "../../providers/core/propertyPath";
import { canonical, pick } from "../../providers/core/values";
import { unwrapSecrets } from "../../providers/hosts/shared/secretEnvelope";
import type { Batch, Declared } from "../../scripts/bridged/batch";
import { TestStack } from "../../testing";
import type { HostName } from "../../testing/stack";
import { promisedOutputs } from "../../testing/lifecycle/truePreview";
import { fromExport, onSandbox, recordedIn, resolver } from "./program";

function differences(was, is, at = []) {
  const areAlike = was && is && typeof was === "object" && Array.isArray(was) === Array.isArray(is);
  if (!areAlike || typeof is !== "object") {
    const [before, after] = [was, is].map((value) => canonical(value).slice(0, 70));
    return canonical(was) === canonical(is) ? [] : [`${formatPath(at)} ${before} -> ${after}`];
  }
  const keys = [...new Set([...Object.keys(was), ...Object.keys(is)])];
  return keys.flatMap((key) => differences(was[key], is[key], [...at, Array.isArray(was) ? Number(key) : key]));
}

class Subject {
  readonly stack: TestStack;
  readonly original;

  constructor(
    readonly declared: Declared,
    readonly definition,
    config,
    stored,
    host,
  ) {
    this.stack = new TestStack(config);
    this.stack.host = host;
    this.original = {
      definition,
      id: stored.id,
      inputs: fromExport(stored.inputs ?? {}),
      outputs: fromExport(stored.outputs),
    };
    this.stack.state.set(declared.name, this.original);
  }

  get state() {
    return this.stack.state.get(this.declared.name);
  }

  get options() {
    const { ignoreChanges, ...others } = pick(
      this.declared.options ?? {},
      "ignoreChanges",
      "import",
      "replaceOnChanges",
      "deleteBeforeReplace",
      "customTimeouts",
    );
    const ignored = (ignoreChanges as string[])?.flatMap((one) =>
      one === "*" ? Object.keys(this.definition.inputs) : one,
    );
    return { ...others, ignoreChanges: ignored };
  }

  /** The outputs that are not as the bridged plugin left them. */
  changedOutputs(names = Object.keys(this.definition.schema.fields)) {
    const [was, is] = [this.original, this.state].map(({ outputs }) =>
      pick(unwrapSecrets(outputs) as object, ...(names as never[])),
    );
    return differences(was, is);
  }
}

/** Gives lines of the form `<Type> <name>: <phase>: <fault>`. */
export async function takeOver(batch: Batch, host: HostName, only = /./) {
  return onSandbox(batch, "recorded", (resources, url) => run(batch, resources, url, host, only));
}

async function run(batch: Batch, resources: Declared[], url: string, host: HostName, only: RegExp) {
  const subjects = new Map<string, Subject>();
  for (const { declared, definition, config, entry } of recordedIn(batch, resources, url))
    subjects.set(declared.name, new Subject(declared, definition, config, entry, host));

  const resolve = resolver((name) => subjects.get(name)?.stack.outputs(name));
  const up = (one: Subject, edit = {}) =>
    one.stack.up(one, one.declared.name, resolve({ ...one.declared.inputs, ...edit }), one.options);
  const preview = (one: Subject) =>
    one.stack.preview(one, one.declared.name, resolve(one.declared.inputs), one.options);

  const faults: string[] = [];
  const broken = new Set<Subject>();
  const managed = [...subjects.values()].filter(({ declared }) => !declared.get);
  const phase = async (title, list: Subject[], work: (one: Subject, writes: string[]) => Promise<unknown[]>) => {
    for (const one of list.filter((one) => !broken.has(one) && only.test(one.definition.type))) {
      const writes = [];
      const observe = (sent) => sent.writes && writes.push(`it wrote: ${sent.method} ${new URL(sent.url).pathname}`);
      const found = await withOperation({ observe, report: () => {} }, () => work(one, writes)).catch(
        (error) => (broken.add(one), [error.message]),
      );
      faults.push(
        ...found
          .filter(Boolean)
          .map((fault) => `${one.definition.declaration.type} ${one.declared.name}: ${title}: ${fault}`),
      );
    }
  };
  const unlessQuiet = async (one: Subject) => {
    const step = await preview(one);
    return step !== "same" && `a preview shows ${step}`;
  };

  // A team may well refresh before its first `up`. It runs on a copy, as the phases below begin with an `up`.
  await phase("first refresh", host === "plugin" ? managed : [], async (one, writes) => {
    if (one.declared.drift) return [];
    try {
      if (!(await one.stack.refresh(one.declared.name))) throw new Error("it is dropped");
      return [...one.changedOutputs(), await unlessQuiet(one), ...writes];
    } finally {
      one.stack.state.set(one.declared.name, one.original);
    }
  });
  await phase("switch", managed, async (one, writes) => {
    const { step } = await up(one);
    const promised = promisedOutputs(one.original, one.state);
    const unknown = Object.keys(one.definition.outputs).filter(
      (name) =>
        one.original.outputs[name] && !promised.includes(name) && Object.keys(one.original.outputs[name]).length > 0,
    );
    const asDrifted = one.declared.drift
      ? []
      : [
          ...writes,
          ...one.changedOutputs(),
          await unlessQuiet(one),
          ...unknown.map((name) => `its preview does not know ${name}`),
        ];
    return [
      // The dynamic host's update stores its forwarder.
      !(step === "update" ? host === "dynamic" || one.declared.drift : step === "same" && host === "plugin") &&
        `the step is ${step}`,
      one.state.id !== one.original.id && "its id changed",
      ...asDrifted,
    ];
  });
  await phase(
    "get",
    [...subjects.values()].filter(({ declared }) => declared.get),
    async (one) => {
      const read = await one.stack.get(one, resolve(one.declared.get), resolve(one.declared.inputs));
      return [read?.id !== one.original.id && `it has the id ${read?.id}`];
    },
  );
  await phase("refresh", managed, async (one) => {
    const known = one.changedOutputs();
    if (!(await one.stack.refresh(one.declared.name))) throw new Error("it is dropped");
    if (!one.declared.drift)
      return [...one.changedOutputs().filter((line) => !known.includes(line)), await unlessQuiet(one)];
    await up(one);
    await one.stack.refresh(one.declared.name);
    return [await unlessQuiet(one)];
  });
  await phase("edit", managed, async (one) => {
    const { description } = one.declared.inputs;
    if (typeof description !== "string" || one.definition.inputs.description.replaceOnChange) return [];
    const before = one.state;
    await up(one, { description: `${description} again`.trim() });
    const [was, is] = [before, one.state].map(({ outputs }) =>
      pick(unwrapSecrets(outputs) as object, ...(promisedOutputs(before, one.state) as never[])),
    );
    return differences(was, is).map((line) => `against its preview, ${line}`);
  });
  // What failed a step is still there, and others cannot go before it.
  broken.clear();
  await phase(
    "destroy",
    managed.toReversed(),
    async (one) => (await one.stack.destroy(undefined, { allowDataLoss: true }), []),
  );
  return faults;
}
