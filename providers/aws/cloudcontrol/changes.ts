import type { AwsClient, Target } from "../../../clients/aws";
import {
  hasUnknown,
  sameIgnoringCase,
  type ChangeContext,
  type CollisionContext,
  type Judgement,
  type ReplacementContext,
  type Values,
} from "../../core";
import { exists } from "./creation";
import { differingPaths } from "./drift";
import { parseModel } from "./model";
import { patchFor } from "./patch";
import { chosenIdentifier, clashes, needsReplacement } from "./replacement";
import { withoutRespellings } from "./transforms";
import { TypeSchema } from "./typeSchema";

/** The inputs that decide whether a change takes a new resource. */
const DECIDING = ["desiredState", "schema", "typeVersionId"] as const;

export interface Inputs extends Target {
  desiredState: string;
  schema?: string;
}

export interface State extends Partial<Inputs> {
  properties?: string;
  /** Set for the read of an import, whose `desiredState` is a claim that was never written. */
  importedAs?: string;
}

/** The text of the schema that is at hand, or else of AWS's present one. */
export async function schemaText(client: AwsClient, known: Target & { schema?: string }): Promise<string> {
  return known.schema || client.schemaOf(known);
}

/** What the type's schema makes of a change to the inputs. */
export async function judge(context: ChangeContext<AwsClient, Inputs, State>): Promise<Judgement> {
  const { client, state, inputs, changed } = context;
  // Version 6 of the bridged package stored no region: its resources are in the provider's.
  const moves = changed.includes("region") && inputs.region !== (await client.regionOf(state));
  if (moves || changed.includes("typeName")) return {};
  const same = ["region"];
  if (!changed.includes("desiredState")) return { same };
  const unknown = DECIDING.filter((name) => hasUnknown(inputs[name]));
  if (unknown.length > 0) {
    // Told "replace", the engine would delete this ahead of a dependency that is deleted first, though the value may
    // turn out the same, or to need only an update.
    if (context.isDependent) return { same };
    const mayReplace = (await presentSchema(client, state, inputs))?.marked.createOnly.length !== 0;
    return { same, replaces: mayReplace ? unknown : [] };
  }

  const stored = inputs.schema || state.schema;
  if (stored && TypeSchema.parse(stored).root.same(...modelsOf(state, inputs)))
    return { same: [...same, "desiredState"] };

  const { schema, before, after, live } = await changeOf(client, state, inputs);
  if (schema.root.same(before, after)) return { same: [...same, "desiredState"] };
  if (needsReplacement(schema.root, before, after, live)) return { same, replaces: ["desiredState"] };
  refuseUnsendableRemoval(schema, before, after, live);
  return { same };
}

/** Under another type or in another region, the new resource can exist beside the old one. */
export async function collides(
  state: State,
  inputs: Partial<Inputs>,
  { client, id, replaces }: CollisionContext<AwsClient>,
): Promise<boolean> {
  if (!DECIDING.some((name) => replaces.includes(name))) return false;
  // What is not known yet may keep the old name, and a preview must not show less than `up` may do.
  const isKnown = !hasUnknown(DECIDING.map((name) => inputs[name]));
  const { schema, before, after, live } = await changeOf(client, state, (isKnown ? inputs : state) as Inputs);
  return clashes(schema, id, before, after, live) && (await client.regionOf(inputs)) === (await client.regionOf(state));
}

const modelsOf = (state: State, inputs: Inputs): [before: Values, written: Values] => [
  parseModel(state.desiredState || "{}", "the desiredState in state"),
  parseModel(inputs.desiredState, "desiredState"),
];

type Change = { schema: TypeSchema } & Record<"before" | "after" | "live", Values>;

/** The stored schema may be years old, and a property that was create-only then need not be now. */
async function presentSchema(client: AwsClient, state: State, inputs: Inputs): Promise<TypeSchema | undefined> {
  if (hasUnknown([inputs.schema, inputs.typeVersionId])) return undefined;
  return TypeSchema.parse(await schemaText(client, { ...inputs, region: await client.regionOf(state) }));
}

async function changeOf(client: AwsClient, state: State, inputs: Inputs): Promise<Change> {
  const [before, written] = modelsOf(state, inputs);
  const schema = (await presentSchema(client, state, inputs)) as TypeSchema;
  const live = parseModel(state.properties || "{}", "properties");
  return { schema, before, after: await withoutRespellings(schema, before, written, live), live };
}

/**
 * A patch applies to the model as a read shows it, so it cannot name a write-only value for removal.
 * https://github.com/aws-cloudformation/cloudformation-resource-schema/blob/d46e05a64c/README.md?plain=1#L35
 */
function refuseUnsendableRemoval({ root }: TypeSchema, before: Values, after: Values, live: Values): void {
  const [old, wanted] = [before, after].map((model) => root.only("writeOnly", root.without("createOnly", model)) ?? {});
  const removed = differingPaths(root, old, wanted);
  if (removed.length === 0 || patchFor(root, before, after, live).length > 0) return;
  throw new Error(
    `desiredState: no patch can remove the write-only ${removed.join(", ")} on its own, so AWS would keep it. ` +
      "Give it another value, or remove it together with a change to another property.",
  );
}

/** The old resource may go first, so a new identifier that is taken must be found out before then. */
export async function vetReplacement(context: ReplacementContext<AwsClient, Inputs, State>): Promise<void> {
  const { client, state, inputs } = context;
  // Two types can show one resource, so under another type the one that is found may be the old one.
  if (inputs.typeName !== state.typeName) return;
  const schema = TypeSchema.parse(await schemaText(client, inputs));
  const [wanted, ...present] = [inputs.desiredState, state.desiredState, state.properties].map((text) =>
    chosenIdentifier(schema, parseModel(text || "{}", "desiredState")),
  );
  if (wanted === undefined || present.some((id) => sameIgnoringCase(id, wanted))) return;
  if (await exists(await client.cloudControl(inputs), wanted)) {
    throw new Error(`it needs a replacement, but ${wanted} already exists. Nothing was changed. Choose another name.`);
  }
}
