import assert from "node:assert/strict";
import { withOpenings } from "../../providers/core/diff/openings";
import { childField, isReadable, type Field } from "../../providers/core/fields/field";
import { autoNamedField } from "../../providers/core/lifecycle/autoName";
import { isCostlyDefault } from "../../providers/core/lifecycle/keptDefaults";
import { canonical, isEmpty, getOwn, type Values } from "../../providers/core/values";
import { changed, isValid, type Input } from "./inputs";
import { NAMES_THE_OPT_IN } from "./lossChecks";
import { showsUp } from "./sent";
import type { Trial } from "./trial";

/** Changes an input and changes it back. The way back is made to be a repair of drift, where drift can be seen. */
export async function checkChange(trial: Trial, example: Values, input: Input): Promise<void> {
  const original = trial.state;
  const expected = input.has("createOnly") ? "same" : trial.replaces(input) ? "replace" : "update";
  if (trial.data.skip?.[`change ${input.path}`]) return;

  await trial.step(`change ${input.path}`, async () => {
    const inputs = changed(trial.definition, trial.data, example, input);
    assert.ok(inputs, "no other valid value could be made up: give one under `changes`");
    if (expected === "same") return assert.equal(await trial.preview(inputs), "same");
    if (expected === "replace" && typeof trial.definition.declaration.holds === "string") {
      await assert.rejects(trial.preview(inputs, { allowDataLoss: false }), NAMES_THE_OPT_IN);
    }
    const { step, writes } = await trial.upQuietly(inputs);
    assert.equal(step, expected);
    assert.equal(
      writes.length > 0,
      !input.has("local"),
      input.has("local") ? "it is local, but was written" : "nothing was written",
    );
    if (expected === "replace" && !trial.definition.isSetting && trial.state?.id !== original?.id) {
      await trial.asAnotherStack(async () => {
        trial.state = original;
        assert.equal(await trial.refresh(), undefined, "the replaced object is still there");
      });
    }
  });
  if (expected === "update" && input.isReadable) {
    await trial.step(`drift ${input.path}`, async () => {
      trial.state = original;
      await trial.refresh();
      assert.equal((await trial.upQuietly(example)).step, "update", "the drift was not seen");
    });
  }
  await trial.step(`restore ${input.path}`, () => trial.up(example));
}

/** Removes an optional input, then has someone else set it, and expects their value to be left alone or, if it grants access, removed. */
export async function checkRemoval(trial: Trial, example: Values, input: Input): Promise<void> {
  const without = input.with(example, undefined);
  const optional = input.field.presence !== "required" && !input.has("createOnly");
  if (!optional || !isValid(trial.definition, without) || trial.data.skip?.[`remove ${input.path}`]) return;
  const place = input.placeIn(example) ?? [];
  const seenIn = (outputs: unknown): unknown => place.reduce(getOwn, outputs);
  const stays =
    input.field.serverDefault ||
    isCostlyDefault(trial.definition, input.field) ||
    input.path === autoNamedField(trial.definition);
  const isDefault = canonical(input.field.default) === canonical(seenIn(example));
  const set = seenIn(trial.outputs);

  await trial.step(`remove ${input.path}`, async () => {
    const { step, outputs, writes } = await trial.upQuietly(without);
    if (stays || isDefault) return assert.deepEqual(writes, [], "its removal should leave the object as it is");
    assert.equal(step === "replace", trial.replaces(input), `the step was ${step}`);
    if (input.has("local")) return;
    assert.ok(writes.length > 0, "nothing was written");
    if (!input.isReadable) return assert.ok(!showsUp(input, example, writes), "the old value was sent again");
    assert.notEqual(
      canonical(seenIn(outputs)),
      canonical(set),
      "the value is still there; is it the server's default?",
    );
  });

  const unset = trial.state;
  await trial.step(`restore ${input.path}`, () => trial.upQuietly(example));
  const restored = trial.state;
  const other = trial.anUpdate(without, input.names[0]);
  // An item with no key cannot be followed through a change.
  const inAnonymousItem = input.chain
    .slice(0, -1)
    .some((field) => field.kind === "list" && !field.key && field.maxItems !== 1);
  const isOpen = (outputs: Values | undefined): boolean =>
    seenIn(withOpenings(trial.definition.schema, without, outputs ?? {})) !== undefined;
  if (isOpen(trial.outputs) && input.isReadable && !trial.replaces(input)) {
    // First as drift that a refresh has shown, and then unseen, in an update of something else.
    for (const inputs of other ? [without, other.inputs] : [without]) {
      await trial.step(`close ${input.path}`, async () => {
        trial.state = unset;
        if (inputs === without) await trial.refresh();
        const { step, outputs } = await trial.upQuietly(inputs);
        assert.deepEqual({ step, isOpen: isOpen(outputs) }, { step: "update", isOpen: false });
        await trial.up(example);
      });
    }
    return;
  }
  if (!other || !input.isReadable || input.field.presence !== "optional" || trial.replaces(input) || inAnonymousItem)
    return;

  await trial.step(`keep ${input.path}`, async () => {
    trial.state = unset;
    await trial.refresh();
    assert.equal(await trial.preview(without), "same", "a value that the program never set shows as a diff");
    const { outputs } = await trial.upQuietly(other.inputs);
    assert.equal(
      gist(input.field, seenIn(outputs)),
      gist(input.field, set),
      `an update of ${other.input.path} did not leave it alone`,
    );
  });
  await trial.step(`restore ${input.path}`, async () => {
    await trial.up(example);
    // Back to the state that knows the value as its own, or a later removal would rightly put it back.
    trial.state = restored;
  });
}

/** What the program does not set comes in the server's order and spelling, so only the amount of it is compared. */
function gist(field: Field, value: unknown): string {
  const count = (inner: Field | undefined, part: unknown): number => {
    if (!inner || !isReadable(inner)) return 0;
    if (typeof part !== "object" || part === null) return Number(!isEmpty(part) && part !== false);
    return Object.entries(part).reduce((sum, [key, item]) => sum + count(childField(inner, key), item), 0);
  };
  return typeof value === "number" || typeof value === "boolean" ? String(value) : `${count(field, value)} values`;
}
