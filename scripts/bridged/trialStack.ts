import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { startSandbox, type Sandbox } from "../../testing";
import { throwawayEnvironment } from "../engine/environment";
import { findEngine } from "../engine/install";
import { nameOf, type Batch, type Stored } from "./batch";

const ROOT = path.resolve(__dirname, "../..");
/** Under --continue-on-error, CLI 3.281 never ends once a delete that must go first has failed. */
const RUN_LIMIT_MS = 15 * 60_000;

export type Side = "ours" | "theirs" | "back";

export interface Outcome {
  code: number;
  output: string;
  /** The operation on each resource that has one, by its name. */
  steps: Record<string, string>;
  /** The first error of each resource that failed. */
  errors: Record<string, string>;
  /** The requests that can change something. */
  writes: string[];
}

interface EngineEvent {
  resourcePreEvent?: { metadata: { op: string; urn: string; type: string } };
  diagnosticEvent?: { urn?: string; severity: string; message: string };
}

/** A batch as a Pulumi project of its own under the real engine, with its own backend and sandbox. */
export class TrialStack {
  readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "pulumi-direct-bridged-")));
  private readonly sandboxFile = path.join(this.folder, "sandbox.json");
  readonly stateFile = path.join(this.folder, "backend/.pulumi/stacks/bar/dev.json");
  private sandbox: Sandbox | undefined;
  private writes: string[] = [];

  /** `plugins` is a folder with the bridged plugins, and `library` one with a built pulumi-direct. */
  constructor(
    readonly batch: Batch,
    private readonly plugins: string,
    library: string = ROOT,
  ) {
    fs.mkdirSync(path.join(this.folder, "node_modules"));
    this.useLibrary(library);
    fs.symlinkSync(path.join(ROOT, "node_modules/@pulumi"), path.join(this.folder, "node_modules/@pulumi"));
  }

  useLibrary(library: string = ROOT): void {
    const link = path.join(this.folder, "node_modules/pulumi-direct");
    fs.rmSync(link, { force: true });
    fs.symlinkSync(library, link);
  }

  /** Begins with nothing, or with the stack and the objects that the batch holds. */
  async start(from: "empty" | "recorded"): Promise<this> {
    if (from === "recorded") this.batch.copySandbox(this.folder);
    const { url } = await this.serve();
    this.batch.writeProject(this.folder, url, from === "empty");
    await this.run("theirs", ["stack", "init", "dev"]);
    if (from === "empty") return this;
    fs.writeFileSync(path.join(this.folder, "stack.json"), JSON.stringify(this.batch.stack(url)));
    const { code, output } = await this.run("theirs", ["stack", "import", "--file", "stack.json"]);
    if (code !== 0) throw new Error(output);
    return this;
  }

  /** `command` is such as `["up", "--refresh"]`. A command that changes things runs with no preview. */
  async run(side: Side, command: string[], variables: NodeJS.ProcessEnv = {}): Promise<Outcome> {
    const events = path.join(this.folder, "events.json");
    const changes = ["up", "refresh", "destroy"].includes(command[0] as string);
    const flags = [
      ...(changes && !command.includes("--preview-only") ? ["--yes", "--skip-preview"] : []),
      ...(changes || command[0] === "preview" ? ["--event-log", events, "--parallel", "32"] : []),
    ];
    const env: NodeJS.ProcessEnv = {
      ...throwawayEnvironment(findEngine() as string, this.folder),
      ...this.sandbox?.env,
      ...{ PULUMI_CONFIG_PASSPHRASE: "bar", PULUMI_DEBUG_COMMANDS: "true", SIDE: side },
      ...variables,
    };
    env.PATH = [this.plugins, env.PATH].join(path.delimiter);
    fs.writeFileSync(events, "");
    this.writes = [];
    const child = spawn("pulumi", [...command, ...flags, "--non-interactive", "--color=never"], {
      cwd: this.folder,
      env,
      timeout: RUN_LIMIT_MS,
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    const [code] = (await once(child, "close")) as [number];
    return { code, output, writes: this.writes, ...readEvents(events) };
  }

  resources(): Stored[] {
    const { checkpoint } = JSON.parse(fs.readFileSync(this.stateFile, "utf8")) as {
      checkpoint: { latest?: { resources?: Stored[] } };
    };
    return (checkpoint.latest?.resources ?? []).filter(({ id, type }) => id && !type.startsWith("pulumi:"));
  }

  /** Makes the stack and the objects, as they are now, those of the batch. */
  async saveToBatch(): Promise<void> {
    await this.run("theirs", ["stack", "export", "--show-secrets", "--file", "stack.json"]);
    const { host } = new URL((await this.serve()).url);
    const read = (file: string): string => fs.readFileSync(path.join(this.folder, file), "utf8");
    // The engine notes the files that declared each resource, by their paths on this machine.
    const withoutPaths = (key: string, value: unknown): unknown =>
      key === "sourcePosition" || key === "stackTrace" ? undefined : value;
    this.batch.save("stack.json", JSON.parse(read("stack.json").replaceAll(host, "127.0.0.1:PORT"), withoutPaths));
    this.batch.save("sandbox.json", JSON.parse(read("sandbox.json")));
  }

  /** Gives a function that puts the stack and the sandbox back as they are now. */
  async mark(): Promise<() => Promise<void>> {
    await this.serve();
    const saved = [this.stateFile, this.sandboxFile].map((file) => [file, fs.readFileSync(file)] as const);
    return async () => void (await this.serve(() => saved.forEach(([file, bytes]) => fs.writeFileSync(file, bytes))));
  }

  async close(): Promise<void> {
    await this.sandbox?.close();
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  /** Starts the sandbox, or restarts it at the same address. */
  private async serve(meanwhile?: () => void): Promise<Sandbox> {
    await this.sandbox?.close();
    meanwhile?.();
    const port = this.sandbox && Number(new URL(this.sandbox.url).port);
    return (this.sandbox = await startSandbox({
      port,
      state: this.sandboxFile,
      onRequest: ({ method, url }) => void (method === "GET" || this.writes.push(`${method} ${url.split("?")[0]}`)),
    }));
  }
}

function readEvents(file: string): Pick<Outcome, "steps" | "errors"> {
  const lines = fs.readFileSync(file, "utf8").split("\n").filter(Boolean);
  const outcome: Pick<Outcome, "steps" | "errors"> = { steps: {}, errors: {} };
  for (const { resourcePreEvent, diagnosticEvent } of lines.map((line) => JSON.parse(line) as EngineEvent)) {
    const step = resourcePreEvent?.metadata;
    if (step && !["same", "refresh", "read", "discard"].includes(step.op) && !step.type.startsWith("pulumi:")) {
      outcome.steps[nameOf(step)] ??= step.op;
    }
    const { urn = "", severity, message = "" } = diagnosticEvent ?? {};
    if (severity === "error")
      outcome.errors[nameOf({ urn })] ??= message.replace(/<\{%.*?%\}>/g, "").replace(/\s+/g, " ");
  }
  return outcome;
}
