import assert from "node:assert/strict";
import { beyondImportId } from "../../providers/core/lifecycle/importId";
import type { Values } from "../../providers/core/values";
import type { FaultOptions } from "../../sandbox/core/faults";
import { startSandbox, type Sandbox } from "../../sandbox/server";
import { definitionOf, type Config } from "../stack";
import { cleaningUp, sandboxConfig, withData, type LifecycleCase } from "./case";
import { checkChange, checkRemoval } from "./fieldChecks";
import { checkDeclaration, checkForcedReplacement, checkIdParts, checkRename, checkSecretSpared } from "./lossChecks";
import { GARBLED, checkGarbledReads, checkIgnoredWrites } from "./meddling";
import {
  checkImport,
  checkNoTheft,
  checkOtherAccount,
  checkOtherHost,
  checkSwitch,
  checkVanishing,
} from "./safetyChecks";
import { checkRoundTrip } from "./roundTrip";
import { showsUp } from "./sent";
import { Trial } from "./trial";

/** The other vendors' switch is tested on state from their real plugins, in test/bridged. */
const WITHOUT_REAL_STATE = ["openstack", "aws"];

const PLUGIN_SAMPLE = 6;

/** The steps on the resource as a whole that a case may skip. */
const IMPORTER_STEPS = [
  "be listed",
  "import as derived",
  "get by its plain id",
  "leave the secrets of an import alone",
];
const LOST_CREATE = "lose a create";
/** After these a client knows whether its write was applied. */
const CLEAR_FAULTS = ["latency", "throttle", "throttle-retry-after", "stale-read"] as const;
const FORGET = "forget an edit";
const WHOLE_STEPS = [
  FORGET,
  LOST_CREATE,
  "vanish",
  "ignore update",
  "ignore delete",
  ...IMPORTER_STEPS,
  ...Object.keys(GARBLED),
];

/**
 * Takes a resource through everything that the package promises of it, field by field, and gives the titles of the
 * steps that passed. With no `config` it runs in a sandbox of its own.
 */
export async function checkLifecycle(test: LifecycleCase, config?: Config): Promise<string[]> {
  if (!config) return inSandbox(test, (own) => checkLifecycle(test, own));
  return inTrial(test, config, async (trial) => {
    await trial.step("the case's data", async () => expectCompleteData(trial));
    const isBuiltIn = typeof test.resource === "string";
    if (isBuiltIn) await checkDeclaration(trial);
    // What a field does is the service's work, which the hosts share, so a sample shows that the plugin passes it on.
    const untried = new Set(trial.inputs.filter((_, index) => test.host !== "plugin" || index % PLUGIN_SAMPLE === 0));
    for (const [index, example] of trial.data.examples.entries()) {
      // Each example is reached from the one before, and is also made from nothing.
      if (index > 0)
        await trial.step(`move to example ${index}`, () => trial.upQuietly(example).then(() => trial.destroy()));
      await trial.step(`create example ${index}`, () => trial.upQuietly(example));
      if (isBuiltIn) await checkIdParts(trial, example);
      if (WITHOUT_REAL_STATE.includes(trial.definition.vendor.name)) await checkSwitch(trial, example);
      if (test.host === "plugin") await checkOtherHost(trial, example);
      if (canImport(trial, example)) {
        await checkImport(trial, example);
        if (isBuiltIn && trial.definition.vendor.name !== "aws") await checkRoundTrip(trial, example);
      }
      for (const input of [...untried].filter((candidate) => candidate.placeIn(example))) {
        untried.delete(input);
        if (input.isLeaf) await checkChange(trial, example, input);
        await checkRemoval(trial, example, input);
        if (isBuiltIn) await checkSecretSpared(trial, example, input);
        if (test.host === "plugin" || !input.isLeaf || input.has("local") || input.has("indirect")) continue;
        const unsent = "it never shows up in a request. If that is right, say why with `local` or `indirect`";
        await trial.step(`send ${input.path}`, async () => assert.ok(showsUp(input, example, trial.requests), unsent));
      }
    }
    await trial.step("move back to example 0", () => trial.upQuietly(trial.main));
    await checkOtherAccount(trial, trial.main);
    await checkGarbledReads(trial, trial.main, !isBuiltIn);
    await checkIgnoredWrites(trial, trial.main, isBuiltIn || !trial.definition.isSetting);
    await checkForcedReplacement(trial, trial.main);
    await checkRename(trial, trial.main);
    await checkNoTheft(trial, trial.main);
    await checkVanishing(trial, trial.main);
    return trial.passed;
  });
}

