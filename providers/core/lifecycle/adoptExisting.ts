// PULUMI_DIRECT_ADOPT, for a run after lost state or a killed one: a create that meets its own object takes it.
import { log } from "../../../operation";
import { search } from "../../../operation/precaution";
import type { AlreadyThere } from "../alreadyExists";
import { UNKNOWN, hasUnknown, type Values } from "../values";
import { adopt, locateForImport, withIgnored, type Located } from "./adopt";
import { neverShownAgain, type KnownObject } from "./createOutcome";
import { Ownership } from "./ownership";
import type { Session } from "./session";
import type { Goal } from "./state";

/** The object that a create with these inputs would meet, if there is one. It throws if that differs, and only reads. */
export async function existingObject(session: Session, goal: Goal): Promise<KnownObject | undefined> {
  const { definition, external, run, tenant } = session;
  const { inputs, options } = goal;
  const { declaration } = definition;
  // Without what only its create showed, the object is of no use to the program.
  if (neverShownAgain(definition, inputs).length > 0) return undefined;
  const ownership = new Ownership(run, external, tenant, options.seed);
  const context = {
    ...(await external.contextFor(inputs)),
    entries: await ownership.entries(inputs),
    memory: external.memory,
    idempotencyKey: () => "",
  };
  const ids = [(await search(async () => declaration.find?.(context))) ?? []].flat().filter((id) => id !== UNKNOWN);

  let difference: Error | undefined;
  for (const id of ids) {
    const observation = await external.read(id, inputs);
    try {
      const object = observation && (await take(session, goal, { id, observation }));
      if (object) return object;
    } catch (error) {
      difference ??= error as Error;
    }
  }
  if (difference) throw difference;
  return undefined;
}

/** For a type with no `find`, whose create has just refused an object. It throws if that differs, or is another resource's. */
export async function objectMet(session: Session, goal: Goal, refusal: AlreadyThere): Promise<KnownObject> {
  const object = await take(session, goal, await locateForImport(session.external, refusal.importId, goal.inputs));
  if (!object) throw refusal;
  return object;
}

/** Gives `undefined` for the object that is being replaced, and for another resource's. It throws if the object differs. */
async function take(session: Session, { inputs, options }: Goal, located: Located): Promise<KnownObject | undefined> {
  const { definition, external, memory, run, tenant } = session;
  const { id, observation } = located;
  const ownership = new Ownership(run, external, tenant, options.seed);
  if (memory.replacing.get(options.seed) === id) return undefined;
  if (await ownership.isAnothers({ id, inputs, outputs: observation.values })) return undefined;
  const wanted = withIgnored(definition, inputs, observation.values, options.ignoreChanges);
  const object = adopt(definition, located, wanted, options, `the object ${id}, which exists,`);
  return (await ownership.adopt(object, options.name)) ? object : undefined;
}

/** For a check: says whether the object exists, and throws if it differs. Gives the inputs, with its values where changes are ignored. */
export async function foreseeAdoption(session: Session, goal: Goal): Promise<Values> {
  const { definition } = session;
  if (!definition.declaration.find) return goal.inputs;
  if (hasUnknown(goal.inputs)) {
    log.info("whether it exists is known only once what it refers to is.");
    return goal.inputs;
  }
  const object = await existingObject(await session.signIn(), goal);
  if (!object) return goal.inputs;
  log.info(`it exists, with id ${object.id}, and is adopted.`);
  return withIgnored(definition, goal.inputs, object.outputs, goal.options.ignoreChanges);
}
