import { sha256 } from "../../core/digests";
import type { Store } from "../../core/store";

/** A request that FirstGen turns down. Both of its APIs report that inside a 200. */
export class Refusal extends Error {}

export function refuse(message: string): never {
  throw new Refusal(`Invalid request: ${message}`);
}

export type Data = Record<string, unknown>;

/** Any FirstGen object. They share a table, since they refer to each other across both APIs. */
export interface Item<T = Data> {
  id: string;
  kind: string;
  name: string;
  /** What it belongs to, and is deleted with. */
  parent?: string;
  /** The items that cannot be deleted while it exists. */
  uses?: string[];
  data: T;
}

// Timestamps count from this moment, so that the same requests always give the same replies.
const FIRST_TIMESTAMP = Date.UTC(2023, 0, 1);

const delegate = (id: string, delegateType: string, status: string): Item => ({
  id,
  kind: "delegate",
  name: id,
  data: { delegateType, status },
});

/** What an account has from the start, as no API that the sandbox serves can make it. */
const seedsOf = (accountId: string): Item[] => [
  { id: accountId, kind: "secretManager", name: "Harness Secrets Manager", data: { isDefault: true } },
  { id: "vault", kind: "secretManager", name: "Vault", data: { isDefault: false } },
  ...["key-file", "key-file2"].map((name) => ({ id: `${name}-id`, kind: "ENCRYPTED_FILE", name, data: {} })),
  ...["winrm", "winrm2"].map((name) => ({ id: `${name}-id`, kind: "WINRM_CREDENTIAL", name, data: {} })),
  ...["ldap", "ldap2", "saml", "saml2"].map((id) => ({
    id,
    kind: "ssoProvider",
    name: `The ${id}`,
    data: { ssoType: id.slice(0, 4).toUpperCase() },
  })),
  delegate("running", "KUBERNETES", "ENABLED"),
  delegate("waiting", "KUBERNETES", "WAITING_FOR_APPROVAL"),
  delegate("waiting2", "DOCKER", "WAITING_FOR_APPROVAL"),
];

/** One account's FirstGen objects. */
export class Setup {
  private readonly items: Map<string, Item>;

  constructor(
    private readonly store: Store,
    readonly accountId: string,
  ) {
    this.items = store.table<Item>("harness", accountId, "firstgen");
    if (this.items.size === 0) for (const item of seedsOf(accountId)) this.items.set(item.id, item);
  }

  now(): number {
    return FIRST_TIMESTAMP + 1000 * this.store.next("harness", this.accountId, "firstgen");
  }

  all<T = Data>(...kinds: string[]): Item<T>[] {
    return [...this.items.values()].filter((item) => kinds.length === 0 || kinds.includes(item.kind)) as Item<T>[];
  }

  find<T = Data>(id: string, ...kinds: string[]): Item<T> | undefined {
    const item = this.items.get(id);
    return item && (kinds.length === 0 || kinds.includes(item.kind)) ? (item as Item<T>) : undefined;
  }

  named<T = Data>(kind: string, name: string, parent?: string): Item<T> | undefined {
    return this.all<T>(kind).find((item) => item.name === name && item.parent === parent);
  }

  /** Stores a new item, or with an `id` a changed one. */
  save<T>(fields: Omit<Item<T>, "id"> & { id?: string }): Item<T> {
    const name = fields.name.trim() || refuse("The name cannot be blank");
    const rival = this.named(fields.kind, name, fields.parent);
    if (rival && rival.id !== fields.id) refuse(`A ${fields.kind} already exists with the name ${name}`);
    const id = fields.id ?? sha256(String(this.now()), "base64url").slice(0, 22);
    const item = JSON.parse(JSON.stringify({ ...fields, id, name })) as Item<T>;
    this.items.set(id, item as Item);
    return item;
  }

  remove(item: Item<unknown>): void {
    const doomed = this.withDescendants(item.id);
    const user = this.all().find(({ id, uses }) => !doomed.includes(id) && uses?.some((used) => doomed.includes(used)));
    if (user) refuse(`Can not delete ${item.name} because it is still being used by ${user.name}`);
    for (const id of doomed) this.items.delete(id);
  }

  private withDescendants(id: string): string[] {
    const children = this.all().filter(({ parent }) => parent === id);
    return [id, ...children.flatMap((child) => this.withDescendants(child.id))];
  }
}
