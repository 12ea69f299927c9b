import { path } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { Lightwing } from "./lightwing";
import type { RuleSummary } from "./rules";

const BASE = path`/autostopping/loadbalancers`;

/** The load balancers and proxies of AutoStopping, which the API calls access points. */
export class LoadBalancers {
  private readonly api: Lightwing;

  constructor(client: HarnessClient) {
    this.api = new Lightwing(client);
  }

  find(id: string): Promise<Entity | undefined> {
    return this.api.find(path`${BASE}/${id}`, "id");
  }

  list(connector: string): Promise<Entity[]> {
    return this.api.list(BASE, "load balancers", { cloud_account_id: connector });
  }

  /** The rules whose traffic goes through one. */
  rulesOf(id: string): Promise<RuleSummary[]> {
    return this.api.list(path`${BASE}/${id}/rules`, "AutoStopping rules");
  }

  async create(balancer: Entity): Promise<string> {
    return (await this.save("POST", balancer))?.id as string;
  }

  /** Replaces the whole. */
  update(id: string, balancer: Entity): Promise<unknown> {
    return this.save("PUT", { ...balancer, id });
  }

  /** `withResources` deletes the machine or the load balancer in the cloud too. */
  delete(id: string, withResources: boolean): Promise<void> {
    return this.api.delete(BASE, () => this.find(id), { ids: [id], with_resources: withResources });
  }

  private save(method: "POST" | "PUT", balancer: Entity): Promise<Entity | undefined> {
    return this.api.send({ method, path: BASE, body: { ...balancer, account_id: this.api.accountId }, expect: "json" });
  }
}
