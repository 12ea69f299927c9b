import type { Entity, HarnessClient } from "../../../clients/harness";
import { Orchestrators } from "../../../clients/harness/cost";
import { asObject, boolean, isEmpty, objectLookup, omit, string, toWire } from "../../core";
import { harness } from "../vendor";
import { configFields } from "./configFields";

const ORCHESTRATOR = "cluster.Orchestrator";

/** An orchestrator that was never configured has none. */
async function configOf(client: HarnessClient, id: string): Promise<Entity | undefined> {
  const found = await new Orchestrators(client).find(id);
  return found && { ...(found.config as Entity | null), orchestratorId: id };
}

function configure(client: HarnessClient, id: string, config: Entity): Promise<unknown> {
  return new Orchestrators(client).configure(id, {
    ...omit(config, "orchestratorId"),
    spot_split: 100 - Number(config.on_demand_split),
    reverse_fallback: isEmpty(config.reverse_fallback) ? null : config.reverse_fallback,
  });
}

/** The settings of a cluster orchestrator. Deleting the resource leaves them as they are. */
export const orchestratorConfig = harness.resource({
  type: "cluster.OrchestratorConfig",
  inputs: {
    /** The orchestrator's id, which is also this resource's. */
    orchestratorId: string({
      required: true,
      minLength: 1,
      replaceOnChange: true,
      inBody: false,
      references: ORCHESTRATOR,
    }),
    // Harness's SDK has no key in a reply for it.
    /** Whether the orchestrator is switched off. */
    disabled: boolean({ default: false, writeOnly: true, inBody: false }),
    ...configFields,
  },
  identity: ["orchestratorId"],
  idFrom: ["orchestratorId"],
  isSetting: true,
  holds: false,
  importId: "{id}",
  listing: { impossible: "Harness publishes no call that lists orchestrators." },

  read: ({ client, id }) => configOf(client, id),
  async create({ client, inputs }) {
    const { orchestratorId: id, disabled } = inputs;
    const live = await configOf(client, id);
    if (!live) throw new Error(`orchestratorId names no orchestrator: ${id}.`);
    // One that is to be off must never act on the new settings, and one that is to be on never on the old.
    if (disabled) await new Orchestrators(client).setDisabled(id, true);
    await configure(client, id, toWire(asObject(configFields), inputs, { live }));
    if (!disabled) await new Orchestrators(client).setDisabled(id, false);
    return id;
  },
  async update({ client, id, inputs: { disabled }, merged, changed }) {
    if (changed("disabled") && disabled) await new Orchestrators(client).setDisabled(id, true);
    if (changed(...(Object.keys(configFields) as (keyof typeof configFields)[]))) await configure(client, id, merged);
    if (changed("disabled") && !disabled) await new Orchestrators(client).setDisabled(id, false);
  },
  // Harness has no call that removes them, and an empty configuration would move every workload at once.
  delete: async () => undefined,
});

/** Reads the settings of a cluster orchestrator. */
export const getOrchestratorConfig = objectLookup(harness, {
  name: "cluster.getOrchestratorConfig",
  address: {
    /** The orchestrator's id. */
    orchestratorId: string({ required: true }),
    /** Whether it is switched off. */
    disabled: boolean({ deprecated: "Harness does not show it, so it selects nothing." }),
  },
  outputs: {
    ...configFields,
    /** The orchestrator's id. */
    id: string({ readFrom: "orchestratorId" }),
  },
  expectable: ["distribution", "binpacking", "nodePreferences", "commitmentIntegration", "replacementSchedule"],
  find: (client, { orchestratorId }) => configOf(client, orchestratorId),
});
