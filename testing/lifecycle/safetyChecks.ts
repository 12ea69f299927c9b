import assert from "node:assert/strict";
import type { Field } from "../../providers/core/fields/field";
import { autoNamedField } from "../../providers/core/lifecycle/autoName";
import { formatImportId } from "../../providers/core/lifecycle/importId";
import { unwrapSecrets } from "../../providers/hosts/shared/secretEnvelope";
import { isRecord, isUnset, mapValues, pick, type Values } from "../../providers/core/values";
import type { StateEntry } from "../hosts/host";
import { isValid } from "./inputs";
import { fieldsOf, type Trial } from "./trial";

/** State as a bridged package leaves it moves over with the same id and no write. */
export function checkSwitch(trial: Trial, example: Values): Promise<void> {
  return trial.step("switch from the bridged package", async () => {
    const ours = trial.state as StateEntry;
    const inputs = fieldsOf(unwrapSecrets(ours.inputs) as Values);
    const outputs = withBridgedBlanks(
      trial.definition.schema,
      fieldsOf(unwrapSecrets(ours.outputs) as Values),
    ) as Values;
    const __defaults = Object.keys(inputs).filter((name) => isUnset(example[name]));
    trial.state = { ...ours, inputs: { ...inputs, __defaults }, outputs: { ...outputs, id: ours.id, __meta: "{}" } };
    const { step, writes, outputs: after } = await trial.upQuietly(example);
    // The dynamic host's update stores its forwarder.
    const expected = trial.stack.host === "plugin" ? "same" : "update";
    assert.deepEqual({ step, writes, id: after.id }, { step: expected, writes: [], id: ours.id });
    // The later checks compare outputs in our own form.
    trial.state = ours;
    await trial.refresh();
  });
}

/** From the plugin to the dynamic provider and back. */
export function checkOtherHost(trial: Trial, example: Values): Promise<void> {
  return trial.step("move to the other host and back", async () => {
    const ours = trial.state as StateEntry;
    trial.stack.host = "dynamic";
    const over = await trial.upQuietly(example).finally(() => (trial.stack.host = "plugin"));
    const back = await trial.upQuietly(example);
    assert.deepEqual([over.step, back.step, back.outputs.id], ["update", "same", ours.id]);
    assert.deepEqual([...over.writes, ...back.writes], []);
    assert.equal(trial.state?.outputs.__provider, undefined, "state still has the forwarder");
  });
}

function withBridgedBlanks(field: Field, value: unknown): unknown {
  if (field.kind === "list" && Array.isArray(value)) return value.map((item) => withBridgedBlanks(field.item, item));
  if (field.kind !== "object" || !isRecord(value)) return value;
  const blanks = { string: "", number: 0, boolean: false, list: [], map: {}, object: null };
  const entries = Object.entries(field.fields).map(([name, child]) => [
    name,
    withBridgedBlanks(child, value[name]) ?? blanks[child.kind],
  ]);
  return Object.fromEntries(entries);
}

export async function checkImport(trial: Trial, example: Values): Promise<void> {
  const { definition } = trial;
  const { id } = trial.state as StateEntry;
  const importId = formatImportId(definition, id, trial.outputs as Values);
  const check = (title: string, work: () => Promise<unknown>): Promise<void> =>
    trial.step(title, async () => {
      const from = trial.requests.length;
      await trial.asAnotherStack(work);
      assert.deepEqual(trial.writesSince(from), []);
    });
  if (importId === undefined) {
    return check("refuse import", () => assert.rejects(trial.up(example, { import: id }), /cannot be imported/));
  }

  const options = { import: importId };
  const hints = pick(example, ...(definition.declaration.importHints ?? []));
  await check("get", async () => assert.equal((await trial.stack.get(trial, importId, hints))?.id, id));
  await check("import", async () => {
    assert.equal((await trial.upQuietly(example, options)).outputs.id, id);
    // For a plugin, the engine itself refuses to replace what it imported.
    if (trial.stack.host === "dynamic") {
      const forced = { ...options, forceReplace: true };
      await trial.up(example, forced);
      await assert.rejects(trial.up(example, { ...forced, deleteBeforeReplace: true }), /import option/);
    }
    await trial.upQuietly(example);
  });
  const update = trial.anUpdate(example);
  if (update) {
    const namesThePath = (error: Error): boolean =>
      error.message.split("differs")[1]?.includes(update.input.names[0] ?? "") ?? false;
    await check("refuse an import that differs", () => assert.rejects(trial.up(update.inputs, options), namesThePath));
  }
  await check("refuse a malformed import id", () =>
    assert.rejects(trial.up(example, { import: "" }), /must have the form/),
  );
}

