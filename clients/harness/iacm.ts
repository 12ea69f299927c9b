import { path, type Dialect, type HttpClient, type Path, type Query } from "../http";
import type { HarnessClient } from "./client";
import type { Entity, Scope } from "./collection";
import { expectIdentified } from "./identified";
import { bareList, expectList } from "./listing";

const iacmDialect: Dialect = {
  // Its own errors name their class, and a gateway's do not. Its router says "page not found" of a route that it lacks.
  isNotFound({ status, body }) {
    const { name, message, code } = Object(body) as Entity;
    const isOwn = typeof name === "string" && typeof message === "string" && code === undefined;
    return status === 404 && isOwn && !/page not found/i.test(message);
  },
};

export const connectToIacm = (client: HarnessClient): HttpClient =>
  client.connect({ ...iacmDialect, headers: { "Harness-Account": client.accountId } });

/** Every item of one of IaCM's lists, whose pages count from 1. */
export const iacmList = <Item>(http: HttpClient, list: Path, query?: Query): Promise<Item[]> =>
  bareList((page, limit) => http.get<Item[]>(list, { query: { page: page + 1, limit, ...query } }));

export interface Slot {
  provisioner: string;
  operation: string;
}

/** Infrastructure as Code Management, in one scope. */
export class Iacm {
  private readonly http: HttpClient;
  private readonly base: Path;

  constructor(client: HarnessClient, { orgId, projectId }: Scope) {
    this.http = connectToIacm(client);
    const org = orgId ? path`/iacm/api/orgs/${orgId}` : path`/iacm/api`;
    this.base = projectId ? path`${org}/projects/${projectId}` : org;
  }

  get workspaces(): IacmCollection {
    return new IacmCollection(this.http, path`${this.base}/workspaces`);
  }

  get variableSets(): IacmCollection {
    return new IacmCollection(this.http, path`${this.base}/variable-set`);
  }

  get playbooks(): IacmCollection {
    return new IacmCollection(this.http, path`${this.base}/ansible/playbook`);
  }

  get inventories(): IacmCollection {
    return new IacmCollection(this.http, path`${this.base}/ansible/inventory`);
  }

  /** The groups or the hosts of an inventory, which only its own read shows. */
  partsOfInventory(inventory: string, parts: "groups" | "hosts"): Pick<IacmCollection, "create" | "update" | "delete"> {
    return new IacmCollection(this.http, path`${this.base}/ansible/inventory/${inventory}/${parts}`);
  }

  setInInventory(inventory: string, part: "vars" | "plugin", body: Entity): Promise<unknown> {
    return this.http.put(path`${this.base}/ansible/inventory/${inventory}/${part}`, body);
  }

  listWorkspaces(searchTerm: string | undefined): Promise<Entity[]> {
    return iacmList(this.http, path`${this.base}/workspaces`, { searchTerm });
  }

  /** What a workspace's last run left: its resources and its outputs. */
  resourcesOf(workspace: string): Promise<Entity | undefined> {
    return this.http.find(path`${this.base}/workspaces/${workspace}/resources`);
  }

  async templateLink(workspace: string, template: string): Promise<Entity | undefined> {
    const links = await this.http.find<Entity[]>(path`${this.base}/workspace/templates/${template}`);
    return links && expectList(links, "workspaces").find(({ workspace_id }) => workspace_id === workspace);
  }

  linkTemplate(link: Entity): Promise<unknown> {
    return this.http.post(path`${this.base}/workspace/templates`, link);
  }

  unlinkTemplate(workspace: string, template: string): Promise<unknown> {
    return this.http.delete(path`${this.base}/workspace/templates/${template}/${workspace}`);
  }

  setTemplateVersion(workspace: string, template: string, version: string): Promise<unknown> {
    return this.http.put(path`${this.base}/workspace/templates/${template}/${workspace}`, { version });
  }

  /** The project's own, and not one workspace's. */
  async defaultPipeline({ provisioner, operation }: Slot): Promise<Entity | undefined> {
    const all = await this.listDefaultPipelines();
    return all.find((each) => each.provisioner === provisioner && each.operation === operation);
  }

  /** The project's own, without those of its workspaces. */
  async listDefaultPipelines(): Promise<Entity[]> {
    const all = (await this.http.find<Entity[]>(this.defaultPipelines)) ?? [];
    if (!Array.isArray(all)) throw new Error("Harness's reply holds no list of default pipelines.");
    return all.filter((each) => !each.workspace);
  }

  setDefaultPipeline(setting: Entity): Promise<unknown> {
    // The request's model requires `updated`, and Harness's own provider sends 0.
    return this.http.put(this.defaultPipelines, { ...setting, updated: 0 });
  }

  deleteDefaultPipeline(slot: Slot): Promise<unknown> {
    return this.http.send({ method: "DELETE", path: this.defaultPipelines, body: slot });
  }

  private get defaultPipelines(): Path {
    return path`${this.base}/settings/default-pipelines`;
  }
}

export class IacmCollection {
  constructor(
    private readonly http: HttpClient,
    private readonly base: Path,
  ) {}

  async find(identifier: string): Promise<Entity | undefined> {
    return expectIdentified(await this.http.find(path`${this.base}/${identifier}`));
  }

  async list(): Promise<{ identifier: string }[]> {
    return (await iacmList<Entity>(this.http, this.base)).map(({ identifier }) => ({ identifier: String(identifier) }));
  }

  create(entity: Entity): Promise<unknown> {
    return this.http.post(this.base, entity);
  }

  /** Replaces the whole entity. */
  update(identifier: string, entity: Entity): Promise<unknown> {
    return this.http.put(path`${this.base}/${identifier}`, entity);
  }

  delete(identifier: string): Promise<unknown> {
    return this.http.delete(path`${this.base}/${identifier}`);
  }
}
