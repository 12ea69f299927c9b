// Between the service's plain values and the properties that the engine stores. docs/architecture.md has the format.
import type { ResourceDefinition } from "../../core/declaration";
import type { Merged } from "../../core/diff/mergeObserved";
import { isBlank } from "../../core/diff/openings";
import { restrictTo, shapeOf, type Shape } from "../../core/diff/shape";
import { declaredPart, someField } from "../../core/fields/field";
import { withZeroValues } from "../../core/fields/zeroValues";
import {
  lastingOptions,
  type Goal,
  type GoalOptions,
  type PrivateState,
  type ResourceOptions,
  type ResourceState,
} from "../../core/lifecycle/state";
import { canonical, isEmpty, isUnset, omit, pick, type Values } from "../../core/values";
import { inBridgedForm, withoutHidden } from "./bridgedOutputs";
import { fromBridged, withDefaultLists, withLostInputs, withoutDefaultLists } from "./bridgedState";
import { markCopiedSecrets, markSecrets } from "./markSecrets";
import { makeSecret } from "./secretEnvelope";

const STATE_FORMAT = 1;

const PRIVATE_KEYS = ["account", "tenant", "pending", "provisional", "applied", "spellings", "overwritten"] as const;

/** `__direct` in outputs. */
interface Stored extends ResourceOptions, PrivateState {
  format: number;
  declared: Shape;
  /** After a switch: our values of the outputs that keep the bridged package's form, with `null` for none. */
  actual?: Values;
  /** With no switch: the whole of each output that has a `hidden` part. */
  hidden?: Values;
  /** The outputs have `id`. The SDK hides that key from programs, and the way back must know. */
  hasId?: boolean;
}

/** The forwarder, and the bridged package's schema version, which it needs should the stack go back. */
export type HostKeys = Record<"__provider" | "__meta", unknown>;

export const hostKeysOf = ({ __provider, __meta }: Values): HostKeys => ({ __provider, __meta });

/** Whether a bridged package wrote these inputs. */
export const isBridged = (inputs: Values | undefined): boolean => !isEmpty(inputs) && !inputs?.__direct;

export function decodeInputs({ inputSchema }: ResourceDefinition, properties: Values): Goal {
  const { __direct = {}, __provider, __meta, ...inputs } = properties;
  const { applied, ...options } = __direct as GoalOptions & Pick<Goal, "applied">;
  return { inputs: withoutDefaultLists(inputSchema, inputs) as Values, options, applied };
}

/** `written` is what the program declared, when a refresh has changed the inputs. */
export function encodeInputs(
  definition: ResourceDefinition,
  { inputs, options, applied }: Goal,
  { __provider }: HostKeys,
  written: Values = inputs,
): Values {
  const __direct = { ...options, applied: applied && markCopiedSecrets(definition, applied, options) };
  const values = markSecrets(definition, inputs, options, written);
  const listed = definition.bridgedToken ? withDefaultLists(definition.inputSchema, values) : values;
  return withoutUndefined({ ...(listed as Values), __provider, __direct });
}

/** The stored inputs, for `decodeState`. `news` are the program's, which stand in for those that a bridged refresh lost. */
export const storedInputsOf = (
  { inputSchema }: ResourceDefinition,
  olds: Values | undefined,
  news: Values,
): Values | undefined => (isBridged(olds) ? (withLostInputs(inputSchema, olds, news) as Values) : olds);

/** Provisional outputs do not say what the program declared, and the `storedInputs` do. */
export function decodeState(
  definition: ResourceDefinition,
  id: string,
  properties: Values,
  storedInputs?: Values,
): ResourceState {
  const { schema } = definition;
  const stored = (properties.__direct ?? {}) as Stored;
  const { format, declared, actual, hidden, hasId, ...rest } = stored;
  const own = pick(rest, ...PRIVATE_KEYS);
  const options = lastingOptions(omit(rest, ...PRIVATE_KEYS));
  const outputs = declaredPart(schema, { ...properties, ...hidden, ...actual }) as Values;
  if (format > STATE_FORMAT) {
    throw new Error(
      `the state of ${definition.type} ${id} has format ${format}, and this release of pulumi-direct reads up ` +
        `to ${STATE_FORMAT}. Nothing was changed. Upgrade pulumi-direct.`,
    );
  }
  const known = { id, options, ...own };
  if (format !== undefined && !own.provisional) {
    return { ...known, inputs: restrictTo(schema, outputs, declared) as Values, outputs };
  }
  const last = decodeInputs(definition, storedInputs ?? {}).options;
  if (last.derived) return { ...known, inputs: {}, outputs, undeclared: true };
  return {
    ...known,
    options: { ...options, ...lastingOptions(last) },
    ...fromBridged(definition, storedInputs, outputs),
  };
}

