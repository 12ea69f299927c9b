import { path, type Path } from "../../http";
import type { HarnessClient } from "../client";
import type { Entity } from "../collection";
import { Lightwing } from "./lightwing";

const RULES = path`/autostopping/rules`;
const RULES_V2 = path`/autostopping/v2/rules`;

export interface RuleSummary extends Entity {
  id: number;
  name: string;
  kind: string;
  cloud_account_id: string;
}

/** AutoStopping rules, which the API calls services. Here a rule has its dependencies in it, as `deps`. */
export class StoppingRules {
  private readonly api: Lightwing;

  constructor(client: HarnessClient) {
    // On older servers a missing one is a 500.
    // https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/platform/autostopping/rule/as_ccm_regressions_test.go#L156
    this.api = new Lightwing(client, { words: /^Error finding service by id \d+ ?: <nil>$/i });
  }

  async find(id: string): Promise<RuleSummary | undefined> {
    const found = await this.api.find<{ service: RuleSummary; deps?: Entity[] }>(path`${RULES_V2}/${id}`, "service");
    return found && { ...found.service, deps: found.deps };
  }

  list(): Promise<RuleSummary[]> {
    return this.api.list(RULES, "AutoStopping rules");
  }

  async create(rule: Entity): Promise<string> {
    return String((await this.save("POST", RULES_V2, rule))?.id ?? "");
  }

  /** Replaces the whole rule. */
  update(id: string, rule: Entity): Promise<unknown> {
    return this.save("PUT", path`${RULES_V2}/${id}`, rule);
  }

  delete(id: string): Promise<void> {
    return this.api.delete(path`${RULES}/${id}`, () => this.find(id));
  }

  private save(method: "POST" | "PUT", at: Path, { deps, ...rule }: Entity): Promise<Entity | undefined> {
    const service = { ...rule, account_identifier: this.api.accountId };
    return this.api.send({ method, path: at, body: { service, deps }, expect: "json" });
  }
}
