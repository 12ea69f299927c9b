// Lints the packed package, then installs and runs it as users would, once for each row of scripts/install/matrix.ts.
// It is apart from the tests, which reach no registry. Git rows install the last commit.
// Usage: npm run check:install -- [--quick | ROW_NUMBER...] [--keep]
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { installEngine } from "./engine/install";
import { npmTool } from "./engine/tools";
import { ROWS, type Row } from "./install/matrix";
import { pack } from "./install/pack";
import { Shell } from "./install/shell";
import { Trial } from "./install/trial";

const checkout = new Shell(path.resolve(__dirname, ".."));

function rowNumbered(number: string): Row {
  const row = ROWS[Number(number) - 1];
  if (!row) throw new Error(`There is no row ${number}. Give a number from 1 to ${ROWS.length}.`);
  return row;
}

function gitUrl(): string {
  return `git+${pathToFileURL(checkout.cwd).href}#${checkout.run("git", "rev-parse", "HEAD").trim()}`;
}

/** A failure does not stop the checks after it. */
async function check(title: string, work: () => Promise<string> | string): Promise<void> {
  try {
    console.log(`ok     ${title}: ${await work()}`);
  } catch (error) {
    console.log(`FAILED ${title}\n${(error as Error).message}\n`);
    process.exitCode = 1;
  }
}

function lint(spec: string, command: string, ...args: string[]): string {
  checkout.run(npmTool(spec, command), ...args);
  return spec;
}

async function main(): Promise<void> {
  const options = { quick: { type: "boolean" }, keep: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const rows = positionals.length > 0 ? positionals.map(rowNumbered) : ROWS.filter((row) => row.quick || !values.quick);
  const engine = installEngine();
  console.log(`Pulumi CLI ${checkout.run(path.join(engine, "pulumi"), "version").trim()}`);
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "pulumi-direct-install-")));
  try {
    const { tarball } = pack(scratch);
    const git = rows.some(({ from }) => from === "git") ? gitUrl() : "";
    if (positionals.length === 0) {
      await check("the manifest", () => lint("publint@0.3.25", "publint", "--strict", tarball));
      await check("the types", () => lint("@arethetypeswrong/cli@0.18.5", "attw", tarball));
    }
    for (const row of rows) {
      const number = ROWS.indexOf(row) + 1;
      await check(`row ${number} (${row.from}, ${row.module}, ${row.resolution}${row.ownApi ? ", own API" : ""})`, () =>
        new Trial(row, engine, path.join(scratch, `row-${number}`)).run({ tarball, git }[row.from]),
      );
    }
  } finally {
    if (values.keep) console.log(`Kept ${scratch}`);
    else rmSync(scratch, { recursive: true, force: true });
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
