import { unlessUnsupported, type AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import type { PipelineResource } from "../build/authorizedResources";
import { its } from "../pipelines/losses";

export interface Configuration {
  id: number;
  version?: number;
  createdOn?: string;
  type: { id: string; name?: string };
  resource?: PipelineResource & { name?: string };
  settings?: { definitionRef?: { id: string; name?: string } };
}

export const kindName = ({ settings, type }: Configuration): string =>
  settings?.definitionRef?.name ?? type.name ?? type.id;

export const EXPANDED = { $expand: "settings" };

export const configurationsIn = (projectId: string): Path => path`/${projectId}/_apis/pipelines/checks/configurations`;

export async function checksOn(
  client: AzureDevOps,
  projectId: string,
  target: PipelineResource,
): Promise<Configuration[]> {
  const query = { resourceType: target.type, resourceId: target.id, ...EXPANDED };
  return (await unlessUnsupported(client.checks.list<Configuration>(configurationsIn(projectId), query))) ?? [];
}

/** For `holds`. Checks are deleted with what they protect, which leaves a replacement open to authorized pipelines. */
export async function heldChecks(
  client: AzureDevOps,
  projectId: string,
  target: PipelineResource,
): Promise<string | false> {
  return its((await checksOn(client, projectId, target)).length, "check");
}
