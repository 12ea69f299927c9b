import { allPages, path } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { Lightwing } from "./lightwing";
import { searchTextOf } from "./search";

const BASE = path`/alerts`;
const PAGE_SIZE = 100;
const ABOUT_RULES = { entity_type: "autostopping_rule" };

interface AlertPage {
  records: Entity[] | null;
  pages: number;
}

/** The alerts about AutoStopping rules. */
export class Alerts {
  private readonly api: Lightwing;

  constructor(client: HarnessClient) {
    // Harness's own provider takes a null for a missing one.
    this.api = new Lightwing(client, { isNull: true });
  }

  find(id: string): Promise<Entity | undefined> {
    return this.api.find(path`${BASE}/${id}`, "id");
  }

  async named(name: string): Promise<Entity[]> {
    return (await this.list(searchTextOf(name))).filter((alert) => alert.name === name);
  }

  /** `query` is a part of their names. */
  list(query?: string): Promise<Entity[]> {
    return allPages<Entity, number>(async (page = 1) => {
      const body = { ...ABOUT_RULES, query, page, limit: PAGE_SIZE };
      const found = await this.api.send<AlertPage>({ method: "POST", path: path`${BASE}/list`, body, readsOnly: true });
      const items = found?.records === null ? [] : (found?.records as Entity[]);
      return { items, next: page < (found?.pages ?? 0) ? page + 1 : undefined };
    });
  }

  async create(alert: Entity): Promise<string> {
    const body = { ...alert, ...ABOUT_RULES };
    return (await this.api.send<string>({ method: "POST", path: BASE, body, expect: "json" })) ?? "";
  }

  /** Replaces the whole. */
  update(id: string, alert: Entity): Promise<unknown> {
    return this.api.send({ method: "PUT", path: BASE, body: { ...alert, ...ABOUT_RULES, id } });
  }

  delete(id: string): Promise<void> {
    return this.api.delete(path`${BASE}/${id}`, () => this.find(id));
  }
}
