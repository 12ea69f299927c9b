// The databases and users on one instance. Trove hands each write to the guest, and answers before it is carried out.
// https://github.com/openstack/trove/blob/4cdc0cdadc/trove/guestagent/api.py#L217
import { ignoreErrors, path, type Path } from "../../../clients/http";
import type { Document, Region, Service } from "../../../clients/openstack";

export const ANY_HOST = "%";

export interface Login {
  name: string;
  host?: string;
}

export const loginOf = ({ name, host }: Login): string => `${name}@${host || ANY_HOST}`;

export class Guest {
  private readonly trove: Service;
  private readonly base: Path;

  constructor(client: Region, instanceId: string) {
    this.trove = client.service("database");
    this.base = path`/instances/${instanceId}`;
  }

  /**
   * Trove has no read of one database.
   * https://github.com/openstack/trove/blob/4cdc0cdadc/trove/extensions/common/service.py#L616
   */
  async databases(): Promise<string[]> {
    return (await this.trove.list<{ name: string }>(path`${this.base}/databases`, "databases")).map(({ name }) => name);
  }

  users(): Promise<Login[]> {
    return this.trove.list<Login>(path`${this.base}/users`, "users");
  }

  create(kind: "databases" | "users", bodies: unknown[]): Promise<unknown> {
    return this.trove.post(path`${this.base}/${kind}`, { [kind]: bodies });
  }

  dropDatabase(name: string): Promise<unknown> {
    return this.trove.delete(path`${this.base}/databases/${name}`);
  }

  dropUser(user: Login): Promise<unknown> {
    return this.trove.delete(this.pathOf(user));
  }

  /** The call for one user hands a password on unchecked, so one that the engine refuses would be lost without a word. */
  setPassword({ name, host }: Login, password: string): Promise<unknown> {
    return this.trove.put(path`${this.base}/users`, { users: [{ name, host: host || ANY_HOST, password }] });
  }

  /** Gives `undefined` when there is no such user. */
  async grantsOf(user: Login): Promise<string[] | undefined> {
    const grants = await this.trove.findUnder<Document[]>(path`${this.pathOf(user)}/databases`, "databases");
    return grants?.map(({ name }) => String(name));
  }

  async changeGrants(user: Login, granted: string[], revoked: string[]): Promise<void> {
    const grants = path`${this.pathOf(user)}/databases`;
    if (granted.length > 0) await this.trove.put(grants, { databases: granted.map((name) => ({ name })) });
    for (const name of revoked) await ignoreErrors("notFound", this.trove.delete(path`${grants}/${name}`));
  }

  /**
   * Trove decodes this segment twice, and would take what follows a dot for a file type.
   * https://github.com/openstack/trove/blob/4cdc0cdadc76229aaa16195696d3aa2bc295649c/trove/extensions/common/common.py#L73
   */
  private pathOf(user: Login): Path {
    return path`${this.base}/users/${encodeURIComponent(loginOf(user)).replaceAll(".", "%2E")}`;
  }
}
