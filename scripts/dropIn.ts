// Checks that the examples in the bridged packages' documentation work with only the import changed. Build first.
import path from "node:path";
import { parseArgs } from "node:util";
import { compileErrors } from "./dropIn/compile";
import { bridgedPackageIn, examplesOf, switched, type BridgedPackage, type Example } from "./dropIn/examples";
import { runExample } from "./dropIn/run";
import { WRONG_EXAMPLES } from "./dropIn/wrongExamples";
import { installEngine } from "./engine/install";

const USAGE = `Usage: dropIn.ts [--run] [--only PATTERN] FOLDER...
  FOLDER  a bridged package: its sdk/nodejs sources, or its folder in node_modules
  --run   also take the Azure DevOps examples through up, refresh, preview and destroy, against the sandbox
  --only  only the examples whose names match, such as ^git\\.`;

const DIST = path.resolve(__dirname, "../dist");

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

/** Gives the examples that compile against the bridged package, with the import changed. */
function compileAll(bridged: BridgedPackage, examples: Example[]): Example[] {
  const theirErrors = compileErrors(examples, { [bridged.name]: bridged.folder });
  const sound = examples.filter((example) => !theirErrors.has(example)).map((example) => switched(example, bridged));
  const ourErrors = compileErrors(sound, { [`pulumi-direct/${bridged.vendor}`]: path.join(DIST, bridged.vendor) });
  for (const [{ name }, error] of ourErrors) fail(`${name} does not compile: ${error}`);
  console.log(
    `${bridged.name}: ${examples.length} examples need no other provider, ${sound.length} compile against it, ` +
      `and ${sound.length - ourErrors.size} of those against pulumi-direct.`,
  );
  return sound;
}

async function runAll(examples: Example[]): Promise<void> {
  const engine = installEngine();
  const counts = { passed: 0, wrong: 0, failed: 0 };
  for (const example of examples) {
    const failure = await runExample(example, engine);
    const wrong = WRONG_EXAMPLES[example.name];
    if (!failure && !wrong) {
      counts.passed++;
      console.log(`${example.name} passes`);
    } else if (failure && failure.stage === wrong?.failsAt && wrong.saying.test(failure.output)) {
      counts.wrong++;
      console.log(`${example.name} is itself wrong: ${wrong.reason}`);
    } else {
      counts.failed++;
      fail(`${example.name} ${failure ? `fails at ${failure.stage}:\n${failure.output}` : "passes, but should not"}`);
    }
  }
  console.log(`Of ${examples.length} run: ${counts.passed} pass, ${counts.wrong} are wrong, ${counts.failed} fail.`);
}

async function main(): Promise<void> {
  const { values, positionals: folders } = parseArgs({
    options: { run: { type: "boolean" }, only: { type: "string", default: "" } },
    allowPositionals: true,
  });
  if (folders.length === 0) return fail(USAGE);
  for (const bridged of folders.map(bridgedPackageIn)) {
    const examples = examplesOf(bridged).filter(({ name }) => name.match(values.only));
    const sound = compileAll(bridged, examples);
    if (sound.length === 0) fail(`${bridged.folder} has no example to check.`);
    else if (values.run && bridged.vendor === "azuredevops") await runAll(sound);
  }
}

main().catch((error: Error) => fail(error.message));
