import { gcpProjects } from "../../../../clients/harness/gcpProjects";
import { list, object, string } from "../../../core";
import { harness } from "../../vendor";

const address = {
  /** The identifier of a Google Cloud connector, or of a Google Cloud Secret Manager connector. */
  connectorId: string({ required: true }),
  /** The identifier of the connector's organization. */
  orgId: string(),
  /** The identifier of the connector's project. */
  projectId: string(),
};

/** Lists the Google Cloud projects that a connector can see. */
export const getGcpProjects = harness.lookup({
  name: "platform.getGcpProjects",
  inputs: address,
  outputs: {
    ...address,
    /** The connector's identifier. */
    id: string({ readFrom: "connectorId" }),
    /** The projects. */
    projects: list(
      object({
        /** Its id in Google Cloud. */
        id: string(),
        /** Its name. */
        name: string(),
      }),
    ),
  },
  validate: ({ orgId, projectId }) => !!projectId && !orgId && { path: "orgId", reason: "is required with projectId" },
  run: async ({ client, inputs }) => ({ ...inputs, projects: await gcpProjects(client, inputs.connectorId, inputs) }),
});
