import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { throwawayEnvironment } from "../engine/environment";
import { condaNode, npmTool } from "../engine/tools";
import { installDependencies } from "./dependencies";
import { managerOf, type Row } from "./matrix";
import { EXAMPLES, writeOwnApiProgram, writeVendorsProgram } from "./programs";
import { Shell } from "./shell";

const PRELOADS = [path.join(__dirname, "witness.cjs"), path.resolve(__dirname, "../../test/support/loopbackOnly.cjs")];
const FALLBACK_TYPESCRIPT = "3.8.3";
const ALREADY_TYPE_CHECKED = { PULUMI_NODEJS_TRANSPILE_ONLY: "true" };
const UNASKED = ["--yes", "--skip-preview"];

const CHANGE_BY_HAND = `
fetch(process.env.CPLN_ENDPOINT + process.argv[1], {
  method: "PATCH",
  headers: { authorization: "Bearer " + process.env.CPLN_TOKEN, "content-type": "application/json" },
  body: JSON.stringify({ spec: { containers: [{ name: "web", image: "nginx:1.0" }] } }),
}).then((reply) => (process.exitCode = reply.ok ? 0 : 1));
`;

interface Seen {
  role: "run" | "dynamic-provider";
  node: string;
  sdk: string;
  sdkFolder: string;
  typescript?: string;
}

/** One row, tried in a scratch folder outside the checkout. */
export class Trial {
  private readonly shell: Shell;
  private readonly witnessLog: string;

  constructor(
    private readonly row: Row,
    engine: string,
    private readonly scratch: string,
  ) {
    const project = path.join(scratch, "project");
    mkdirSync(project, { recursive: true });
    const env = throwawayEnvironment(engine, scratch);
    // `npm run` hands down its own settings and the checkout's commands, which a user's shell does not have.
    const users = Object.entries(env).filter(([name]) => !/^(npm_|NODE_PATH$)/.test(name));
    const folders = (env.PATH ?? "").split(path.delimiter).filter((folder) => !folder.endsWith("node_modules/.bin"));
    const manager = row.manager === "npm" ? [] : [npmTool(row.manager, managerOf(row))];
    const first = [...manager, condaNode(row.node)].map((program) => path.dirname(program));
    this.shell = new Shell(project, {
      ...Object.fromEntries(users),
      PATH: [...first, ...folders].join(path.delimiter),
    });
    this.witnessLog = path.join(scratch, "witness.jsonl");
  }

  /** Gives the versions that were seen to run. */
  async run(source: string): Promise<string> {
    const { row, shell } = this;
    installDependencies(shell, row, source);
    copyFileSync(path.join(__dirname, "loadEntryPoints.cjs"), path.join(shell.cwd, "loadEntryPoints.cjs"));
    shell.run("node", "loadEntryPoints.cjs");

    this.deployVendors();
    if (row.ownApi) await this.deployOwnApi();
    const manager = `${managerOf(row)} ${shell.run(managerOf(row), "--version").trim()}`;
    const sdk = this.installedSdk();
    return `${manager}, Node ${row.node}, SDK ${sdk}, TypeScript ${row.typescript ?? `none (${FALLBACK_TYPESCRIPT})`}`;
  }

  private deployVendors(): void {
    let shell = this.program("vendors", writeVendorsProgram);
    const bin = this.bin("pulumi-direct");
    const state = path.join(this.scratch, "sandbox.json");
    const inSandbox = (...command: string[]): string => shell.run(bin, "sandbox", "--state", state, "--", ...command);
    const pulumi = (...args: string[]): string => summaryOf(inSandbox("pulumi", ...args));

    assert.equal(pulumi("up", ...UNASKED), "+ 15 created");
    shell = shell.with(ALREADY_TYPE_CHECKED);
    const outputs = this.confirmWhatRan(shell);
    assert.equal(outputs.openstackClass, "function");
    assert.equal(pulumi("preview", "--expect-no-changes"), "15 unchanged");
    inSandbox("node", "--eval", CHANGE_BY_HAND, outputs.workloadLink ?? "");
    assert.equal(pulumi("up", "--refresh", ...UNASKED), "~ 1 updated 14 unchanged");
    assert.equal(pulumi("destroy", ...UNASKED), "- 15 deleted");
  }

  private async deployOwnApi(): Promise<void> {
    const program = this.program("own-api", writeOwnApiProgram);
    const api = spawn(process.execPath, [path.join(EXAMPLES, "own-api/api.cjs")]);
    try {
      const url = String(await once(api.stdout, "data")).trim();
      let shell = program.with({ UPTIME_URL: url, UPTIME_TOKEN: "any", PULUMI_DIRECT_SANDBOX: undefined });
      const pulumi = (...args: string[]): string => summaryOf(shell.run("pulumi", ...args));

      assert.equal(pulumi("up", ...UNASKED), "+ 2 created");
      shell = shell.with(ALREADY_TYPE_CHECKED);
      this.confirmWhatRan(shell);
      assert.equal(pulumi("preview", "--refresh", "--expect-no-changes"), "2 unchanged");
      assert.equal(pulumi("destroy", ...UNASKED), "- 2 deleted");
    } finally {
      api.kill();
    }
  }

  /** Writes and type-checks a program, and gives a shell in which it has a stack and reaches loopback only. */
  private program(name: string, write: (folder: string, row: Row) => void): Shell {
    const folder = path.join(this.shell.cwd, name);
    write(folder, this.row);
    const NODE_OPTIONS = PRELOADS.map((file) => `--require ${JSON.stringify(file)}`).join(" ");
    const shell = this.shell.with({ NODE_OPTIONS, WITNESS_LOG: this.witnessLog }, folder);
    if (this.row.typescript) shell.run(this.bin("tsc"), "--noEmit");
    rmSync(this.witnessLog, { force: true });
    shell.run("pulumi", "stack", "init", "trial");
    return shell;
  }

  /** Fails unless the last `up` ran on the row's Node, SDK, TypeScript and module kind. Gives the stack's outputs. */
  private confirmWhatRan(shell: Shell): Record<string, string> {
    const { row } = this;
    const lines = readFileSync(this.witnessLog, "utf8").trim().split("\n");
    const seen = lines.map((line) => JSON.parse(line) as Seen);
    assert.deepEqual(new Set(seen.map(({ role }) => role)), new Set(["run", "dynamic-provider"]));
    for (const { role, node, sdk, sdkFolder, typescript } of seen) {
      assert.equal(node, row.node);
      assert.equal(sdk, row.sdk === "latest" ? this.installedSdk() : row.sdk);
      assert.ok(sdkFolder.startsWith(this.scratch), `${sdkFolder} is not the project's SDK`);
      if (role === "run") assert.equal(typescript, row.typescript ?? FALLBACK_TYPESCRIPT);
    }
    const outputs = JSON.parse(shell.run("pulumi", "stack", "output", "--json")) as Record<string, string>;
    assert.equal(outputs.moduleKind, row.module);
    return outputs;
  }

  private installedSdk(): string {
    return this.shell.run("node", "--print", 'require("@pulumi/pulumi/package.json").version').trim();
  }

  private bin(command: string): string {
    return path.join(this.shell.cwd, "node_modules/.bin", command);
  }
}

/** The engine's count of what it did, on one line. */
const summaryOf = (output: string): string =>
  /^Resources:\n((?: .*\n)+)/m.exec(output)?.[1]?.trim().replaceAll(/\s+/g, " ") ?? output;
