import { ignoreErrors, path, type HttpClient, type Query } from "../../http";
import type { HarnessClient } from "../client";
import { scopeQuery, type Entity, type Scope } from "../collection";
import { BY_INDEX, classicList, filteredList } from "../listing";

export interface User {
  uuid: string;
  email: string;
}

export interface RoleBinding {
  roleIdentifier?: string;
  resourceGroupIdentifier?: string;
}

export interface Member {
  user: User;
  roleAssignmentMetadata?: (RoleBinding & { identifier: string; managedRoleAssignment?: boolean })[] | null;
}

export interface Invite {
  id: string;
  email: string;
  orgIdentifier?: string | null;
  projectIdentifier?: string | null;
  userGroups?: string[] | null;
  roleBindings?: RoleBinding[] | null;
  approved?: boolean;
}

const same = (a: string | null | undefined, b: string | undefined): boolean =>
  (a ?? "").toLowerCase() === (b ?? "").toLowerCase();

/** The users of one scope. */
export class Users {
  private readonly http: HttpClient;
  private readonly query: Query;

  constructor(
    client: HarnessClient,
    private readonly scope: Scope,
  ) {
    this.http = client.classic;
    this.query = scopeQuery(scope);
  }

  async find(email: string): Promise<Member | undefined> {
    // Some versions take the term as a regular expression and others as text, so it holds no special character.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/123-ng-core-user/src/main/java/io/harness/ng/core/user/service/impl/NgUserServiceImpl.java#L243
    const [searchTerm] = email.split(/[^\w.@-]/).sort((a, b) => b.length - a.length);
    return (await ignoreErrors("notFound", this.members(searchTerm)))?.find(({ user }) => same(user.email, email));
  }

  members(searchTerm?: string): Promise<Member[]> {
    return filteredList(this.http, path`/ng/api/user/aggregate`, { ...this.query, searchTerm }, {});
  }

  async byId(userId: string): Promise<User | undefined> {
    const options = { query: this.query };
    return (await this.http.find<{ data?: Member }>(path`/ng/api/user/aggregate/${userId}`, options))?.data?.user;
  }

  async findInvite(email: string): Promise<Invite | undefined> {
    return (await ignoreErrors("notFound", this.invites()))?.find((invite) => same(invite.email, email));
  }

  async invites(): Promise<Invite[]> {
    const { orgId, projectId } = this.scope;
    const invites = await classicList<Invite>(this.http, path`/ng/api/invites`, BY_INDEX, this.query);
    return invites.filter((invite) => same(invite.orgIdentifier, orgId) && same(invite.projectIdentifier, projectId));
  }

  /** Adds a user of the account to the scope, or invites one who is not. */
  async add(email: string, grants: Entity): Promise<void> {
    const reply = await this.http.post<{ data?: { addUserResponseMap?: Record<string, string> } }>(
      path`/ng/api/user/users`,
      { ...grants, emails: [email] },
      { query: this.query, expect: "json" },
    );
    const [outcome = "FAIL"] = Object.values(reply.data?.addUserResponseMap ?? {});
    if (outcome === "FAIL") throw new Error(`Harness could not add ${email}. Check the account's allowed domains.`);
  }

  /**
   * It takes the user out of every scope below, too.
   * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/123-ng-core-user/src/main/java/io/harness/ng/core/user/service/impl/NgUserServiceImpl.java#L923
   */
  async remove(userId: string): Promise<void> {
    await this.http.delete(path`/ng/api/user/${userId}`, { query: this.query });
  }

  async cancelInvite(id: string): Promise<void> {
    await this.http.delete(path`/ng/api/invites/${id}`);
  }
}

export async function currentUser({ classic }: HarnessClient): Promise<Entity | undefined> {
  return (await classic.get<{ data?: Entity }>(path`/ng/api/user/currentUser`)).data;
}
