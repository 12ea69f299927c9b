// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import { getOrchestratorConfig } from "../../../../providers/harness";
import { rejection } from "../../../support/rejection";
import { LW, useCostSandbox, writesOf } from "../costSupport";
import { CONFIG, ORCHESTRATOR, cluster, settings } from "./support";

const BASE = `${LW}/clusters/orchestrator`;
const least = { distribution: { ondemandReplicaPercentage: 30 } };

describe("Harness cluster orchestrators", () => {
  const context = useCostSandbox();
  let orchestratorId: string;
  beforeEach(async () => void (orchestratorId = (await context.make(ORCHESTRATOR, cluster("shop"))).id));
  const up = (args: object) => context.stack.up(CONFIG, "subject", { orchestratorId, ...args });

  it("are sent as Harness expects", async () => {
    const user_config = { cluster_endpoint: "https://cart.acme.test", region: "us-east-1" };
    expect(await writesOf(() => context.make(ORCHESTRATOR, { ...cluster("cart"), region: "us-east-1" }))).to.deep.equal(
      [{ request: `POST ${BASE}`, body: { name: "cart", k8s_connector_id: "cart", user_config } }],
    );
  });

  it("get every setting under Harness's name for it, and their function reads them back", async () => {
    const [{ request, body }] = await writesOf(() => up(settings));
    expect(request).to.equal(`PUT ${BASE}/${orchestratorId}/config`);
    expect(body).to.deep.equal({
      spot_distribution: "ALL",
      distribution_strategy: "CostOptimized",
      base_on_demand_capacity: 2,
      on_demand_split: 40,
      spot_split: 60,
      consolidation: {
        policy: "WhenEmpty",
        after: "10m",
        node_expiry: "Never",
        pod_evictor: { enabled: true, minimum_cpu: 60, minimum_memory: 80 },
        budgets: [
          { reasons: ["Drifted", "Empty"], nodes: "1", schedule: "@monthly", duration: "10m" },
          { reasons: ["Drifted", "Underutilized", "Empty"], nodes: "20" },
        ],
      },
      reverse_fallback: { enabled: true, retry_interval: "6h" },
      commitment_integration: { enabled: true, cloud_account_id: "123456789012" },
      replacement_window: {
        replacement_window_type: "Custom",
        applies_to: { consolidation: true, harness_pod_eviction: true, reverse_fallback: true },
        window_details: {
          days: [0, 3, 6],
          all_day: true,
          time_zone: "Asia/Calcutta",
          start_time: { hour: 10, minute: 30 },
          end_time: { hour: 11, minute: 30 },
        },
      },
    });
    const { distribution, nodePreferences, replacementSchedule } = settings;
    const found = await context.call(getOrchestratorConfig, { orchestratorId, distribution });
    expect(found).to.deep.include({ id: orchestratorId, distribution, nodePreferences, replacementSchedule });
  });

  it("keep the settings that the program does not give, from the first write on", async () => {
    const byHand = { node_deletion_delay: 90, consolidation: { enable_spot_to_spot: true, node_expiry: "48h" } };
    await context.byHand("PUT", `${BASE}/${orchestratorId}/config`, byHand);
    const [{ body }] = await writesOf(() => up(least));
    expect(body).to.include({ node_deletion_delay: 90, on_demand_split: 30, spot_split: 70 });
    expect(body.consolidation).to.include(byHand.consolidation);
  });

  it("are switched off before new settings and on after them, and otherwise left as they are", async () => {
    const callsOf = async (args: object) =>
      (await writesOf(() => up(args))).map(({ request }) => /disabled=\w+|config/.exec(request)[0]);
    expect(await callsOf({ ...least, disabled: true })).to.deep.equal(["disabled=true", "config"]);
    expect(await callsOf(settings)).to.deep.equal(["config", "disabled=false"]);
    expect(await callsOf(least)).to.deep.equal(["config"]);
    expect(await writesOf(() => context.stack.destroy())).to.deep.equal([]);
  });

  it("are not switched on by an import, or by the update after it", async () => {
    await context.make(CONFIG, { orchestratorId, ...least, disabled: true });
    const writes = await writesOf(async () => {
      await context.stack.up(CONFIG, "subject", { orchestratorId, ...least }, { import: orchestratorId });
      await up(settings);
    });
    expect(writes.map(({ request }) => request)).to.deep.equal([`PUT ${BASE}/${orchestratorId}/config`]);
  });

  it("refuse a share that Harness would cut, and an orchestrator that is not there", async () => {
    const fraction = { distribution: { ondemandReplicaPercentage: 12.5 } };
    expect((await rejection(up(fraction))).message).to.match(/ondemandReplicaPercentage.*whole number/);
    expect((await rejection(up({ ...least, orchestratorId: "orch-none" }))).message).to.include(
      "names no orchestrator",
    );
  });
});
