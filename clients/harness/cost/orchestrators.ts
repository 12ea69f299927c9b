import { path } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { Lightwing } from "./lightwing";

const BASE = path`/clusters/orchestrator`;

/** Cluster orchestrators. Harness publishes no call that lists them. */
export class Orchestrators {
  private readonly api: Lightwing;

  constructor(client: HarnessClient) {
    // A missing one is a 500.
    // https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/platform/cluster_orchestrator/clusterorch_internal_test.go
    this.api = new Lightwing(client, { words: /invalid cluster id/i, isNull: true });
  }

  find(id: string): Promise<Entity | undefined> {
    return this.api.find(path`${BASE}/${id}`, "id");
  }

  async create(body: Entity): Promise<string> {
    return (await this.api.send({ method: "POST", path: BASE, body, expect: "json" }))?.id as string;
  }

  /** Replaces the whole configuration. */
  configure(id: string, body: Entity): Promise<unknown> {
    return this.api.send({ method: "PUT", path: path`${BASE}/${id}/config`, body });
  }

  setDisabled(id: string, disabled: boolean): Promise<unknown> {
    return this.api.send({ method: "PUT", path: path`${BASE}/${id}/toggle_state`, query: { disabled } });
  }

  delete(id: string): Promise<void> {
    return this.api.delete(path`${BASE}/${id}`, () => this.find(id));
  }
}
