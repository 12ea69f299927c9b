import type { dynamic } from "@pulumi/pulumi";
import type { Connection } from "../connection";
import type { ReplacementContext } from "../contexts";
import type { ResourceDefinition } from "../declaration";
import { diff, sameIdentity } from "../diff/diff";
import type { Reconciled } from "../diff/reconcile";
import { shapeOf } from "../diff/shape";
import { objectKey } from "../lifecycle/adopt";
import { autoName, autoNamedField } from "../lifecycle/autoName";
import { judged } from "../lifecycle/judge";
import { neverShownAgain } from "../lifecycle/made";
import { clientAt, isOnlyNamed, refuseUnaskedMove } from "../lifecycle/place";
import type { Bookkeeping, InputOptions, Options, Properties } from "../lifecycle/state";
import { canonical, hasUnknown, type Values } from "../values";
import { REPLACING_AN_IMPORT } from "./check";

/** A resource in state, beside what the program now declares. */
export interface Comparison {
  definition: ResourceDefinition;
  connection: Connection;
  id: string;
  stored: Properties<Bookkeeping | undefined>;
  before: Reconciled<Values>;
  wanted: Properties<InputOptions>;
  /** Reads the object afresh, as someone may have mended it since its creation failed. */
  isBeyondRepair(): Promise<boolean>;
}

/** Decides between no step, an update and a replacement. */
export async function plan(comparison: Comparison): Promise<dynamic.DiffResult> {
  const { definition, connection, id, stored, before, wanted } = comparison;
  const { values: inputs, own: options } = wanted;
  if (options.import !== undefined && options.adopted !== objectKey(definition, id, stored.values)) {
    throw new Error(`the import option names another object than ${id}, which this resource already stands for.`);
  }

  const declared = shapeOf(definition.schema, before.inputs);
  const plain = diff(definition.inputs, before.outputs, inputs, { ...options, declared });
  const context = { client: connection.client, state: before.outputs, inputs };
  const { changes, replaces, collides } = await judged(definition, plain, { ...context, id });
  if (stored.own?.pending) replaces.push(...neverShownAgain(definition, stored.values));
  if (replaces.length > 0) return replacement(definition, { ...context, replaces }, options, collides);
  if (stored.own?.pending && (await comparison.isBeyondRepair())) {
    // No input is the cause, but the engine needs one to be named.
    return replacement(definition, { ...context, replaces: ["__direct"] }, options, true);
  }
  return { changes: changes.length > 0 || isStateOutdated(comparison), replaces: [], deleteBeforeReplace: false };
}

async function replacement(
  definition: ResourceDefinition,
  { client, state, inputs, replaces }: Omit<ReplacementContext<unknown, Values, Values>, "oldClient">,
  options: InputOptions,
  isInTheWay: boolean,
): Promise<dynamic.DiffResult> {
  const { declaration, place } = definition;
  if (options.import !== undefined) {
    throw new Error(`a change to ${replaces.join(", ")} needs a replacement, but ${REPLACING_AN_IMPORT}`);
  }
  // Taken for a move, the new object would seem not to collide with the old.
  const staysPut = place && (await isOnlyNamed(place, client, state, inputs));
  const olds = staysPut ? { ...state, [place.input]: inputs[place.input] } : state;
  const refusal = declaration.refuseReplacement?.(olds, inputs);
  if (refusal) throw new Error(refusal);
  if (!hasUnknown(inputs)) {
    if (place) await refuseUnaskedMove(place, client, olds, inputs);
    await declaration.vetReplacement?.({
      client: await clientAt(place, client, inputs),
      oldClient: await clientAt(place, client, olds),
      state: olds,
      inputs,
      replaces,
    });
  }
  // The engine checks a replacement's inputs afresh, which names it anew.
  const nameField = options.autoNamed ? autoNamedField(definition) : undefined;
  const next = nameField ? { ...inputs, [nameField]: autoName(definition, nameField, inputs, options) } : inputs;
  const { collides, identity = [] } = declaration;
  const deleteBeforeReplace =
    isInTheWay || (collides?.(olds, next) ?? sameIdentity(definition.inputs, identity, olds, next));
  return { changes: true, replaces: [...replaces], deleteBeforeReplace };
}

/** `read`, `delete` and later diffs see outputs only, so a change to what they need takes an update too. */
function isStateOutdated({ definition, connection, stored, before, wanted }: Comparison): boolean {
  const needed = (own: Options | undefined, values: Values, rest: unknown[]): string =>
    canonical([own?.secrets, own?.timeouts, own?.import, setFields(shapeOf(definition.schema, values)), ...rest]);
  return (
    connection.movedFrom.includes(stored.own?.tenant as string) ||
    needed(stored.own, before.inputs, [stored.own?.account, stored.carried.__provider, stored.own?.pending]) !==
      needed(wanted.own, wanted.values, [connection.account, wanted.carried.__provider, undefined])
  );
}

/** The paths that a shape names, without list positions: reordering a set does not change them. */
function setFields(shape: unknown, at = ""): string[] {
  if (typeof shape !== "object" || shape === null) return [at];
  const step = (key: string): string => (Array.isArray(shape) ? at : `${at}.${key}`);
  return [at, ...Object.entries(shape).flatMap(([key, inner]) => setFields(inner, step(key)))].sort();
}
