import { repeatable } from "../../../clients/http";
import { diff, type Change } from "../diff/diff";
import { reconcile, type Reconciled } from "../diff/reconcile";
import { shapeOf } from "../diff/shape";
import { toWire } from "../diff/toWire";
import type { Values } from "../values";
import { complete } from "./create";
import type { Remote, Sighting } from "./remote";

const RUN_REFRESH = "Run `pulumi refresh`, and the next `up` makes it again.";

/** Brings an object from `before` to `inputs`. When only state is concerned, it reads and writes nothing back. */
export async function updateObject(
  remote: Remote,
  id: string,
  before: Reconciled<Values>,
  inputs: Values,
  ifMissing: string = RUN_REFRESH,
): Promise<Reconciled<Values>> {
  const { declaration, definition } = remote;
  const changes = changesToSend(remote, before, inputs);
  const known = forReading(remote, before.outputs, inputs);
  const state = { ...known, ...inputs };
  if (changes.length === 0) {
    const sighting = await remote.require(id, state, ifMissing);
    return reconcile(definition.schema, inputs, sighting.values, "declared");
  }

  const prior = before.inputs;
  let original: Sighting | undefined;
  await repeatable(async () => {
    const sighting = await remote.require(id, known, ifMissing);
    original ??= sighting;
    await declaration.update?.({
      client: await remote.clientFor(sighting.values),
      id,
      inputs,
      prior,
      live: sighting.document,
      body: toWire(definition.inputSchema, inputs, { prior }),
      merged: toWire({ ...definition.inputSchema, fields: definition.schema.fields }, inputs, {
        prior,
        live: sighting.document,
      }),
      isRetry: sighting !== original,
      changed: (...fields) => changes.some((change) => fields.includes(change.field)),
    });
  });
  return remote.settle(id, inputs, known, { update: { changes, before: original } });
}

/** Finishes a creation that failed part of the way, when state says more of the object than may be true. */
export async function finishObject(
  remote: Remote,
  id: string,
  before: Reconciled<Values>,
  inputs: Values,
): Promise<Reconciled<Values>> {
  const look = async (): Promise<Reconciled<Values>> => {
    const { values } = await remote.require(id, forReading(remote, before.outputs, inputs), RUN_REFRESH);
    return reconcile(remote.definition.schema, before.inputs, values, "live");
  };
  const outdated = changesToSend(remote, await look(), inputs).length > 0;
  await complete(remote, id, inputs, before.outputs, outdated);
  return updateObject(remote, id, await look(), inputs);
}

/** The way that the object was read before may no longer work, and that may be why the program changed it. */
function forReading({ declaration }: Remote, outputs: Values, inputs: Values): Values {
  return { ...outputs, ...Object.fromEntries((declaration.readWith ?? []).map((name) => [name, inputs[name]])) };
}

function changesToSend({ definition }: Remote, before: Reconciled<Values>, inputs: Values): Change[] {
  const declared = shapeOf(definition.schema, before.inputs);
  return diff(definition.inputs, before.outputs, inputs, { declared }).changes.filter((change) => !change.local);
}
