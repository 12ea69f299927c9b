// IaCM's registries of modules and of providers, which belong to the account.
import { path, type HttpClient, type Path, type Upload } from "../http";
import type { HarnessClient } from "./client";
import type { Entity } from "./collection";
import { connectToIacm, iacmList } from "./iacm";

const MODULES = path`/iacm/api/modules`;
const PROVIDERS = path`/iacm/api/providers`;
const SIGNING_KEYS = path`${PROVIDERS}/keys`;

export type Registered = Entity & { id: string };

/** What a provider shows of one of its versions. */
export interface VersionSummary {
  version: string;
  /** It is published, and its files can no longer change. */
  synced?: boolean;
  files?: string[] | null;
}

export type Provider = Registered & { type: string; versions?: VersionSummary[] | null };

export interface VersionAddress {
  providerId: string;
  version: string;
}

/** Replies are bare, so a gateway's `200 {}` would pass for an object with nothing set. */
async function findIn<T extends Registered>(http: HttpClient, at: Path): Promise<T | undefined> {
  const reply = await http.find<T>(at);
  if (reply === undefined || reply.id) return reply;
  throw new Error("Harness's reply holds no id. Check the endpoint.");
}

export class Modules {
  private readonly http: HttpClient;

  constructor(client: HarnessClient) {
    this.http = connectToIacm(client);
  }

  /** `searchTerm` is a part of the name. */
  list(searchTerm?: string): Promise<Registered[]> {
    return iacmList(this.http, MODULES, { searchTerm });
  }

  find(id: string): Promise<Registered | undefined> {
    return findIn(this.http, path`${MODULES}/${id}`);
  }

  async create(module: Entity): Promise<string> {
    return (await this.http.post<Registered>(MODULES, module, { expect: "json" })).id;
  }

  /** Replaces the whole module. */
  update(id: string, module: Entity): Promise<unknown> {
    return this.http.put(path`${MODULES}/${id}`, module);
  }

  delete(id: string): Promise<unknown> {
    return this.http.delete(path`${MODULES}/${id}`);
  }

  /** `POST` switches a module's testing on, `PUT` changes it and `DELETE` switches it off. */
  testing(method: "POST" | "PUT" | "DELETE", id: string, body?: Entity): Promise<unknown> {
    return this.http.send({ method, path: path`${MODULES}/${id}/testing`, body });
  }
}

export class Providers {
  private readonly http: HttpClient;

  constructor(client: HarnessClient) {
    this.http = connectToIacm(client);
  }

  /** `searchTerm` is a part of the name. */
  list(searchTerm?: string): Promise<Provider[]> {
    return iacmList(this.http, PROVIDERS, { searchTerm });
  }

  find(id: string): Promise<Provider | undefined> {
    return findIn(this.http, path`${PROVIDERS}/${id}`);
  }

  async create(type: string, provider: Entity): Promise<string> {
    return (await this.http.post<Registered>(path`${PROVIDERS}/${type}`, provider, { expect: "json" })).id;
  }

  delete(id: string): Promise<unknown> {
    return this.http.delete(path`${PROVIDERS}/${id}`);
  }

  /** What Terraform is offered. Harness's published spec has this path under `/iacm`, which its Go SDK leaves out. */
  availableVersions(account: string, type: string): Promise<Entity | undefined> {
    return this.http.find(path`/iacm/provider/account/${account}/${type}/versions`);
  }
}

export class ProviderVersion {
  private readonly http: HttpClient;
  private readonly versions: Path;
  private readonly base: Path;

  constructor(
    private readonly client: HarnessClient,
    private readonly address: VersionAddress,
  ) {
    this.http = connectToIacm(client);
    this.versions = path`${PROVIDERS}/${address.providerId}/version`;
    this.base = path`${this.versions}/${address.version}`;
  }

  find(): Promise<Registered | undefined> {
    return findIn(this.http, this.base);
  }

  /** Only its provider shows its files, and whether it is published. */
  async summary(): Promise<VersionSummary | undefined> {
    const provider = await new Providers(this.client).find(this.address.providerId);
    return provider?.versions?.find(({ version }) => version === this.address.version);
  }

  create(settings: Entity): Promise<unknown> {
    return this.http.post(this.versions, { ...settings, version: this.address.version });
  }

  update(settings: Entity): Promise<unknown> {
    return this.http.put(this.base, settings);
  }

  delete(): Promise<unknown> {
    return this.http.delete(this.base);
  }

  /** `filename` must need no escaping in a header. */
  upload(filename: string, content: Upload): Promise<unknown> {
    const headers = {
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename="${filename}"`,
    };
    return this.http.post(path`${this.base}/files`, content, { headers });
  }

  deleteFile(filename: string): Promise<unknown> {
    return this.http.delete(path`${this.base}/file/${filename}`);
  }

  publish(): Promise<unknown> {
    return this.http.post(path`${this.base}/publish`, undefined, { idempotent: true });
  }
}

export class SigningKeys {
  private readonly http: HttpClient;

  constructor(client: HarnessClient) {
    this.http = connectToIacm(client);
  }

  list(): Promise<Registered[]> {
    return iacmList(this.http, SIGNING_KEYS);
  }

  /** There is no read of one key. */
  async find(by: "id" | "key_id", value: string): Promise<Registered | undefined> {
    return (await this.list()).find((key) => key[by] === value);
  }

  /** The reply is empty. */
  create(key: Entity): Promise<unknown> {
    return this.http.post(SIGNING_KEYS, key);
  }

  update(id: string, key: Entity): Promise<unknown> {
    return this.http.put(path`${SIGNING_KEYS}/${id}`, key);
  }

  delete(id: string): Promise<unknown> {
    return this.http.delete(path`${SIGNING_KEYS}/${id}`);
  }
}
