import { nameOf } from "./batch";
import type { Outcome, TrialStack } from "./trialStack";

/** Has the bridged plugin make a batch's program, and keeps the state. Then it must edit and destroy what it made. */
export async function record(stack: TrialStack): Promise<string[]> {
  const faults: string[] = [];
  const run = async (when: string, command: string[], variables?: NodeJS.ProcessEnv): Promise<Outcome> => {
    const outcome = await stack.run("theirs", command, variables);
    faults.push(...Object.entries(outcome.errors).map(([name, error]) => `${when}: ${name}: ${error}`));
    return outcome;
  };

  await stack.start("empty");
  await run("up", ["up", "--continue-on-error"]);
  if (faults.length > 0) return faults;
  const made = stack.resources();
  await run("refresh", ["refresh"]);
  const left = stack.resources().map(nameOf);
  faults.push(...made.map(nameOf).flatMap((name) => (left.includes(name) ? [] : `refresh: ${name}: dropped`)));
  await run("second up", ["up", "--continue-on-error"]);
  await stack.saveToBatch();

  const { steps } = await run("edit", ["up", "--continue-on-error"], { EDIT: "again" });
  const isUpdated = (type: string): boolean => made.some((one) => one.type === type && steps[nameOf(one)] === "update");
  const types = new Set(made.filter((one) => !nameOf(one).startsWith("need-")).map(({ type }) => type));
  for (const type of types) if (!isUpdated(type)) console.log(`The edit updated no ${type}.`);
  await run("destroy", ["destroy", "--continue-on-error"]);
  return faults;
}
