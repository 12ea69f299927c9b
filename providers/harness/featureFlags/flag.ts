import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { FlagCollection } from "../../../clients/harness/featureFlags";
import { precaution } from "../../../operation";
import { canonical, hasUnknown, pick } from "../../core";
import { harness } from "../vendor";
import { flagInputs, servesItsOwnVariations, valuesFitTheKind, type Flag } from "./flagFields";
import { flagListing } from "./listing";
import { instructionsFor, servingIn, type Serving } from "./serving";

const DEFINITION = [
  "identifier",
  "name",
  "description",
  "permanent",
  "defaultOnVariation",
  "defaultOffVariation",
] as const;

interface LiveFlag extends Pick<Flag, (typeof DEFINITION)[number] | "variations" | "archived"> {
  tags?: { name: string; identifier?: string }[] | null;
}

const flagsOf = (client: HarnessClient, { orgId, projectId }: Scope, environment?: string): FlagCollection =>
  new FlagCollection(client, "features", { orgId, projectId, environment });

async function readServing(
  client: HarnessClient,
  scope: Scope,
  id: string,
  environment: string,
): Promise<Serving | undefined> {
  const flag = await flagsOf(client, scope, environment).find(id);
  return flag?.envProperties ? servingIn(environment, flag.envProperties) : undefined;
}

/** The body of a PUT. It has no `environments`, so it leaves them alone. */
function definitionOf(flag: Omit<LiveFlag, "tags">, tags: LiveFlag["tags"]): Entity {
  const variations = flag.variations.map(({ identifier, value, name = "", description = "" }) => ({
    identifier,
    value,
    name,
    description,
  }));
  const labels = (tags ?? []).map(({ name, identifier = name }) => ({ name, identifier }));
  return { ...pick(flag, ...DEFINITION), description: flag.description ?? "", variations, tags: labels };
}

/** Brings a flag that is not archived from `live` to `wanted`. */
async function converge(client: HarnessClient, wanted: Flag, prior: Partial<Flag>, live: LiveFlag): Promise<void> {
  const id = wanted.identifier;
  const flags = flagsOf(client, wanted);
  const tags = wanted.tags?.map(
    ({ identifier }) => live.tags?.find(({ name }) => name === identifier) ?? { name: identifier },
  );
  const goal = definitionOf(wanted, tags ?? (prior.tags ? [] : live.tags));
  // A variation must exist before an environment serves it, and may go only once none does.
  const leaving = live.variations.filter(
    (old) => !wanted.variations.some(({ identifier }) => identifier === old.identifier),
  );
  const interim = {
    ...goal,
    variations: definitionOf({ ...wanted, variations: [...wanted.variations, ...leaving] }, []).variations,
  };
  if (canonical(interim) !== canonical(definitionOf(live, live.tags))) await flags.replace(id, interim);

  const environments = [...(wanted.environments ?? []), ...(prior.environments ?? [])].map(
    ({ identifier }) => identifier,
  );
  for (const environment of new Set(environments)) {
    const [now, before] = [wanted, prior].map((one) =>
      one.environments?.find(({ identifier }) => identifier === environment),
    );
    const serving = await readServing(client, wanted, id, environment);
    if (serving) await flagsOf(client, wanted, environment).instruct(id, instructionsFor(serving, now, before));
    else if (now) throw new Error(`environments names ${environment}, which is no environment of the project.`);
  }
  if (leaving.length > 0) await flags.replace(id, goal);
  if (wanted.archived) await flags.delete(id, false);
}

/** A feature flag of a project. Deleting it deletes it for good, with its rules in every environment. */
export const featureFlag = harness.resource({
  type: "platform.FeatureFlag",
  inputs: flagInputs,
  validate: [valuesFitTheKind, servesItsOwnVariations],
  identity: ["orgId", "projectId", "identifier"],
  idFrom: ["identifier"],
  holds: "its state, rules and targets in every environment",
  importId: "{orgId}/{projectId}/{id}",
  listing: flagListing,

  async read({ client, id, state, wanted }): Promise<(LiveFlag & Pick<Flag, "environments">) | undefined> {
    const flag = await flagsOf(client, state).find<LiveFlag>(id);
    if (!flag) return undefined;
    const servings = await Promise.all(
      ((wanted ?? state).environments ?? []).map(({ identifier }) => readServing(client, state, id, identifier)),
    );
    return { ...flag, environments: servings.filter((serving) => serving !== undefined) };
  },
  find: async ({ client, inputs }) => (await flagsOf(client, inputs).find(inputs.identifier)) && inputs.identifier,
  async create({ client, inputs, body }) {
    await flagsOf(client, { orgId: inputs.orgId }).create({ ...body, project: inputs.projectId });
    return inputs.identifier;
  },
  // A create takes neither tags nor environments.
  // https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/platform/feature_flag/resource_feature_flag.go#L215
  complete: async ({ client, inputs, live }) => live.archived || converge(client, inputs, {}, live),
  async update({ client, id, inputs, prior, live, changed }) {
    if (live.archived) {
      const isOtherwiseChanged = changed(...DEFINITION, "variations", "tags", "environments");
      if (inputs.archived && !isOtherwiseChanged) return;
      // An archived flag changes only once restored, and that serves it again. So restore it only when the program asks.
      if (inputs.archived || (inputs.archived === undefined && !prior.archived)) {
        throw new Error("the flag is archived, and cannot change. To restore it, set archived to false.");
      }
      const [environment] = inputs.environments ?? [];
      if (!environment)
        throw new Error("Harness restores a flag only through an environment: name one in environments.");
      await flagsOf(client, inputs, environment.identifier).restore(id);
    }
    await converge(client, inputs, prior, live);
  },
  delete: ({ client, id, state }) => flagsOf(client, state).delete(id, true),

  async judge({ client, id, state, inputs: { owner }, changed }) {
    const isReplaced = changed.some((name) => flagInputs[name as keyof Flag].replaceOnChange);
    if (!changed.includes("owner") || !owner || hasUnknown(owner) || isReplaced) return {};
    const live = await precaution(() => flagsOf(client, state).find(id));
    if (!live || [live.owner].flat().includes(owner)) return {};
    throw new Error("owner cannot change, as Harness takes it at creation only. Put the old value back, or remove it.");
  },
});
