import { path, type HttpClient, type Path, type Query } from "../http";
import type { HarnessClient } from "./client";
import { scopePath, type Entity, type Scope } from "./collection";
import { unlessGone } from "./deletion";
import { expectIdentified } from "./identified";
import { v1List } from "./listing";

/** A family under `/v1`: POST and GET on the base, and GET, PUT and DELETE on `base/{identifier}`. */
export interface V1Route {
  /** The last part of its base. */
  name: string;
  /** The key that holds the document in a reply, with its times beside it. */
  wrapper?: string;
  /** A request has it under that key too. */
  wrapsRequests?: boolean;
}

export const notificationChannels: V1Route = { name: "notification-channels" };
export const centralNotificationRules: V1Route = { name: "notification-rules" };
export const notificationTemplateSets: V1Route = {
  name: "default-notification-template-set",
  wrapper: "default_notification_template_set",
};
export const ipAllowlist: V1Route = { name: "ip-allowlist", wrapper: "ip_allowlist_config", wrapsRequests: true };

export interface V1Document extends Entity {
  identifier: string;
}

/** The documents of one family in one scope. */
export class V1Documents {
  private readonly http: HttpClient;
  private readonly base: Path;

  constructor(
    client: HarnessClient,
    private readonly route: V1Route,
    scope: Scope = {},
  ) {
    this.http = client.v1;
    this.base = path`${scopePath(scope)}/${route.name}`;
  }

  /** The notification service's answer for what is missing is not published, so after a refusal the list decides. */
  async find(identifier: string, filter?: Query): Promise<V1Document | undefined> {
    const read = this.http.find<Entity>(this.pathOf(identifier));
    const reply = await unlessGone(read, () => this.listed(identifier, filter));
    return reply === undefined ? undefined : this.unwrap(reply);
  }

  /** For the look before a create. What a search matches is not published, so a read must not go by one. */
  search(identifier: string): Promise<V1Document | undefined> {
    return this.find(identifier, { search_term: identifier });
  }

  async list(filter: Query = {}): Promise<V1Document[]> {
    return (await v1List<Entity>(this.http, this.base, filter)).map((item) => this.unwrap(item));
  }

  async create(document: Entity): Promise<V1Document> {
    return this.unwrap(await this.http.post<Entity>(this.base, this.wrap(document), { expect: "json" }));
  }

  /** Replaces the whole document. */
  async update(identifier: string, document: Entity): Promise<void> {
    await this.http.put(this.pathOf(identifier), this.wrap(document), { expect: "json" });
  }

  async delete(identifier: string): Promise<void> {
    await unlessGone(this.http.delete(this.pathOf(identifier)), () => this.listed(identifier));
  }

  private async listed(identifier: string, filter?: Query): Promise<V1Document | undefined> {
    return (await this.list(filter)).find((one) => one.identifier === identifier);
  }

  private wrap(document: Entity): Entity {
    const { wrapper, wrapsRequests } = this.route;
    return wrapper && wrapsRequests ? { [wrapper]: document } : document;
  }

  private unwrap(reply: Entity): V1Document {
    const { wrapper } = this.route;
    const document = wrapper ? { ...Object(reply[wrapper]), created: reply.created, updated: reply.updated } : reply;
    return expectIdentified(document) as V1Document;
  }

  private pathOf(identifier: string): Path {
    return path`${this.base}/${identifier}`;
  }
}
