import { inTurn, repeatable } from "../../../clients/http";
import { withOperation } from "../../../clients/http/operation";
import { canonical, pick, type Values } from "../values";
import { Creation, type Lookalike } from "./creation";
import { halfMade, type Created } from "./made";
import type { Remote, Sighting } from "./remote";
import { Rivals } from "./rivals";

export async function createObject(remote: Remote, inputs: Values, lookalike: Lookalike): Promise<Created> {
  const { definition, declaration } = remote;
  // Two resources that would make the same object must not both find that it is not there yet.
  const telling = declaration.lookalikes ?? declaration.identity;
  const claim = `${definition.type} ${canonical(telling ? pick(inputs, ...telling) : inputs)}`;
  const { id, shownOnce, failure } = await inTurn(claim.toLowerCase(), () =>
    declaration.lookalikes
      ? Rivals.during(definition.type, (rivals) => new Creation(remote, inputs, rivals).run(lookalike))
      : new Creation(remote, inputs).run(lookalike),
  );
  try {
    if (failure) throw failure;
    const first = await complete(remote, id, inputs, shownOnce);
    return { id, state: await remote.settle(id, inputs, shownOnce, { first }) };
  } catch (error) {
    throw halfMade(remote, { id, shownOnce }, inputs, error);
  }
}

/** Runs what follows a create. Gives the read it began with, if nothing has happened since. */
export async function complete(
  remote: Remote,
  id: string,
  inputs: Values,
  known: Values,
  outdated = false,
): Promise<Sighting | undefined> {
  if (!remote.declaration.complete) return undefined;
  return repeatable(async () => {
    const sighting = await remote.appeared(id, { ...known, ...inputs });
    let calls = 0;
    const context = { ...(await remote.contextFor(inputs, sighting.values)), id, live: sighting.document, outdated };
    await withOperation({ observe: () => calls++ }, async () => remote.declaration.complete?.(context));
    return calls === 0 ? sighting : undefined;
  });
}
