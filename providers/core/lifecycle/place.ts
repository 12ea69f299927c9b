// An object stays where it was made, whatever the provider's place is now. So calls on one that exists go by its
// state, and calls for one that is yet to be made go by the inputs.
import type { Place } from "../declaration";
import type { Values } from "../values";

/** The client for the place that `values` name. */
export async function clientAt(place: Place | undefined, client: unknown, values: Values): Promise<unknown> {
  return place ? place.enter(client, values[place.input] as string | undefined) : client;
}

/** A bridged package may store no place. A program that comes to name the provider's has then moved nothing. */
export async function isOnlyNamed(place: Place, client: unknown, state: Values, inputs: Values): Promise<boolean> {
  const named = inputs[place.input];
  return !state[place.input] && !!named && named === (await place.enter(client, undefined)).name;
}

/** What an object refers to is in its own place, so a create in another would fail, perhaps after the delete. */
export async function refuseUnaskedMove(place: Place, client: unknown, state: Values, inputs: Values): Promise<void> {
  const { input } = place;
  const next = state[input] && !inputs[input] && (await place.enter(client, undefined)).name;
  if (!next || next === state[input]) return;
  throw new Error(
    `it is in the ${input} ${state[input]}, and its replacement would be made in ${next}. ` +
      `Set ${input} to the one that you mean.`,
  );
}