const REFUSALS = [400, 409, 422];
const names = (error: Error, id: string): boolean => error.message.includes(`already exists, with id ${id}`);

/** An object that is not in state, whether someone else's or a killed run's, is neither doubled nor taken over. */
export async function checkNoTheft(trial: Trial, example: Values): Promise<void> {
  if (!trial.definition.declaration.find) return;
  const nameField = autoNamedField(trial.definition);
  const unnamed = mapValues(example, (value, name) => (name === nameField ? undefined : value));
  const inputs = isValid(trial.definition, unnamed) ? unnamed : example;
  if (trial.definition.declaration.lookalikes && (!nameField || inputs === example))
    return checkNoMixUp(trial, example);
  await trial.step("meet the object of a killed run", async () => {
    await trial.destroy();
    const { outputs } = await trial.upQuietly(inputs);
    await trial.asAnotherStack(() => assert.rejects(trial.up(inputs), (error: Error) => names(error, outputs.id)));
    await trial.up(example);
  });
}

/** With no name of ours to know it by, an object that looks the same is another's, and must be left as it is. */
function checkNoMixUp(trial: Trial, example: Values): Promise<void> {
  return trial.step("leave a lookalike alone", async () => {
    const { id } = trial.state as StateEntry;
    await trial.asAnotherStack(async () => {
      const from = trial.requests.length;
      const failure = await trial.up(example).then(
        () => undefined,
        (error: Error) => error,
      );
      // A create that fails can still save an object to state.
      assert.notEqual(trial.state?.id, id, "it took over an object that was there before");
      // A second one may clash with the first, as on an address. Then the server refuses it, or the error names the first.
      const clashed =
        trial.writesSince(from).some(({ status }) => REFUSALS.includes(status)) || (!!failure && names(failure, id));
      await trial.destroy();
      if (failure && !clashed)
        assert.fail(`a second one failed, though not by a clash with the first: ${failure.message}`);
    });
    assert.equal((await trial.upQuietly(example)).step, "same");
  });
}

export function checkOtherAccount(trial: Trial, example: Values): Promise<void> {
  return trial.step("refuse another account", async () => {
    const ours = trial.state as StateEntry;
    const from = trial.requests.length;
    await trial.asAnotherStack(async () => {
      const __direct = { ...(ours.outputs.__direct as Values), account: "elsewhere" };
      trial.state = { ...ours, outputs: { ...ours.outputs, __direct } };
      for (const move of [() => trial.preview(example), () => trial.refresh(), () => trial.destroy()]) {
        await assert.rejects(move, /was made in elsewhere/);
      }
    });
    assert.equal(trial.requests.length, from, "a request was sent");
  });
}

export async function checkVanishing(trial: Trial, example: Values): Promise<void> {
  const { definition } = trial;
  const made = trial.state as StateEntry;
  const importId = formatImportId(definition, made.id, trial.outputs as Values);
  await trial.step("delete twice", async () => {
    await trial.destroy();
    trial.state = made;
    await trial.destroy();
  });
  await trial.step("vanish", async () => {
    trial.state = made;
    const outputs = await trial.refresh();
    // A part of another object does not vanish, but drifts.
    if (!definition.isSetting) assert.equal(outputs, undefined, "a refresh does not drop it");
    // A plugin's import reads without the inputs, which some APIs need to tell "gone" from "hidden" or "empty".
    const refusal = trial.stack.host === "plugin" ? /no object|does not exist|differs/ : /no object/;
    if (!outputs && importId) await assert.rejects(trial.up(example, { import: importId }), refusal);
    assert.notEqual((await trial.upQuietly(example)).step, "same");
  });
}
