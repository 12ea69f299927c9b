import type { AzureDevOps } from "../../../clients/azuredevops";
import { ApiError, path, report } from "../../../clients/http";

/** Starts a pipeline's first run, unless it has had one. A run that is refused does not fail the pipeline. */
export async function runOnce(client: AzureDevOps, projectId: string, id: string, branch: string): Promise<void> {
  const runs = path`/${projectId}/_apis/pipelines/${id}/runs`;
  const refName = branch.startsWith("refs/") ? branch : `refs/heads/${branch}`;
  try {
    if ((await client.pipelines.list(runs)).length > 0) return;
    await client.pipelines.post(runs, { resources: { repositories: { self: { refName } } } });
  } catch (error) {
    if (!(error instanceof ApiError) || error.mayHaveApplied) throw error;
    report(`warning: the first run did not start: ${error.message} Check that ${refName} has the YAML file.`);
  }
}
