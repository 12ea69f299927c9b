import type { dynamic } from "@pulumi/pulumi";
import { report } from "../../../clients/http/operation";
import { connect, expectSameAccount, type Connection } from "../connection";
import type { ResourceDefinition } from "../declaration";
import { reconcile, type Reconciled } from "../diff/reconcile";
import { adopt, locate, locateForImport, objectKey, writeOnlySecrets, type Located } from "../lifecycle/adopt";
import { autoNamedField } from "../lifecycle/autoName";
import { fromBridged } from "../lifecycle/bridged";
import { createObject } from "../lifecycle/create";
import type { Lookalike } from "../lifecycle/creation";
import { addressOf, parseImportId } from "../lifecycle/importId";
import { HalfMade } from "../lifecycle/made";
import { Remote } from "../lifecycle/remote";
import {
  declaredInputs,
  lastingOptions,
  secretText,
  splitInputs,
  splitOutputs,
  toInputs,
  toOutputs,
  type Bookkeeping,
  type InputOptions,
  type Properties,
} from "../lifecycle/state";
import { finishObject, updateObject } from "../lifecycle/update";
import { canonical, isEmpty, mapValues, type Values } from "../values";
import { REPLACING_AN_IMPORT, check } from "./check";
import { plan } from "./plan";
import { RunMemory } from "./runMemory";
import { runStep } from "./step";

type Stored = Properties<Bookkeeping | undefined>;

const UNCONFIRMED_ACCOUNT =
  "State does not show that the object was made in this account, so it is not taken to be gone. Check the " +
  "provider's settings; if it really was deleted, remove it with `pulumi state delete`.";

/** One resource type as Pulumi's dynamic host calls it, for one run of the engine. */
export class DirectProvider implements dynamic.ResourceProvider<Values, Values> {
  private readonly memory = new RunMemory();
  private settings: Values = {};

  constructor(private readonly definition: ResourceDefinition) {}

  /** Nothing is awaited here, since parallel calls do not wait for it. */
  async configure({ config }: dynamic.ConfigureRequest): Promise<void> {
    const { vendor } = this.definition;
    this.settings = mapValues(vendor.settings, (_, name) => config.get(`${vendor.name}:${name}`));
  }

  check(olds: Values, news: Values): Promise<dynamic.CheckResult<Values>> {
    return runStep(this.definition, "check", { properties: [news, olds] }, () =>
      check(this.definition, this.memory, () => this.connect().remote, olds, news),
    );
  }

  diff(id: string, olds: Values, news: Values): Promise<dynamic.DiffResult> {
    const { definition } = this;
    return runStep(definition, "diff", { id, properties: [news, olds] }, async () => {
      const stored = splitOutputs(definition, olds);
      const connection = this.connect(stored);
      const wanted = splitInputs(news);
      this.memory.diffed(wanted.own.seed);
      const before = this.before(stored, wanted.own);
      const isBeyondRepair = (): Promise<boolean> => this.isBeyondRepair(id, stored);
      const result = await plan({ definition, connection, id, stored, before, wanted, isBeyondRepair });
      if (result.replaces?.length) this.memory.replacing.add(wanted.own.seed);
      return result;
    });
  }

  create(news: Values): Promise<dynamic.CreateResult<Values>> {
    const { definition } = this;
    return runStep(definition, "create", { properties: [news] }, async () => {
      const { remote, account, tenant } = await this.signIn();
      const { values: inputs, own: options, carried } = splitInputs(news);
      const facts = { account, tenant, ...lastingOptions(options) };
      if (options.import !== undefined) {
        const { id, state } = adopt(remote, await locateForImport(remote, options.import, inputs), inputs);
        this.memory.claim(objectKey(definition, id, state.outputs), "kept");
        const unchecked = writeOnlySecrets(definition.inputSchema, inputs).join(", ");
        if (unchecked)
          report(
            `warning: the API does not show ${unchecked}, which is taken to be as declared and is sent only when it changes.`,
          );
        return { id, outs: toOutputs(definition, state, facts, carried) };
      }
      try {
        const lookalike = this.lookalikeOf(inputs, options);
        const { id, state } = await remote.inTurn(inputs, undefined, () => createObject(remote, inputs, lookalike));
        this.memory.made.add(await madeKey(remote, id, state));
        if (secretText(definition, inputs, options).includes(id)) {
          report("warning: its id is a secret input, and Pulumi stores ids in plain text.");
        }
        return { id, outs: toOutputs(definition, state, facts, carried) };
      } catch (error) {
        if (!(error instanceof HalfMade)) throw error;
        const properties = toOutputs(definition, error.created.state, { ...facts, pending: true }, carried);
        throw Object.assign(error, { id: error.created.id, properties });
      }
    });
  }

  read(id: string, props: Values = {}): Promise<dynamic.ReadResult<Values>> {
    const { definition } = this;
    return runStep(definition, "read", { id, properties: [props] }, async () => {
      const stored = splitOutputs(definition, props);
      const { remote, account, tenant } = await this.signIn(stored);
      const found = stored.own
        ? await this.reread(remote, isWhereMade(stored, account, tenant), id, stored)
        : await this.get(remote, id, stored.values);
      if (!found) return {};

      const declared = stored.own ? this.before(stored, {}).inputs : {};
      const state = reconcile(definition.schema, declared, found.sighting.values, "live");
      const options = lastingOptions(splitInputs(props).own);
      return {
        id: found.id,
        props: toOutputs(
          definition,
          state,
          { account, tenant, ...options, pending: stored.own?.pending },
          stored.carried,
          declared,
        ),
        inputs: toInputs(definition, { values: state.inputs, own: options, carried: stored.carried }, declared),
      };
    });
  }

