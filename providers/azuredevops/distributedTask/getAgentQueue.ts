import { integer, string } from "../../core";
import { notBlank, searchedProject } from "../fields";
import { azuredevops } from "../vendor";
import { queueNamed } from "./agents";

/** Looks up a project's agent queue by its name. */
export const getAgentQueue = azuredevops.lookup({
  name: "getAgentQueue",
  inputs: {
    ...searchedProject,
    /** The queue's name. */
    name: string({ ...notBlank, required: true }),
  },
  outputs: {
    /** The queue's id. */
    id: string(),
    /** The id of the pool behind it. */
    agentPoolId: integer({ wire: "pool.id" }),
  },
  run: ({ client, inputs }) => queueNamed(client, inputs.projectId, inputs.name),
});
