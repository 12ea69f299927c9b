import { parseOrganization, type AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { sameName } from "../names";
import { thingOf } from "./tokens";

export interface Masks {
  allow: number;
  deny: number;
}

export interface Entry extends Masks {
  /** An identity descriptor. */
  descriptor: string;
}

interface Listed {
  token?: string;
  inheritPermissions?: boolean;
  acesDictionary?: Record<string, Partial<Masks>>;
}

const entriesOf = (list: Listed | undefined): Entry[] =>
  Object.entries(list?.acesDictionary ?? {}).map(([descriptor, { allow = 0, deny = 0 }]) => ({
    descriptor,
    allow,
    deny,
  }));

/** The permissions on one thing: a token of a security namespace. */
export class AccessControlList {
  constructor(
    private readonly client: AzureDevOps,
    readonly namespaceId: string,
    readonly token: string,
  ) {}

  /** Names the list among those of all accounts. */
  get address(): string {
    return `${parseOrganization(this.client.organizationUrl)?.account} ${thingOf(this.namespaceId, this.token)}`;
  }

  async entries(descriptors?: string): Promise<Entry[]> {
    const { client, namespaceId, token } = this;
    const query = { token, descriptors };
    const lists = await client.security.list<Listed>(path`/_apis/accesscontrollists/${namespaceId}`, query);
    // The root's token is empty, and an empty filter may select every list, so the root is then picked out.
    // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/security/7.1/security.json#L192
    const list = token ? lists[0] : lists.find((one) => !one.token || one.token === "/");
    return entriesOf(list);
  }

  /** This list and those of the tokens below it. */
  async withDescendants(): Promise<{ token: string; inherits: boolean; entries: Entry[] }[]> {
    const { client, namespaceId, token } = this;
    const lists = await client.security.list<Listed>(path`/_apis/accesscontrollists/${namespaceId}`, {
      token,
      recurse: true,
    });
    return lists.map((one) => ({
      token: one.token ?? token,
      inherits: !!one.inheritPermissions,
      entries: entriesOf(one),
    }));
  }

  async masksOf(descriptor: string): Promise<Masks> {
    const found = (await this.entries(descriptor)).find((entry) => sameName(entry.descriptor, descriptor));
    return { allow: found?.allow ?? 0, deny: found?.deny ?? 0 };
  }

  // With `merge`, bits are added to an identity's entry. Without it, the entry is replaced. Other identities' stay:
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/security/7.1/security.json#L118
  async set(accessControlEntries: Entry[], { merge }: { merge: boolean }): Promise<void> {
    const body = { token: this.token, merge, accessControlEntries };
    await this.client.security.post(path`/_apis/accesscontrolentries/${this.namespaceId}`, body, { idempotent: true });
  }

  /** Takes bits out of both of an identity's masks, which a merge cannot do. */
  async unset(descriptor: string, bits: number): Promise<void> {
    const query = { descriptor, token: this.token };
    await this.client.security.delete(path`/_apis/permissions/${this.namespaceId}/${bits}`, { query });
  }
}
