// What the importer does with an object: list it, derive its inputs, import it, and find nothing to change.
import assert from "node:assert/strict";
import { objectKey } from "../../providers/core/lifecycle/adopt";
import { withoutUnknowns } from "../../providers/core/lifecycle/deriveInputs";
import { formatImportId, restOfAddress } from "../../providers/core/lifecycle/importId";
import { isAllSecret } from "../../providers/core/lifecycle/omittedSecrets";
import { ResourceService } from "../../providers/core/lifecycle/service";
import { declarationOf } from "../../providers/core/listing/declarable";
import { describeFound, listingOf, walk, type Found } from "../../providers/core/listing/walk";
import { Run } from "../../providers/core/run/run";
import { secretsIn } from "../../providers/core/secrecy";
import { isEmpty, isRecord, mapValues, pick, type Values } from "../../providers/core/values";
import { catalogFor } from "../../providers/vendors";
import type { StateEntry } from "../hosts/host";
import type { Sent, Trial } from "./trial";

export async function checkRoundTrip(trial: Trial, example: Values): Promise<void> {
  const { definition } = trial;
  const { id } = trial.state as StateEntry;
  const outputs = trial.outputs as Values;
  const importId = formatImportId(definition, id, outputs);
  const settings = mapValues(
    definition.vendor.settings,
    (_, name) => trial.config[`${definition.vendor.name}:${name}`],
  );
  await trial.step("be listed", async () => {
    assert.ok(definition.declaration.listing, "say how it is listed, or why it is not, in `listing`");
    if (!listingOf(definition)) return;
    const from = trial.requests.length;
    const { found, skipped } = await walk(catalogFor(definition.vendor.name), settings, { types: [definition] });
    const isOurs = (one: Found): boolean =>
      one.definition === definition &&
      objectKey(definition, one.id, one.outputs) === objectKey(definition, id, outputs);
    const others = found.filter((one) => one.definition === definition).map(describeFound);
    assert.ok(
      found.some(isOurs),
      `${importId} is not among ${JSON.stringify(others)}. Skipped: ${JSON.stringify(skipped)}`,
    );
    assert.deepEqual(
      skipped.filter(({ isFailure }) => isFailure),
      [],
    );
    // A setting of an object that the service made is adopted all the same.
    assert.ok(!found.find(isOurs)?.builtIn || definition.isSetting, "it is taken for one that the service made");
    assert.deepEqual(trial.writesSince(from), []);
  });
  if (importId === undefined) return;

  const hints = pick(example, ...(definition.declaration.importHints ?? []));
  if (listingOf(definition) && !definition.isSetting) {
    await trial.step("get by its plain id", async () => {
      const address = { ...hints, ...(id !== importId && restOfAddress(definition, outputs)) };
      assert.equal((await trial.stack.get(trial, id, address))?.id, id);
    });
  }
  await trial.step("import as derived", async () => {
    const read = await new ResourceService(definition, () => settings, new Run()).import(importId, hints, {});
    assert.ok(read, `${importId} is not found`);
    const derived = declarationOf({ definition, id, importId, outputs: read.outputs, parent: undefined });
    const from = trial.requests.length;
    await trial.asAnotherStack(async () => {
      assert.equal((await trial.upQuietly(withoutUnknowns(derived) as Values, { import: importId })).outputs.id, id);
    });
    assert.deepEqual(trial.writesSince(from), []);
  });
  await checkSecretsLeftAlone(trial, example, importId);
}

/** An update from a program that has no secrets must tell the server what one with unchanged secrets does. */
async function checkSecretsLeftAlone(trial: Trial, example: Values, importId: string): Promise<void> {
  const { inputSchema } = trial.definition;
  const withoutSecrets = (inputs: Values): Values =>
    trial.inputs
      .filter(({ field }) => isAllSecret(field) || (field.writeOnly && field.presence === "required"))
      .reduce((rest, input) => {
        while (input.placeIn(rest)) rest = input.with(rest, undefined);
        return rest;
      }, inputs);
  const update = trial.anUpdate(withoutSecrets(example), undefined, example);
  if (!update || secretsIn(inputSchema, example).length === 0) return;
  await trial.step("leave the secrets of an import alone", async () => {
    const usual = (await trial.up(update.inputs)).writes;
    await trial.up(example);
    await trial.asAnotherStack(async () => {
      await trial.up(withoutSecrets(example), { import: importId });
      const from = trial.requests.length;
      const refusal = await trial.up(withoutSecrets(update.inputs)).then(
        () => undefined,
        (error: Error) => error,
      );
      if (refusal && !/must send .* again/.test(refusal.message)) throw refusal;
      const advice = "the requests differ. Mend the update or, if the API needs the secret each time, mark it `resent`";
      assert.deepEqual(trial.writesSince(from).map(outline), refusal ? [] : usual.map(outline), advice);
      if (!refusal) await trial.up(withoutSecrets(example));
    });
    await trial.refresh();
    assert.equal(await trial.preview(example), "same", "a secret was changed");
  });
}

/** A request without its values, of which some differ from one update to the next. */
function outline({ method, body }: Sent): unknown {
  const ofValue = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(ofValue);
    if (isRecord(value)) return mapValues(value, (item) => (item === undefined ? undefined : ofValue(item)));
    return isEmpty(value) ? JSON.stringify(value) : typeof value;
  };
  return [method, ofValue(body)];
}
