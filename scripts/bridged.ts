// npm run bridged -- [--maker recorded|theirs|ours] [--library FOLDER] [--bodies] [--record [--cases REGEX]] [BATCH...]
// Runs the real bridged plugins, from the folder in BRIDGED_PLUGINS. test/bridged/README.md says what it checks.
import path from "node:path";
import { parseArgs } from "node:util";
import { Batch, batchNames } from "./bridged/batch";
import { compareBodies } from "./bridged/bodies";
import { draftProgram } from "./bridged/draft";
import { record } from "./bridged/record";
import { roundTrip, type Trip } from "./bridged/roundTrip";
import { TrialStack } from "./bridged/trialStack";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    maker: { type: "string", default: "recorded" },
    library: { type: "string" },
    bodies: { type: "boolean" },
    record: { type: "boolean" },
    cases: { type: "string" },
  },
});

async function main(): Promise<void> {
  const plugins = process.env.BRIDGED_PLUGINS;
  if (!plugins) return console.log("Skipped: BRIDGED_PLUGINS does not name a folder with the bridged plugins.");
  if (!["recorded", "theirs", "ours"].includes(values.maker)) throw new Error("--maker is recorded, theirs or ours");
  if (process.env.TYPES && values.maker === "recorded" && !values.bodies && !values.record)
    throw new Error("TYPES needs --maker, --bodies or --record");
  if ((values.record || values.cases) && !/^\w+\/[\w-]+$/.test(positionals.join(" ")))
    throw new Error("--record and --cases take one batch, such as harness/cost");
  if (values.cases) {
    const batch = new Batch(positionals[0] as string);
    batch.save("program.json", { resources: await draftProgram(batch.vendor, new RegExp(values.cases)) });
    if (!values.record) return;
  }
  const isWanted = (name: string): boolean => positionals.some((one) => `${name}/`.startsWith(`${one}/`));
  const names = batchNames().filter((name) => positionals.length === 0 || isWanted(name));
  if (names.length === 0) throw new Error(`the batches are ${batchNames().join(", ")}`);

  for (const name of names) {
    const stack = new TrialStack(new Batch(name), path.resolve(plugins));
    const trip = { maker: values.maker, library: values.library && path.resolve(values.library) } as Trip;
    const faults = await (values.record ? record : values.bodies ? compareBodies : roundTrip)(stack, trip).finally(() =>
      stack.close(),
    );
    console.log([`${name}: ${faults.length} faults`, ...faults].join("\n  "));
    if (faults.length > 0) process.exitCode = 1;
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
