import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { throwawayEnvironment } from "../scripts/engine/environment";
import { installEngine } from "../scripts/engine/install";
import type { Cost, Workplace } from "./workplace";

export const PARALLELISM = 10;

const ROOT = path.resolve(__dirname, "..");
const LINKS = {
  "pulumi-direct": ROOT,
  ...Object.fromEntries(["@pulumi", "@types/node", "typescript"].map((name) => [name, `${ROOT}/node_modules/${name}`])),
};

/** Runs a `pulumi` command on the stack. */
export type Stack = (command: string, env?: NodeJS.ProcessEnv) => Promise<Cost>;

/** An empty stack of a program, which is `index.js` or `index.ts`, with the built package installed. */
export async function stackOf(place: Workplace, file: string, program: string): Promise<Stack> {
  const base = { ...throwawayEnvironment(installEngine(), place.folder), PULUMI_SKIP_CHECKPOINTS: undefined };
  place.write(
    "Pulumi.yaml",
    `name: bench\nruntime: { name: nodejs, options: { typescript: ${file.endsWith(".ts")} } }\n`,
  );
  place.write("package.json", "{}\n");
  place.write(file, program);
  for (const [name, target] of Object.entries(LINKS)) {
    const link = path.join(place.folder, "node_modules", name);
    mkdirSync(path.dirname(link), { recursive: true });
    symlinkSync(target, link, "junction");
  }
  await place.time("pulumi", ["stack", "init", "bench"], base);
  const flags = ["--non-interactive", `--parallel=${PARALLELISM}`];
  return (command, env) => place.time("pulumi", [...command.split(" "), ...flags], { ...base, ...env });
}
