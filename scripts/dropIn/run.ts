import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { startSandbox } from "../../testing";
import { throwawayEnvironment } from "../engine/environment";
import { toJavaScript } from "./compile";
import type { Example } from "./examples";
import { establish, preconditionOf } from "./preconditions";

const ROOT = path.resolve(__dirname, "../..");

const LOOPBACK_ONLY = path.join(ROOT, "test/support/loopbackOnly.cjs");
const NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(LOOPBACK_ONLY)}`;

const STAGES = {
  up: ["--yes", "--skip-preview"],
  refresh: ["--yes", "--skip-preview"],
  preview: ["--expect-no-changes"],
  destroy: ["--yes", "--skip-preview"],
};

export type Stage = keyof typeof STAGES;

export interface Failure {
  stage: Stage;
  output: string;
}

/** Takes an example through every stage under the engine, in a project and a sandbox of its own. */
export async function runExample(example: Example, engine: string): Promise<Failure | undefined> {
  const folder = mkdtempSync(path.join(tmpdir(), "pulumi-direct-example-"));
  const state = path.join(folder, "sandbox.json");
  const precondition = preconditionOf(example.name);
  if (precondition) await establish(precondition, state);
  const sandbox = await startSandbox(precondition && { state });
  const env = { ...throwawayEnvironment(engine, folder), ...sandbox.env, NODE_OPTIONS };
  try {
    writeProject(folder, example);
    const init = await pulumi(["stack", "init", "example"], folder, env);
    if (init !== undefined) throw new Error(`pulumi stack init failed:\n${init}`);
    for (const stage of Object.keys(STAGES) as Stage[]) {
      const output = await pulumi([stage, ...STAGES[stage]], folder, env);
      if (output !== undefined) return { stage, output };
    }
    return undefined;
  } finally {
    await sandbox.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

function writeProject(folder: string, example: Example): void {
  const runtime = "{ name: nodejs, options: { typescript: false } }";
  writeFileSync(path.join(folder, "Pulumi.yaml"), `name: example\nruntime: ${runtime}\n`);
  writeFileSync(path.join(folder, "package.json"), "{}\n");
  writeFileSync(path.join(folder, "index.js"), toJavaScript(example));
  mkdirSync(path.join(folder, "node_modules"));
  symlinkSync(ROOT, path.join(folder, "node_modules/pulumi-direct"));
  symlinkSync(path.join(ROOT, "node_modules/@pulumi"), path.join(folder, "node_modules/@pulumi"));
}

/** Gives the command's output if it fails. */
function pulumi(args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  return new Promise((resolve) =>
    execFile("pulumi", [...args, "--non-interactive"], { cwd, env }, (error, stdout) =>
      resolve(error ? stdout + error.message : undefined),
    ),
  );
}
