import { precaution } from "../../../operation";
import {
  digest,
  formatExactJson,
  hasUnknown,
  isRecord,
  json,
  omit,
  getOwn,
  parseJson,
  string,
  withoutByteOrderMark,
  type Values,
} from "../../core";
import { aws } from "../vendor";
import { address } from "./address";
import { collides, judge, schemaText, vetReplacement, type State } from "./changes";
import { createResource, exists } from "./creation";
import { differingPaths } from "./drift";
import { parseModel } from "./model";
import { observedState } from "./observation";
import { chosenIdentifier } from "./replacement";
import { isStateful } from "./stateful";
import { TypeSchema } from "./typeSchema";
import { problemsIn } from "./validation";
import { Write } from "./write";

const MAX_STATE_CHARACTERS = 262_144;

/** The update that a step has sent. `found` is the `desiredState` that described the resource until then. */
type Sent = { write: Write; found: string };

/** A resource of any type that AWS Cloud Control supports, described by the properties of its CloudFormation schema. */
export const resource = aws.resource({
  type: "cloudcontrol.Resource",
  inputs: {
    ...address,
    /** The resource's properties, as JSON text. A change to a create-only one replaces the resource. */
    desiredState: json({
      required: true,
      maxLength: MAX_STATE_CHARACTERS,
      validate: (text) => !isRecord(parseJson(text)) && "must be a JSON object",
      indirect: "it is sent as text inside JSON, or as a patch",
      differences(actual = "{}", declared, { schema = "{}" }) {
        const [a, b] = [actual, declared].map((text) => parseModel(text, "desiredState"));
        return differingPaths(TypeSchema.parse(schema as string).root, a, b);
      },
    }),
    /** The type's schema, as JSON text. Unset, it is fetched from CloudFormation. */
    schema: json({
      secret: true,
      notSensitive: true,
      alwaysShown: true,
      // Unless it is given, each update fetches it again.
      changesWith: "any",
      validate: (text) =>
        !isRecord(getOwn(parseJson(text), "properties")) && "must be a resource type schema, with properties",
      indirect: "it gives the rules for desiredState",
    }),
  },
  outputs: {
    /** All of the resource's properties that AWS shows, as JSON text. It is secret whenever `desiredState` is. */
    properties: string({ derivedFrom: ["desiredState"], changesWith: ["desiredState", "schema", "region"] }),
  },
  validate: ({ typeName, schema }) => {
    const described = schema && getOwn(parseJson(schema), "typeName");
    return (
      !!described &&
      described !== typeName && { path: "schema", reason: `is that of ${String(described)}, not of ${typeName}` }
    );
  },
  importId: ["{typeName}@{region}@{+id}", "{+id}"],
  importHints: ["typeName", "region"],
  // Some ids hold the region, as a queue's URL does. They hold names from `desiredState` too, but that is not listed:
  // one password makes all of it secret.
  idFrom: ["region"],
  isSetting: false,
  timeoutMs: 2 * 60 * 60_000,

  async vet({ client, inputs }) {
    const { typeName, region, typeVersionId, schema, desiredState } = inputs;
    if (hasUnknown([typeName, region, typeVersionId, schema])) return [];
    const rules = TypeSchema.parse(await schemaText(client, inputs));
    return hasUnknown(desiredState) ? [] : problemsIn(rules, parseJson(desiredState) as Values);
  },
  holds: async ({ state: { typeName = "", schema } }) =>
    isStateful(typeName, schema ? TypeSchema.parse(schema) : undefined) && `whatever the ${typeName} holds`,
  judge,
  collides,
  vetReplacement,
  locate: async ({ parts }) => ({ ...parts, importedAs: parts.id }),

  async read({ client, id, state, wanted, memory, isRefresh, isAfterDelete }) {
    const { typeName } = state;
    if (!typeName)
      throw new Error("typeName is needed: give it in the state argument, or use the id typeName@region@id.");
    // The program may have changed these because the old ones no longer work, so an update reads with the new.
    const { roleArn, typeVersionId, schema: given } = wanted ?? state;
    const target = { ...state, roleArn, typeVersionId, schema: given };
    const api = await client.cloudControl(target);
    // Unconfirmed: some read handlers refuse the identifier of a deleted resource. AWS reported the delete done, so
    // that is enough.
    if (isAfterDelete && !(await precaution(() => exists(api, id)))) return undefined;
    const schema = await schemaText(client, target);
    const found = await api.get(id);
    if (!found) return undefined;
    const model = parseModel(found.Properties, "the model that AWS gave");
    const region = await client.regionOf(state);
    const read = { typeName, region, schema, properties: found.Properties, model, baseline: state.properties };
    const update = memory?.get("sent") as Sent | undefined;
    if (update && state.desiredState === wanted?.desiredState) {
      if (!update.write.isShownBy(model)) return { ...read, desiredState: update.found };
      return {
        ...read,
        desiredState: state.desiredState,
        properties: update.write.baselineFrom(model) ?? read.properties,
      };
    }
    // The `properties` of a create that failed, or of the bridged package, may hold what the program never asked for.
    const isOurs = state.properties ? isRefresh || !!update : !!wanted;
    const trust = (state as State).importedAs ? "none" : isOurs ? "trusted" : "doubted";
    const type = { client, target: { ...target, typeName }, schema: TypeSchema.parse(schema) };
    return { ...read, desiredState: await observedState(type, state, model, trust) };
  },

  async create({ client, inputs, idempotencyKey }) {
    const schema = await schemaText(client, inputs);
    const chosenId = chosenIdentifier(TypeSchema.parse(schema), parseModel(inputs.desiredState, "desiredState"));
    const made = await createResource(
      await client.cloudControl(inputs),
      withoutByteOrderMark(inputs.desiredState),
      chosenId,
      () => digest([idempotencyKey(), omit(inputs, "schema")]),
    );
    return { ...made, reply: { region: await client.regionOf(inputs) } };
  },

  async update({ client, id, inputs, prior, live, memory }) {
    const target = { ...inputs, region: live.region };
    const found = {
      desired: parseModel(prior.desiredState ?? "{}", "the desiredState in state"),
      live: live.model,
      baseline: live.baseline ? parseModel(live.baseline, "properties") : live.model,
    };
    const type = { client, target, schema: TypeSchema.parse(live.schema) };
    const write = await Write.plan(type, found, parseModel(inputs.desiredState, "desiredState"));
    // A second try may find the first one applied, and the reads must be held against what was there before both.
    if (!memory.has("sent")) memory.set("sent", { write, found: live.desiredState ?? "{}" } satisfies Sent);
    const { patch } = write;
    // When nothing differs no call is made, as AWS can leave an empty patch pending.
    // https://github.com/radius-project/radius/pull/3789
    if (patch.length > 0) await (await client.cloudControl(target)).update(id, formatExactJson(patch));
  },

  delete: async ({ client, id, state }) => (await client.cloudControl(state)).delete(id),
});
