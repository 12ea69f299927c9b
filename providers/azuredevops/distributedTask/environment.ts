import { path } from "../../../clients/http";
import { string } from "../../core";
import { checksOn, heldChecks } from "../checks/configurations";
import { inProject } from "../fields";
import { allOf, its } from "../pipelines/losses";
import { environmentsIn, resourcesIn } from "./environmentResources";
import { namedInProject } from "./namedInProject";

/** A place that pipelines deploy to, which checks can guard. */
export const environment = namedInProject({
  type: "Environment",
  route: environmentsIn,
  inputs: {
    ...inProject,
    /** The environment's name, unique in the project. */
    name: string({
      autoName: { maxLength: 127 },
      maxLength: 127,
      pattern: [/^[^,"/\\[\]:|<>+=;?*]+$/, 'not be empty or hold any of , " / \\ [ ] : | < > + = ; ? *'],
    }),
    /** What the environment is for. */
    description: string({ cleared: "" }),
  },

  async holds({ client, id, state: { projectId = "" } }) {
    const deployments = await client.distributedTask.get<{ value: unknown[] }>(
      path`${environmentsIn(projectId)}/${id}/environmentdeploymentrecords`,
      { query: { top: 1 }, holding: "value" },
    );
    return allOf(
      deployments.value.length > 0 && "its deployment history",
      its((await resourcesIn(client, projectId, id)).length, "resource"),
      await heldChecks(client, projectId, { type: "environment", id }),
    );
  },

  // A pipeline that names a missing environment makes it again, unguarded. So checks count as contents.
  // https://learn.microsoft.com/en-us/azure/devops/pipelines/process/environments
  async contents({ client, id, state: { projectId } }) {
    const resources = await resourcesIn(client, projectId, id);
    const checks = await checksOn(client, projectId, { type: "environment", id });
    return [...resources.map(({ name }) => `resource "${name}"`), ...checks.map((check) => `check ${check.id}`)];
  },
});
