// Runs the root Pulumi.yaml program against the sandbox, on a throwaway stack. --preview stops after the preview.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import spawn from "cross-spawn";
import { startSandbox } from "../sandbox/server";
import { throwawayEnvironment } from "./engine/environment";
import { installEngine } from "./engine/install";

const ROOT = path.resolve(__dirname, "..");
const STACK = "sandbox-demo";
const STACK_FILE = path.join(ROOT, `Pulumi.${STACK}.yaml`);

const PREVIEW = [`stack init ${STACK}`, "preview"];
const THE_REST = [
  "up --yes --skip-preview",
  "config set release next",
  "up --yes --skip-preview",
  "refresh --yes --skip-preview --expect-no-changes",
  "destroy --yes --skip-preview",
];

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { preview: { type: "boolean" } } });
  const engine = installEngine();
  const scratch = mkdtempSync(path.join(tmpdir(), "pulumi-direct-demo-"));
  const sandbox = await startSandbox();
  const env = { ...throwawayEnvironment(engine, scratch), ...sandbox.env };
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  try {
    rmSync(STACK_FILE, { force: true });
    for (const command of values.preview ? PREVIEW : [...PREVIEW, ...THE_REST]) {
      console.log(`\n$ pulumi ${command}`);
      const child = spawn("pulumi", command.split(" "), {
        cwd: ROOT,
        // The preview has type-checked the program.
        env: THE_REST.includes(command) ? { ...env, PULUMI_NODEJS_TRANSPILE_ONLY: "true" } : env,
        stdio: "inherit",
        signal: stop.signal,
        killSignal: "SIGINT",
      });
      const [code] = (await once(child, "exit")) as [number | null];
      if (code !== 0) throw new Error(`pulumi ${command} failed`);
    }
  } finally {
    await sandbox.close();
    rmSync(STACK_FILE, { force: true });
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
