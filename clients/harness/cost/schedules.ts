import { path } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { Lightwing } from "./lightwing";

const BASE = path`/schedules`;

/** The type of a rule, among the resources of a schedule. */
export const RULE_RESOURCE = "autostop_rule";

/** The fixed schedules of AutoStopping rules. */
export class Schedules {
  private readonly api: Lightwing;

  constructor(client: HarnessClient) {
    // Harness's own provider takes a null for a missing one.
    this.api = new Lightwing(client, { isNull: true });
  }

  find(id: string): Promise<Entity | undefined> {
    return this.api.find(path`${BASE}/${id}`, "details");
  }

  /** The published API lists them rule by rule. */
  ofRule(rule: string | number, connector: string): Promise<Entity[]> {
    return this.api.list(BASE, "schedules", { cloud_account_id: connector, res_id: rule, res_type: RULE_RESOURCE });
  }

  async create(schedule: Entity): Promise<string> {
    return String((await this.save(schedule, false))?.id ?? "");
  }

  /** Replaces the whole. It is the same call as a create, with an id. */
  update(id: string, schedule: Entity): Promise<unknown> {
    return this.save({ ...schedule, id: Number(id) }, true);
  }

  delete(id: string): Promise<void> {
    return this.api.delete(path`${BASE}/${id}`, () => this.find(id));
  }

  private save(schedule: Entity, idempotent: boolean): Promise<Entity | undefined> {
    const body = { schedule: { ...schedule, account: this.api.accountId } };
    return this.api.send({ method: "POST", path: BASE, body, idempotent, expect: "json" });
  }
}
