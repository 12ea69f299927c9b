import { Orchestrators } from "../../../clients/harness/cost";
import { objectLookup, string } from "../../core";
import { harness } from "../vendor";
import { orchestrator } from "./orchestrator";

// Harness publishes no call that lists orchestrators. The bridged function has no id to give, and asks for an empty one:
// https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/platform/cluster_orchestrator/clusterorch_data_source.go#L48
/** Reads a cluster orchestrator by its id. */
export const getOrchestrator = objectLookup(harness, {
  name: "cluster.getOrchestrator",
  address: {
    /** The orchestrator's id. The call needs it, as Harness cannot find an orchestrator by its name. */
    id: string(),
  },
  outputs: {
    ...orchestrator.inputs,
    /** The orchestrator's id. */
    id: string(),
  },
  expectable: ["name", "clusterEndpoint", "k8sConnectorId", "region"],
  find(client, { id }) {
    if (id) return new Orchestrators(client).find(id);
    throw new Error("id is required, as Harness cannot find an orchestrator by its name. Or use Orchestrator.get.");
  },
});
