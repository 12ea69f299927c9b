import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";

/** A Kubernetes namespace or a virtual machine. */
export interface EnvironmentResource {
  id: number;
  name: string;
  type?: string;
  /** The environment's list leaves it out. */
  createdOn?: string;
}

export const environmentsIn = (projectId: string): Path => path`/${projectId}/_apis/distributedtask/environments`;

export async function resourcesIn(
  client: AzureDevOps,
  projectId: string,
  environmentId: string | number,
): Promise<EnvironmentResource[]> {
  const { resources } = await client.distributedTask.get<{ resources?: EnvironmentResource[] }>(
    path`${environmentsIn(projectId)}/${environmentId}`,
    { query: { expands: "resourceReferences" }, holding: "id" },
  );
  return resources ?? [];
}
