import { HttpClient, allPages, path, type FailureKind, type Path } from "../http";
import { runCpln, type CliOptions } from "./cli";
import { dialect } from "./dialect";
import { Login, type Credentials } from "./login";
import { Marketplace, marketplaceFor } from "./marketplace";
import { hrefOf, type CplnObject, type Link } from "./objects";

export interface CplnOptions extends Credentials {
  endpoint: string;
  org: string;
  marketplaceEndpoint?: string | undefined;
}

/** The objects of one kind, in the org or in one of its GVCs. */
export interface Collection {
  kind: string;
  gvc?: string | undefined;
}

/** An org is read and patched as any object is, though nothing lists them. */
export const ORGS: Collection = { kind: "org" };

interface ListPage<Item> {
  items: Item[];
  links?: Link[];
}

/** One org of Control Plane. Every kind of object is served in the same way. */
export class CplnClient {
  readonly org: string;
  readonly marketplace: Marketplace;
  private readonly endpoint: string;
  private readonly login: Login;
  private readonly http: HttpClient;
  private readonly patches: HttpClient;
  private readonly deletes: HttpClient;
  private readonly serviceAt: (baseUrl: string) => HttpClient;

  constructor({ endpoint, org, marketplaceEndpoint, ...credentials }: CplnOptions) {
    this.org = org;
    this.endpoint = endpoint.trim().replace(/\/+$/, "");
    this.login = new Login(this.endpoint, credentials);
    const connect = (conflict: FailureKind, baseUrl = this.endpoint): HttpClient =>
      new HttpClient({
        baseUrl,
        account: `${this.endpoint} ${org}`,
        credentials: async () => ({ authorization: `Bearer ${await this.login.token()}` }),
        ...(this.login.isRenewable && { renewCredentials: () => this.login.forget() }),
        ...dialect(conflict),
      });
    this.http = connect("duplicate");
    this.patches = connect("stale");
    // A delete can answer 409 for a while, and the vendor's clients retry it:
    // https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/client.go#L473
    this.deletes = connect("busy");
    this.serviceAt = (baseUrl) => connect("duplicate", baseUrl);
    this.marketplace = new Marketplace(this.serviceAt(marketplaceEndpoint ?? marketplaceFor(this.endpoint)), org);
  }

  /** Runs the `cpln` CLI on this org, with this client's login. */
  async cli(args: readonly string[], options: Pick<CliOptions, "readsOnly"> = {}): Promise<string> {
    const login = { endpoint: this.endpoint, org: this.org, token: await this.login.token() };
    return runCpln(args, { ...options, login });
  }

  /**
   * The name of the service account key that it signs in with. A key begins with `s`, and its name ends at the first
   * dot.
   * https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/auth.go#L201
   */
  async keyName(): Promise<string | undefined> {
    return /^(s[^.]*)\./.exec(await this.login.token())?.[1];
  }

  pathOf({ kind, gvc }: Collection): Path {
    if (kind === ORGS.kind) return path`/org`;
    return gvc === undefined ? path`/org/${this.org}/${kind}` : path`/org/${this.org}/gvc/${gvc}/${kind}`;
  }

  /** The object, or `undefined` when the API says that there is none. `view` is a sub-path such as `-reveal`. */
  async find(collection: Collection, name: string | Path, view?: string): Promise<CplnObject | undefined> {
    const object = path`${this.pathOf(collection)}/${name}`;
    const found = await this.http.find<CplnObject>(view ? path`${object}/${view}` : object);
    if (found !== undefined && typeof found.name !== "string") {
      throw new Error(`the reply to GET ${object.toString()} is not a Control Plane object. Check the endpoint's URL.`);
    }
    return found;
  }

  /** A document that belongs to an object and is not one itself, such as a cluster's `-cacerts`. */
  findUnder<Reply>(collection: Collection, name: string, document: string): Promise<Reply | undefined> {
    return this.http.find<Reply>(path`${this.pathOf(collection)}/${name}/${document}`);
  }

  /** Gives the reply's body, which only a few kinds have. */
  create(collection: Collection, object: object): Promise<object | undefined> {
    return this.http.post(this.pathOf(collection), object);
  }

  /**
   * Has the API check an object and store nothing. Only a PUT to the object's own URL is known to heed `dryRun`: the makers'
   * operator sends it there, https://github.com/controlplane-com/k8s-operator/blob/main/pkg/cpln/generic.go
   */
  async dryRun(collection: Collection, object: { name: string }): Promise<void> {
    const url = path`${this.pathOf(collection)}/${object.name}`;
    await this.http.put(url, object, { query: { dryRun: "true" }, readsOnly: true });
  }

  /**
   * Creates the client's org, at the billing service that the API's discovery document names.
   * https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/org.go#L292
   */
  async createOrg(accountId: string, org: object, invitees: readonly string[]): Promise<void> {
    const { endpoints } = await this.http.get<{ endpoints?: Record<string, string> }>(path`/discovery`);
    const billing = endpoints?.["billing-ng"];
    if (!billing) throw new Error(`${this.endpoint} names no billing service, so an org cannot be created there.`);
    await this.serviceAt(billing).post(path`/account/${accountId}/org`, { org: { ...org, name: this.org }, invitees });
  }

  /** Calls one of an object's actions, such as `-addKey`, and gives the reply. */
  act<Reply>(collection: Collection, name: string, action: string, body: object): Promise<Reply> {
    return this.http.post(path`${this.pathOf(collection)}/${name}/${action}`, body, { expect: "json" });
  }

  /**
   * Changes an object and gives it, unless it was written since it was read. That failure is of kind `stale`.
   * Unconfirmed: that it is a 409. The makers' CLI sends `version`, but no source shows the refusal.
   */
  patch<Reply = void>(collection: Collection, { name, id, version }: CplnObject, changes: object): Promise<Reply> {
    return this.patches.patch(path`${this.pathOf(collection)}/${name}`, { id, version, ...changes });
  }

  async delete(collection: Collection, name: string): Promise<void> {
    await this.deletes.delete(path`${this.pathOf(collection)}/${name}`);
  }

  /** Every object of a collection that the credential may see. */
  list(collection: Collection): Promise<CplnObject[]> {
    return this.itemsFrom(() => this.http.get(this.pathOf(collection)));
  }

  /**
   * Every object that matches. The first page answers a POST, and the later ones are links to GET.
   * https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/image.go#L117
   */
  query(collection: Collection, query: object): Promise<CplnObject[]> {
    const body = { kind: collection.kind, ...query };
    return this.itemsFrom(() => this.http.post(path`${this.pathOf(collection)}/-query`, body, { readsOnly: true }));
  }

  /** Every item of a list that belongs to an object, such as a workload's `deployment`. */
  listUnder<Item>(collection: Collection, name: string, list: string): Promise<Item[]> {
    return this.itemsFrom(() => this.http.get(path`${this.pathOf(collection)}/${name}/${list}`));
  }

  private itemsFrom<Item>(firstPage: () => Promise<ListPage<Item>>): Promise<Item[]> {
    return allPages(async (next: string | undefined) => {
      const { items, links } = await (next === undefined
        ? firstPage()
        : this.http.get<ListPage<Item>>({ link: next.startsWith("/") ? this.endpoint + next : next }));
      if (!Array.isArray(items)) throw new Error("the reply is not a Control Plane list. Check the endpoint's URL.");
      return { items, next: hrefOf(links, "next") };
    });
  }
}
