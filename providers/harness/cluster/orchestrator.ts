import { Orchestrators } from "../../../clients/harness/cost";
import { string } from "../../core";
import { KUBERNETES_COST_CONNECTOR } from "../shared/cost";
import { harness } from "../vendor";

/** Registers an EKS cluster with Harness's orchestrator of spot and on-demand nodes. */
export const orchestrator = harness.resource({
  type: "cluster.Orchestrator",
  inputs: {
    /** The name that Harness displays. */
    name: string({ minLength: 1, autoName: true }),
    /** The URL of the cluster's API. */
    clusterEndpoint: string({ required: true, minLength: 1, wire: "user_config.cluster_endpoint" }),
    /** The identifier of the cluster's cost connector. */
    k8sConnectorId: string({
      required: true,
      minLength: 1,
      wire: "k8s_connector_id",
      references: KUBERNETES_COST_CONNECTOR,
    }),
    /** The cluster's region. */
    region: string({ wire: "user_config.region" }),
  },
  isSetting: false,
  holds: "its id, which the operator in the cluster is installed with, and the record of its savings",
  importId: "{id}",
  listing: { impossible: "Harness publishes no call that lists orchestrators." },

  read: ({ client, id }) => new Orchestrators(client).find(id),
  create: ({ client, body }) => new Orchestrators(client).create(body),
  delete: ({ client, id }) => new Orchestrators(client).delete(id),
});
