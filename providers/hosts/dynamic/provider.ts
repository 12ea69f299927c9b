import type { dynamic } from "@pulumi/pulumi";
import { log } from "../../../operation/log";
import type { ResourceDefinition } from "../../core/declaration";
import type { Change } from "../../core/diff/diff";
import type { Field } from "../../core/fields/field";
import { ResourceService } from "../../core/lifecycle/service";
import type { Goal } from "../../core/lifecycle/state";
import { StepError } from "../../core/lifecycle/step";
import { parsePath } from "../../core/propertyPath";
import { Run } from "../../core/run/run";
import { holdsSecrets } from "../../core/secrecy";
import { isEmpty, mapValues, type Values } from "../../core/values";
import { lostSecretsWarning } from "../shared/bridgedState";
import {
  decodeInputs,
  decodeState,
  encodeInputs,
  encodeState,
  hostKeysOf,
  isBridged,
  storedInputsOf,
  type HostKeys,
} from "../shared/stateCodec";

/** One resource type as Pulumi's dynamic host calls it. It only translates: `ResourceService` decides. */
export class DirectProvider implements dynamic.ResourceProvider<Values, Values> {
  private readonly service: ResourceService;
  private settings: Values = {};
  /** The old inputs of resources that a plugin had until now, by seed. This host shows them to `check` alone. */
  private readonly pluginInputs = new Map<string | undefined, Values | undefined>();

  constructor(
    private readonly definition: ResourceDefinition,
    run: Run = new Run(),
  ) {
    this.service = new ResourceService(definition, () => this.settings, run);
  }

  /** The host lets parallel calls go on while this runs, so it awaits nothing. */
  async configure({ config }: dynamic.ConfigureRequest): Promise<void> {
    const { vendor } = this.definition;
    this.settings = mapValues(vendor.settings, (_, name) => config.get(`${vendor.name}:${name}`));
  }

  async check(olds: Values, news: Values): Promise<dynamic.CheckResult<Values>> {
    const given = decodeInputs(this.definition, news);
    const changesProvider = !isEmpty(olds) && !olds.__provider;
    const stored = changesProvider ? storedInputsOf(this.definition, olds, given.inputs) : undefined;
    this.pluginInputs.set(given.options.seed, stored);
    const warning = stored && lostSecretsWarning(this.definition, olds, stored);
    if (warning) log.warn(`${this.labelOf(given)}: ${warning}`);
    const facts = { isBridged: isBridged(olds), changesProvider };
    const old = isEmpty(olds) ? undefined : { ...decodeInputs(this.definition, olds), ...facts };
    const { goal, failures } = await this.service.check(given, old);
    return {
      inputs: encodeInputs(this.definition, goal, hostKeysOf(news)),
      // The engine prints the value of any property that a failure names, so the path is in the reason alone.
      failures: failures.map((reason) => ({ property: "", reason })),
    };
  }

  async diff(id: string, olds: Values, news: Values): Promise<dynamic.DiffResult> {
    const goal = decodeInputs(this.definition, news);
    const state = decodeState(this.definition, id, olds, this.pluginInputs.get(goal.options.seed));
    const { action, changes, replaces, deleteFirst } = await this.service.plan(state, goal);
    // A refresh has no check.
    if (this.pluginInputs.has(goal.options.seed)) this.nameSecretChanges(changes, goal);
    return {
      // A step with no changes keeps the old outputs, and with them the old forwarder.
      changes: action !== "same" || olds.__provider !== news.__provider,
      // When no input is the cause of a replacement, the engine still needs a key.
      replaces: action === "replace" && replaces.length === 0 ? ["id"] : replaces,
      deleteBeforeReplace: deleteFirst,
    };
  }

  async create(news: Values): Promise<dynamic.CreateResult<Values>> {
    const hostKeys = hostKeysOf(news);
    const state = await this.service
      .create(decodeInputs(this.definition, news))
      .catch((error) => this.savePartial(error, hostKeys));
    return { id: state.id, outs: encodeState(this.definition, state, hostKeys) };
  }

  /** The engine reads for a refresh, and for `X.get`, whose properties name no account. */
  async read(id: string, props: Values = {}): Promise<dynamic.ReadResult<Values>> {
    const old = decodeState(this.definition, id, props);
    const state = await (old.account === undefined
      ? this.service.import(id, old.outputs, old.options)
      : this.service.refresh(old));
    if (!state) return {};
    const hostKeys = hostKeysOf(props);
    const previous = old.account === undefined ? undefined : { properties: props, state: old };
    return {
      id: state.id,
      props: encodeState(this.definition, { ...state, undeclared: !previous }, hostKeys, previous, old.inputs),
      inputs: encodeInputs(this.definition, state, hostKeys, old.inputs),
    };
  }

  async update(id: string, olds: Values, news: Values): Promise<dynamic.UpdateResult<Values>> {
    const goal = decodeInputs(this.definition, news);
    const old = decodeState(this.definition, id, olds, this.pluginInputs.get(goal.options.seed));
    const hostKeys = { ...hostKeysOf(news), __meta: olds.__meta };
    const state = await this.service.update(old, goal).catch((error) => this.savePartial(error, hostKeys));
    return { outs: encodeState(this.definition, state, hostKeys, { properties: olds, state: old }) };
  }

  async delete(id: string, props: Values): Promise<void> {
    await this.service.delete(decodeState(this.definition, id, props));
  }

  /** The engine's display sees every secret as the same "[secret]", so it would name no field for these changes. */
  private nameSecretChanges(changes: Change[], goal: Goal): void {
    const marked = (goal.options.secrets ?? []).map((path) => parsePath(path)[0]);
    const isSecret = (name: string): boolean =>
      holdsSecrets(this.definition.inputs[name] as Field) || marked.includes(name);
    const names = [...new Set(changes.map(({ field }) => field))].filter(isSecret).join(", ");
    if (names) log.info(`${this.labelOf(goal)}: a change in ${names}, where the diff does not show secret values.`);
  }

  private labelOf({ options }: Goal): string {
    return `${this.definition.type} "${options.name}"`;
  }

  /** The host saves a resource whose step failed if the error has these three properties. */
  private savePartial(error: unknown, hostKeys: HostKeys): never {
    if (!(error instanceof StepError) || !error.state) throw error;
    const properties = encodeState(this.definition, error.state, hostKeys);
    const failure = Object.assign(new Error(error.message), { stack: error.stack });
    throw Object.assign(failure, { id: error.state.id, properties, reasons: [error.message] });
  }
}
