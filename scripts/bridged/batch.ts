// The stacks that the real bridged plugins made. test/bridged/README.md describes the files.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Values } from "../../providers/core/values";

const STATES = path.resolve(__dirname, "../../test/bridged/states");

export interface Declared {
  /** A bridged token, a provider's, or `component`. */
  type: string;
  name: string;
  inputs: Values;
  options?: Values;
  get?: string;
  /** The inputs that the edit changes. With none, it changes the description. */
  edit?: Values;
  /** Why a change after a refresh is right for it. */
  drift?: string;
}

export interface Stored {
  urn: string;
  type: string;
  id?: string;
  inputs?: Values;
  outputs?: Values;
  external?: boolean;
}

export const nameOf = ({ urn }: { urn: string }): string => urn.split("::").at(-1) as string;

/** Such as `azuredevops/core`. */
export const batchNames = (): string[] =>
  readdirSync(STATES).flatMap((vendor) => readdirSync(path.join(STATES, vendor)).map((batch) => `${vendor}/${batch}`));

/** The builds of the plugins that made the batches, as resource options. */
const PLUGINS: Record<string, object> = {
  azuredevops: { version: "3.16.0" },
  cpln: { version: "0.0.89", pluginDownloadURL: "github://api.github.com/pulumiverse" },
  harness: { version: "0.16.0", pluginDownloadURL: "github://api.github.com/pulumi" },
};

export class Batch {
  readonly vendor: string;

  constructor(readonly name: string) {
    this.vendor = name.split("/")[0] as string;
  }

  program(sandboxUrl: string): { resources: Declared[]; files?: Record<string, string> } {
    return JSON.parse(this.text("program.json", sandboxUrl)) as ReturnType<Batch["program"]>;
  }

  /** As `pulumi stack export --show-secrets` gives it. */
  stack(sandboxUrl: string): { deployment: { resources: Stored[] } } {
    return JSON.parse(this.text("stack.json", sandboxUrl)) as ReturnType<Batch["stack"]>;
  }

  /** The patterns in `test/bridged/<folder>/<vendor>*.json`. Each file gives the reason beside its pattern. */
  listed(folder: "choices" | "differences"): RegExp[] {
    const directory = path.join(STATES, "..", folder);
    return readdirSync(directory)
      .filter((file) => file.startsWith(this.vendor))
      .flatMap((file) => Object.keys(JSON.parse(readFileSync(path.join(directory, file), "utf8")) as object))
      .map((pattern) => new RegExp(pattern));
  }

  /** Writes the sandbox's state into `folder`, and gives the file. */
  copySandbox(folder: string): string {
    const file = path.join(folder, "sandbox.json");
    writeFileSync(file, readFileSync(path.join(STATES, this.name, "sandbox.json")));
    return file;
  }

  /** A choice such as `^make Policy-1$` names what we refuse to make anew. */
  toBeMade(resources: Declared[]): Declared[] {
    const refused = this.listed("choices").filter(({ source }) => source.startsWith("^make "));
    return resources.filter(({ name }) => !refused.some((choice) => choice.test(`make ${name}`)));
  }

  /** Writes a Pulumi project that runs the program. `program.cjs` says which variables steer it. */
  writeProject(folder: string, sandboxUrl: string, isToBeMade: boolean): void {
    const { files, resources: all } = this.program(sandboxUrl);
    const wanted = isToBeMade ? this.toBeMade(all) : all;
    // `^ignore <input> of <name>` names what the plugin cannot keep quiet.
    const choices = this.listed("choices").filter(({ source }) => source.startsWith("^ignore "));
    const isChosen = (words: string): boolean => choices.some((choice) => choice.test(words));
    const ignorable = choices.flatMap(({ source }) => /^\^ignore (\w+) of /.exec(source)?.[1] ?? []);
    for (const resource of wanted) {
      const ignoreChanges = ignorable.filter((input) => isChosen(`ignore ${input} of ${resource.name}`));
      if (ignoreChanges.length > 0) resource.options = { ...resource.options, ignoreChanges };
    }
    const resources = withDependencies(wanted, new RegExp(process.env.TYPES ?? ""));
    const texts = {
      ...files,
      "Pulumi.yaml": "name: bar\nruntime: { name: nodejs, options: { typescript: false } }\n",
      "package.json": "{}",
      "index.js": readFileSync(path.join(__dirname, "program.cjs"), "utf8"),
      "wayBack.js": wayBack(),
      "program.json": JSON.stringify({ resources, plugin: PLUGINS[this.vendor] }),
    };
    for (const [file, text] of Object.entries(texts)) writeFileSync(path.join(folder, file), text);
  }

  /** Writes one of the batch's files, with a line for each resource. */
  save(file: string, content: object): void {
    mkdirSync(path.join(STATES, this.name), { recursive: true });
    const text = JSON.stringify(content).replace(/\{"urn":|\{"type":"[\w/:]+","name":"[\w-]+","inputs"/g, "\n$&");
    writeFileSync(path.join(STATES, this.name, file), `${text}\n`);
  }

  private text(file: string, sandboxUrl: string): string {
    const text = readFileSync(path.join(STATES, this.name, file), "utf8");
    return text.replaceAll("127.0.0.1:PORT", new URL(sandboxUrl).host);
  }
}

/** The resources whose types match, and those that they refer to. */
function withDependencies(resources: Declared[], types: RegExp): Declared[] {
  let needed = "";
  const kept = resources.toReversed().filter((resource) => {
    const isKept = types.test(resource.type) || [".", "}"].some((end) => needed.includes(`\${${resource.name}${end}`));
    if (isKept) needed += JSON.stringify(resource);
    return isKept;
  });
  return kept.reverse();
}

/** The transformation that the docs give, as a module. */
export function wayBack(): string {
  const page = readFileSync(path.resolve(__dirname, "../../docs/switching.md"), "utf8");
  const [, code] = /## The way back.*?```ts\n(.*?)```/s.exec(page) ?? [];
  return `const pulumi = require("@pulumi/pulumi");\n${code}`;
}
