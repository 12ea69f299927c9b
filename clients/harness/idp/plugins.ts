import { path, type HttpClient } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { expectList } from "../listing";
import { failuresInWords } from "./failures";
import { portal } from "./http";

const INFO = path`/v1/plugins-info`;

interface Details extends Entity {
  id: string;
  name: string;
  enabled?: boolean;
}

export interface Plugin extends Entity {
  plugin_details: Details;
  /** Whether the account has a configuration for it. Until then, the reply has Harness's sample. */
  saved?: boolean;
  config?: string | null;
  env_variables?: Entity[] | null;
  proxy?: Entity[] | null;
}

/** The portal's plugins, which every account has, and the account's configuration of each. */
export class Plugins {
  private readonly http: HttpClient;

  constructor(client: HarnessClient) {
    this.http = portal(client, failuresInWords);
  }

  async find(id: string): Promise<Plugin | undefined> {
    const reply = await this.http.find<{ plugin?: Plugin }>(path`${INFO}/${id}`);
    if (!reply) return undefined;
    if (!reply.plugin?.plugin_details?.id) throw new Error("Harness's reply holds no plugin. Check the endpoint.");
    return { ...reply.plugin, env_variables: reply.plugin.env_variables?.filter(({ is_deleted }) => !is_deleted) };
  }

  async list(): Promise<Details[]> {
    return expectList(await this.http.get<{ plugin: Details }[]>(INFO), "plugins").map(({ plugin }) => plugin);
  }

  /** Replaces the whole configuration. Harness does not read `enabled` from it. */
  save(app_config: Entity): Promise<unknown> {
    return this.http.post(path`/v1/app-config`, { app_config }, { idempotent: true });
  }

  /** Disabling a plugin also deletes its environment variables and its proxies. */
  toggle(id: string, enabled: boolean): Promise<unknown> {
    return this.http.post(path`/v1/plugin-toggle/${id}`, undefined, { query: { enabled }, idempotent: true });
  }
}