/**
 * Creates, updates and destroys one of a case's examples, which the seed picks, in a sandbox that injects faults.
 * Each must get there in one go and leave nothing behind.
 */
export function checkUnderFaults(test: LifecycleCase, faults: FaultOptions = {}): Promise<string[]> {
  const { seed = 1 } = faults;
  return inSandbox(test, (config, sandbox) =>
    inTrial(test, config, async (trial) => {
      const example = trial.data.examples[seed % trial.data.examples.length] ?? trial.main;
      const last = trial.anUpdate(example)?.inputs ?? example;
      const faulty = async (title: string, offset: number, work: () => Promise<unknown>): Promise<void> => {
        const isSpared = title === "create" && trial.data.skip?.[LOST_CREATE];
        sandbox.setFaults({ ...faults, ...(isSpared && { kinds: CLEAR_FAULTS }), seed: seed * 3 + offset });
        await trial.step(`${title} under faults, seed ${seed}`, work).finally(() => sandbox.setFaults());
      };
      await faulty("create", 0, () => trial.up(example));
      await trial.step("be whole after faults", async () =>
        assert.equal((await trial.upQuietly(example)).step, "same"),
      );
      await faulty("update", 1, () => trial.up(last));
      await trial.step("be whole after faults", async () => assert.equal((await trial.upQuietly(last)).step, "same"));
      await faulty("destroy", 2, () => trial.destroy());
      // A create looks first, so it would meet an orphan or a duplicate.
      await trial.step(`leave nothing behind, seed ${seed}`, () =>
        trial.up(trial.data.skip?.[FORGET] ? last : example),
      );
      return trial.passed;
    }),
  );
}

/** @internal Only the importer's part of the check, which is much quicker. */
export async function checkImporting(test: LifecycleCase, config?: Config): Promise<string[]> {
  if (!config) return inSandbox(test, (own) => checkImporting(test, own));
  return inTrial(test, config, async (trial) => {
    for (const [index, example] of trial.data.examples.entries()) {
      await trial.step(`create example ${index}`, () => trial.up(example));
      if (canImport(trial, example)) await checkRoundTrip(trial, example);
      await trial.destroy();
    }
    return trial.passed;
  });
}

/** The short lifecycle that fixtures hold: create, refresh, one update, destroy. */
export function runLifecycle(test: LifecycleCase, config: Config): Promise<string[]> {
  return inTrial(test, config, async (trial) => {
    await trial.step("create", () => trial.upQuietly(trial.main));
    const update = trial.anUpdate(trial.main);
    if (update) await trial.step(`change ${update.input.path}`, () => trial.up(update.inputs));
    await trial.step("destroy", () => trial.destroy());
    return trial.passed;
  });
}

function inTrial<T>(test: LifecycleCase, config: Config, work: (trial: Trial) => Promise<T>): Promise<T> {
  return withData(test, config, (data) => {
    const trial = new Trial(definitionOf(test.resource), data, config, test.host);
    return cleaningUp(trial.stack, () => work(trial));
  });
}

async function inSandbox<T>(test: LifecycleCase, work: (config: Config, sandbox: Sandbox) => Promise<T>): Promise<T> {
  const sandbox = await startSandbox();
  try {
    return await work(sandboxConfig(test.resource, sandbox.url), sandbox);
  } finally {
    await sandbox.close();
  }
}

/** A plugin's import has nothing but the id. */
const canImport = ({ stack, definition }: Trial, example: Values): boolean =>
  stack.host !== "plugin" || !beyondImportId(definition, example);

function expectCompleteData({ data, inputs }: Trial): void {
  const untried = Object.keys(data.untried ?? {});
  const unset = inputs
    .filter((input) => !data.examples.some((example) => input.placeIn(example)))
    .filter((input) => !untried.some((path) => `${input.path}.`.startsWith(`${path}.`)));
  assert.deepEqual(
    unset.map((input) => input.path),
    [],
    "no example sets these inputs",
  );
  const skipped = Object.keys(data.skip ?? {})
    .filter((title) => !WHOLE_STEPS.includes(title))
    .map((title) => /^(?:change|drift|remove|keep|spare) (.+)/.exec(title)?.[1] ?? title);
  const named = [...data.replaces, ...Object.keys(data.changes ?? {}), ...skipped, ...untried];
  assert.deepEqual(
    named.filter((path) => !inputs.some((input) => input.path === path)),
    [],
    "these are not inputs",
  );
}
