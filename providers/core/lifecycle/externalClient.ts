import { TimeoutError, poll, pollUpTo, withLock, withProcessLock, withSharedLock } from "../../../operation";
import { ignoreErrors, retryIdempotent } from "../../../clients/http";
import type { CreateContext, ObjectContext } from "../contexts";
import type { ResourceDefinition } from "../declaration";
import { toWire } from "../diff/toWire";
import { fromWire } from "../fields/wire";
import type { Journal } from "../journal";
import { redactWithParts } from "../secrecy";
import { isEmpty, mapValues, type Values } from "../values";
import type { EntryLedger } from "./entries";
import { clientAt } from "./region";
import { secretText } from "./secretText";

/** About three minutes. */
const LOOKS_FOR_A_NEW_OBJECT = 45;

type Purpose = Pick<ObjectContext<unknown, Values>, "isRefresh" | "isAfterDelete">;

/** One read of an object. */
export interface Observation {
  document: object;
  values: Values;
}

/** The steps on one resource type that the operations share, for one account. */
export class ExternalClient {
  readonly declaration: ResourceDefinition["declaration"];
  /** What the latest read of this step showed. */
  lastSeen: Values = {};
  /** The inputs that this step is to bring the object to, if it writes. */
  wanted: Values | undefined;
  readonly memory = new Map<string, unknown>();

  constructor(
    readonly definition: ResourceDefinition,
    private readonly client: unknown,
    readonly account: string,
    readonly journal: Journal,
  ) {
    this.declaration = definition.declaration;
  }

  /** The client to hand to the declaration, for an object with this state or these inputs. */
  clientFor(values: Values): Promise<unknown> {
    return clientAt(this.definition.regions, this.client, values);
  }

  /** What `find` and `create` are given. `at` says where the object is, once it exists. */
  async contextFor(inputs: Values, at = inputs): Promise<CreateContext<unknown, Values>> {
    const body = toWire(this.definition.inputSchema, inputs);
    return { client: await this.clientFor(at), journal: this.journal, inputs, body };
  }

  async objectContext(id: string, state: Values): Promise<ObjectContext<unknown, Values>> {
    return { client: await this.clientFor(state), journal: this.journal, id, state };
  }

  /** The `region` input of an object that has one, even when state lacks it. */
  async regionOf(state: Values): Promise<Values> {
    const { regions } = this.definition;
    if (!regions) return {};
    // Entering may log in again, and a failure just after a create would keep the object out of state.
    return { region: state.region || (await regions.enter(this.client, undefined)).name };
  }

  async read(id: string, state: Values, purpose: Purpose = {}): Promise<Observation | undefined> {
    const context = { ...(await this.objectContext(id, state)), ...purpose, wanted: this.wanted, memory: this.memory };
    const document = await this.declaration.read(context);
    if (document === undefined) return undefined;
    const shown = this.decode(document);
    const fields = this.definition.schema.fields;
    if (isEmpty(shown) && Object.values(fields).some((field) => !field.writeOnly && !field.local)) {
      throw new Error("the server's reply holds none of the object's fields. Check the endpoint's URL.");
    }
    const values = mapValues(fields, (field, name) => {
      // Taking an address that the reply leaves out for drift would replace the object.
      const isAddress = field.replaceOnChange && (field.inBody === false || field.presence !== "optional");
      return field.shownOnce ? state[name] : (shown[name] ?? (isAddress ? state[name] : undefined));
    });
    this.lastSeen = values;
    return { document, values };
  }

  decode(document: object): Values {
    const values = fromWire(this.definition.schema, document);
    redactWithParts(secretText(this.definition, values));
    return values;
  }

  /** Reads an object that state says exists, for a step that cannot go on without it. */
  async require(id: string, state: Values, otherwise: string): Promise<Observation> {
    const observation = await this.read(id, state);
    if (!observation) throw new Error(`the object ${id} was not found in ${this.account}. ${otherwise}`);
    return observation;
  }

  withLock<T>(inputs: Values, id: string | undefined, work: () => Promise<T>): Promise<T> {
    const { declaration } = this;
    const parent = declaration.lock?.(inputs, id);
    if (parent === undefined) return work();
    const key = `${this.account} ${parent}`.toLowerCase();
    if (!declaration.sharesLock) return withLock(key, work);
    return withProcessLock(`${key} ${declaration.claims?.(inputs, id)}`, () => withSharedLock(key, work));
  }

  async appeared(id: string, state: Values): Promise<Observation> {
    const what = `the object ${id} to become readable`;
    const observation = await pollUpTo(LOOKS_FOR_A_NEW_OBJECT, what, () => this.read(id, state));
    if (!observation) throw new TimeoutError(what);
    return observation;
  }

  async delete(id: string, state: Values, declared: Values, entries: EntryLedger): Promise<void> {
    const context = { ...(await this.objectContext(id, state)), declared, entries };
    await retryIdempotent(() => ignoreErrors("notFound", this.declaration.delete(context)));
    if (entries.hasSpared || this.definition.isSetting) return;
    // Deletes can finish late, and some APIs say "not found" of objects that are only hidden.
    await poll(`the object ${id} to be gone`, async () => !(await this.read(id, state, { isAfterDelete: true })));
  }
}
