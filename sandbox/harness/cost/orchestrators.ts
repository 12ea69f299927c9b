// Cluster orchestrators, from the models of Harness's Go SDK. As in Go, a key that is left out has its zero value.
import { Hono } from "hono";
import { z } from "zod";
import { parse, readBody, type Call, type Env } from "../core/request";
import { answer, text, texts } from "./envelope";
import { Table } from "./table";

const string = z.string().default("");
const int = z.number().int().default(0);
const float = z.number().default(0);
const bool = z.boolean().default(false);
const pointer = <T extends z.ZodType>(to: T): z.ZodDefault<z.ZodNullable<T>> => to.nullable().default(null);

const time = pointer(z.strictObject({ hour: int, minute: int }));

const consolidation = z.strictObject({
  policy: string,
  after: string,
  budgets: pointer(z.array(z.strictObject({ reasons: texts, nodes: string, schedule: text, duration: text }))),
  node_expiry: pointer(z.string()),
  enable_spot_to_spot: bool,
  pod_evictor: z
    .strictObject({ enabled: bool, evict_single_replicas: bool, minimum_cpu: float, minimum_memory: float })
    .prefault({}),
});

const replacementWindow = z.strictObject({
  applies_to: z.strictObject({ harness_pod_eviction: bool, consolidation: bool, reverse_fallback: bool }),
  replacement_window_type: string,
  window_details: z
    .strictObject({
      days: z.array(z.number().int()),
      all_day: bool,
      start_time: time,
      end_time: time,
      time_zone: string,
    })
    .optional(),
});

const config = z.strictObject({
  spot_distribution: string,
  node_deletion_delay: int,
  distribution_strategy: string,
  base_on_demand_capacity: int,
  spot_split: int,
  on_demand_split: int,
  consolidation: consolidation.prefault({}),
  reverse_fallback: pointer(z.strictObject({ enabled: bool, retry_interval: string })),
  commitment_integration: pointer(z.strictObject({ enabled: bool, cloud_account_id: string })),
  replacement_window: pointer(replacementWindow),
});

const creation = z.strictObject({
  name: z.string().min(1),
  k8s_connector_id: z.string().min(1),
  user_config: z.strictObject({ cluster_endpoint: z.string().min(1), region: text }),
});

interface Orchestrator extends z.infer<typeof creation> {
  id: string;
  config: z.infer<typeof config> | null;
  disabled: boolean;
}

const orchestrators = new Table<Orchestrator>("ClusterOrchestrator");

/** A missing one is a 500. The words are Harness's for a read, and unconfirmed for the other calls. */
function addressed(c: Call): Orchestrator {
  const found = orchestrators.in(c).get(c.req.param("id") ?? "");
  if (!found) throw new Error("Could not find cluster orchestrator details. invalid cluster id");
  return found;
}

const shown = (row: Orchestrator): object => ({ ...row, disabled: undefined });

export const orchestratorRoutes = new Hono<Env>()
  .post("/", async (c) => {
    const [given, id] = [await readBody(c, creation), orchestrators.nextId(c, "orch-")];
    return answer(c, shown(orchestrators.put(c, id, { ...given, id, config: null, disabled: false })));
  })
  .get("/:id", (c) => answer(c, shown(addressed(c))))
  .put("/:id/config", async (c) => {
    const given = await readBody(c, config);
    addressed(c).config = given;
    return answer(c, "updated");
  })
  .put("/:id/toggle_state", (c) => {
    addressed(c).disabled = parse(z.stringbool(), c.req.query("disabled"), ["disabled"]);
    return answer(c, undefined);
  })
  .delete("/:id", (c) => {
    orchestrators.delete(c, addressed(c).id);
    return answer(c, undefined);
  });
