import { inPreview, type AzureDevOps } from "../../../clients/azuredevops";
import { path, unless, type Path } from "../../../clients/http";
import { sameName } from "../names";

interface Address {
  projectId: string;
  path: string;
}

export const foldersIn = (projectId: string): Path => path`/${projectId}/_apis/build/folders`;

/** The reply lists the folders below it too. */
export async function readFolder(client: AzureDevOps, folder: Address): Promise<{ path: string } | undefined> {
  const listing = client.build.list<{ path: string }>(
    path`${foldersIn(folder.projectId)}/${folder.path}`,
    inPreview(2),
  );
  return (await unless("notFound", listing))?.find((other) => sameName(other.path, folder.path));
}