/** A resource's outputs before a step, as stored and as decoded. */
export interface Previous {
  properties: Values;
  state: ResourceState;
}

/** `written` is what the program declared, when a refresh has changed the inputs. */
export function encodeState(
  definition: ResourceDefinition,
  state: ResourceState,
  hostKeys: HostKeys,
  previous?: Previous,
  written: Values = state.inputs,
): Values {
  const { schema } = definition;
  const { id, options, account, tenant, pending, provisional, applied, spellings, overwritten } = state;
  const outputs = withZeroValues(schema, state.outputs) as Values;
  const { shown, actual, hidden }: Shown =
    keepingBridgedForm(definition, { inputs: state.inputs, outputs }, previous) ?? hiding(definition, state, outputs);
  // Control Plane's plugin takes the id from here, and drops from state any resource that has none.
  const hasId =
    (!!definition.bridgedToken && !Object.values(schema.fields).some((field) => field.isBridgedId)) || undefined;
  const __direct: Stored = {
    format: STATE_FORMAT,
    account,
    tenant,
    ...options,
    pending,
    provisional,
    applied: applied && markCopiedSecrets(definition, applied, options),
    spellings: spellings && markCopiedSecrets(definition, spellings, options),
    // After a rename, what was there before is the resource's own earlier value.
    overwritten: options.secrets ? (makeSecret(overwritten) as Stored["overwritten"]) : overwritten,
    declared: shapeOf(schema, state.inputs),
    actual,
    hidden,
    hasId,
  };
  return withoutUndefined({
    ...markSecrets(definition, shown, options, written),
    id: hasId && id,
    ...hostKeys,
    __direct,
  });
}

/** The outputs that a program gets, and what `__direct` keeps of ours where they differ. */
type Shown = { shown: Values } & Pick<Stored, "actual" | "hidden">;

/** The outputs that are shown in another form. The engine restores secrecy by path, and would miss these copies. */
function copiesOf({ schema }: ResourceDefinition, outputs: Values, shown: Values): Values {
  const copy = (value: unknown): unknown => (isUnset(value) ? null : isBlank(value) ? value : makeSecret(value));
  const names = Object.keys(schema.fields).filter((name) => canonical(shown[name]) !== canonical(outputs[name]));
  return Object.fromEntries(names.map((name) => [name, copy(outputs[name])]));
}

/** An object that was only read has no program to leave an input unset. */
function hiding(definition: ResourceDefinition, state: ResourceState, outputs: Values): Shown {
  if (state.provisional || state.undeclared || !someField(definition.schema, (field) => !!field.hidden))
    return { shown: outputs };
  const shown = withoutHidden(definition.schema, outputs, state.inputs) as Values;
  const hidden = copiesOf(definition, outputs, shown);
  return { shown, hidden: isEmpty(hidden) ? undefined : hidden };
}

function keepingBridgedForm(
  definition: ResourceDefinition,
  now: Merged<Values>,
  previous: Previous | undefined,
): Shown | undefined {
  const { schema, bridgedToken } = definition;
  const stored = previous?.properties.__direct as Stored | undefined;
  if (!previous || !bridgedToken || (stored && !stored.actual)) return undefined;
  const before = {
    ...pick(previous.state, "inputs", "outputs"),
    shown: declaredPart(schema, previous.properties) as Values,
  };
  const shown = inBridgedForm(schema, before, now, !stored);
  return { shown, actual: copiesOf(definition, now.outputs, shown) };
}

/** The engine refuses a result with an `undefined` in it, and would fail the step after the object was made. */
const withoutUndefined = (value: Values): Values => JSON.parse(JSON.stringify(value)) as Values;