  update(id: string, olds: Values, news: Values): Promise<dynamic.UpdateResult<Values>> {
    const { definition } = this;
    return runStep(definition, "update", { id, properties: [news, olds] }, async () => {
      const stored = splitOutputs(definition, olds);
      const { remote, account, tenant } = await this.signIn(stored);
      const { values: inputs, own: options, carried } = splitInputs(news);
      const before = this.before(stored, options);
      const ifMissing = isWhereMade(stored, account, tenant) ? undefined : UNCONFIRMED_ACCOUNT;
      const state = await remote.inTurn(inputs, id, () =>
        stored.own?.pending
          ? finishObject(remote, id, before, inputs)
          : updateObject(remote, id, before, inputs, ifMissing),
      );
      const kept = { ...carried, __meta: stored.carried.__meta };
      return { outs: toOutputs(definition, state, { account, tenant, ...lastingOptions(options) }, kept) };
    });
  }

  delete(id: string, props: Values): Promise<void> {
    return runStep(this.definition, "delete", { id, properties: [props] }, async () => {
      const stored = splitOutputs(this.definition, props);
      const { remote, account, tenant } = await this.signIn(stored);
      const claim = this.memory.claimOn(objectKey(this.definition, id, stored.values));
      if (claim === "wanted") throw new Error(REPLACING_AN_IMPORT);
      // Failing would leave the entry in state, marked for a later run to delete.
      if (claim === "kept") return report(`warning: the object was kept: ${REPLACING_AN_IMPORT}`);
      if (!isWhereMade(stored, account, tenant)) await remote.require(id, stored.values, UNCONFIRMED_ACCOUNT);
      const before = this.before(stored, {});
      // What this run has just made again is the same thing, and deleting the old would undo the new.
      if (this.memory.made.has(await madeKey(remote, id, before))) return;
      await remote.inTurn(stored.values, id, () => remote.delete(id, stored.values, before.inputs));
    });
  }

  /** Connects, and refuses when the settings lead to another account than the one that `stored` was made in. */
  private connect(stored?: Stored): Connection & { remote: Remote } {
    const connection = connect(this.definition.vendor, this.settings, this.definition.declaration.needs);
    expectSameAccount(this.definition.vendor, connection, stored?.own?.account, connection.account);
    return { ...connection, remote: new Remote(this.definition, connection.client, connection.account) };
  }

  /** As `connect`, for a step that makes calls anyway, and so can ask whose the credential is. */
  private async signIn(stored?: Stored): Promise<Connection & { remote: Remote; tenant: string | undefined }> {
    const connection = this.connect(stored);
    const tenant = await this.definition.vendor.tenant?.(connection.client);
    if (tenant !== undefined) expectSameAccount(this.definition.vendor, connection, stored?.own?.tenant, tenant);
    return { ...connection, tenant };
  }

  /** An auto-name is this resource's alone, so only the object that it replaces may rightly have it too. */
  private lookalikeOf(inputs: Values, { seed, autoNamed }: InputOptions): Lookalike {
    if (this.memory.replacing.has(seed) || isEmpty(inputs[autoNamedField(this.definition) ?? ""])) return "another";
    return autoNamed ? "made by a killed run" : "perhaps made by one";
  }

  private async isBeyondRepair(id: string, stored: Stored): Promise<boolean> {
    const { declaration } = this.definition;
    if (!declaration.isBeyondRepair) return false;
    const sighting = await (await this.signIn(stored)).remote.read(id, stored.values);
    return !!sighting && declaration.isBeyondRepair(sighting.document);
  }

  private before({ values, own }: Stored, { seed }: InputOptions): Reconciled<Values> {
    if (!own) return fromBridged(this.definition, this.memory.bridgedInputs(seed), values);
    return { outputs: values, inputs: declaredInputs(this.definition, values, own.declared) };
  }

  private async reread(remote: Remote, mayBeGone: boolean, id: string, stored: Stored): Promise<Located | undefined> {
    const sighting = mayBeGone
      ? await remote.read(id, stored.values)
      : await remote.require(id, stored.values, UNCONFIRMED_ACCOUNT);
    return sighting && { id, sighting };
  }

  /** `X.get` takes an import id, or the plain id with the rest of the address in its state argument. */
  private async get(remote: Remote, id: string, given: Values): Promise<Located | undefined> {
    const parts = parseImportId(this.definition, id);
    const hints = this.definition.declaration.importHints ?? [];
    const hasAddress = Object.keys(given).some((name) => !hints.includes(name));
    if (!hasAddress || Object.keys(parts ?? {}).length > 1) return locate(remote, id, given);
    const sighting = await remote.read(id, given);
    return sighting && { id, sighting };
  }
}

/** Only there does "not found" mean that the object is gone. `movedFrom` lets a step run elsewhere. */
function isWhereMade({ own }: Stored, account: string, tenant: string | undefined): boolean {
  return own?.account === account && (own.tenant === undefined || tenant === undefined || own.tenant === tenant);
}

/** An object is known by its id and its place. A setting of another object is known only by what it sets. */
async function madeKey(remote: Remote, id: string, { inputs, outputs }: Reconciled<Values>): Promise<string> {
  const { definition } = remote;
  const { find, identity } = definition.declaration;
  const place = await remote.placeOf(outputs);
  if (!find && identity) return canonical({ ...inputs, ...place });
  const placed: Values = { ...outputs, ...place };
  return canonical([place, addressOf(definition, id, outputs), identity?.map((name) => placed[name])]);
}
