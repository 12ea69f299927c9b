import { path, type HttpClient } from "../http";
import type { HarnessClient } from "./client";
import type { Entity } from "./collection";
import { unlessGone } from "./deletion";
import { expectIdentified } from "./identified";
import { expectList } from "./listing";

const BASE = path`/ng/api/provider`;

export interface OAuthProvider extends Entity {
  identifier: string;
}

/** The account's OAuth apps on self-managed Git hosts, which Harness calls providers. */
export class OAuthProviders {
  private readonly http: HttpClient;

  constructor(client: HarnessClient) {
    this.http = client.classic;
  }

  /** Harness's answer for one that is missing is not published, so after a refusal the list decides. */
  async find(identifier: string): Promise<OAuthProvider | undefined> {
    const read = this.http.find<{ data?: OAuthProvider }>(path`${BASE}/${identifier}`);
    const reply = await unlessGone(read, () => this.listed(identifier));
    return reply === undefined ? undefined : (expectIdentified(reply.data ?? {}) as OAuthProvider);
  }

  async list(): Promise<OAuthProvider[]> {
    return expectList((await this.http.get<{ data?: OAuthProvider[] }>(BASE)).data, "providers");
  }

  async create(provider: Entity): Promise<OAuthProvider> {
    const { data } = await this.http.post<{ data?: OAuthProvider }>(BASE, provider, { expect: "json" });
    return expectIdentified(data ?? {}) as OAuthProvider;
  }

  async update(identifier: string, provider: Entity): Promise<void> {
    await this.http.put(path`${BASE}/${identifier}`, provider, { expect: "json" });
  }

  async delete(identifier: string): Promise<void> {
    await unlessGone(this.http.delete(path`${BASE}/${identifier}`), () => this.listed(identifier));
  }

  private async listed(identifier: string): Promise<OAuthProvider | undefined> {
    return (await this.list()).find((one) => one.identifier === identifier);
  }
}
