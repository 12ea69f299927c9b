// On the way back the plugin plans from our outputs. Where an input is unset, it expects there what it would have stored
// itself, and updates the object otherwise.
import { expect } from "chai";
import { withOperation } from "../../operation/context";
import { isHollow } from "../../providers/hosts/shared/bridgedOutputs";
import { canonical, isEmpty, isRecord, isUnset } from "../../providers/core/values";
import { unwrapSecrets } from "../../providers/hosts/shared/secretEnvelope";
import { Batch, batchNames } from "../../scripts/bridged/batch";
import { TestStack } from "../../testing";
import { fromExport, onSandbox, recordedIn, resolver } from "./program";

/** Terraform's newer framework, which Control Plane's provider is written in, tells an empty value from none. */
const isExact = (vendor, field) => vendor === "cpln" && field.item?.kind !== "object";

function unlike(vendor, field, input, theirs, ours, at) {
  if (field.readOnly || (isUnset(input) && (field.serverDefault || field.alwaysShown) && !field.hidden)) return [];
  if (isUnset(input)) {
    const hasBlock = (value) => field.kind === "object" && isRecord(value);
    const isAlike = isExact(vendor, field)
      ? isUnset(theirs) === isUnset(ours)
      : !isHollow(theirs) || (isHollow(ours) && (hasBlock(theirs) || !hasBlock(ours)));
    return isAlike ? [] : [`${at}: theirs ${canonical(theirs).slice(0, 30)}, ours ${canonical(ours).slice(0, 30)}`];
  }
  if (isEmpty(theirs) || isEmpty(ours)) return [];
  if (field.kind === "object")
    return Object.entries(field.fields).flatMap(([name, child]) =>
      unlike(vendor, child, input[name], theirs[name], ours[name], `${at}.${name}`),
    );
  // The plugin puts the items of a set in an order of its own.
  const isInOrder = field.kind === "list" && (field.ordered || input.length === 1);
  return isInOrder
    ? input.flatMap((item, index) => unlike(vendor, field.item, item, theirs[index], ours[index], at))
    : [];
}

describe("the outputs of objects that we made", function () {
  this.timeout(300_000);

  for (const batch of batchNames()
    .filter((name) => !/refreshed|refused|options|autonames/.test(name))
    .map((name) => new Batch(name))) {
    it(`are the bridged plugin's wherever ${batch.name} leaves an input unset`, () =>
      onSandbox(batch, "empty", async (resources, url) => {
        const made = new Map();
        const resolve = resolver((name) => made.get(name));
        const faults = new Set<string>();
        for (const { declared, definition, config, entry } of recordedIn(batch, batch.toBeMade(resources), url)) {
          const inputs = resolve(declared.inputs);
          const { outputs } = await withOperation({ report: () => {} }, () =>
            new TestStack(config).up({ definition }, declared.name, inputs),
          );
          made.set(declared.name, outputs);
          const theirs = unwrapSecrets(fromExport(entry.outputs));
          for (const fault of unlike(
            batch.vendor,
            definition.schema,
            unwrapSecrets(inputs),
            theirs,
            outputs,
            `unset: ${definition.declaration.type}`,
          ))
            faults.add(fault);
        }
        const unexpected = [...faults].filter(
          (fault) => !batch.listed("differences").some((pattern) => pattern.test(fault)),
        );
        expect(unexpected.join("\n")).to.equal("");
      }));
  }
});
