import { allPages, path } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { Lightwing } from "./lightwing";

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
    this.api = new Lightwing(client);
  }

  find(id: string): Promise<Entity | undefined> {
    return this.api.find(path`${BASE}/${id}`, "id");
  }

  list(): Promise<Entity[]> {
    return allPages<Entity, number>(async (page = 1) => {
      const body = { ...ABOUT_RULES, page, limit: PAGE_SIZE };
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
