import { removeWhere, table, type Organization } from "../kit/organization";
import { ProjectRows } from "../kit/projectRows";
import { grants } from "../pipelines/grants";
import type { DefinitionBody } from "./definitionBody";

export interface Definition extends DefinitionBody {
  id: number;
  projectId: string;
  revision: number;
  createdDate: string;
}

export interface Folder {
  projectId: string;
  path: string;
  description?: string;
}

export const definitions = new ProjectRows(table<Definition>("buildDefinitions"), "Definition", "Definition");
export const folders = table<Folder>("buildFolders");

export const ROOT = "\\";

export const folderKey = ({ projectId, path }: Folder): string => `${projectId}${path.toLowerCase()}`;

/** Whether a folder or a definition is at this folder's path, or below it. */
export function isWithin(folder: Folder, row: Folder): boolean {
  const prefix = folder.path === ROOT ? folderKey(folder) : `${folderKey(folder)}\\`;
  return `${folderKey(row)}\\`.startsWith(prefix);
}

/** Makes the folders of a path that are missing. */
export function ensureFolders(org: Organization, { projectId, path }: Folder): void {
  let current = "";
  for (const name of path.split("\\").filter(Boolean)) {
    const folder = { projectId, path: (current += `\\${name}`) };
    if (!folders(org).has(folderKey(folder))) folders(org).set(folderKey(folder), folder);
  }
}

export function removeDefinition(org: Organization, definition: Definition): void {
  definitions.remove(org, definition);
  removeWhere(grants(org), ({ pipelineId }) => pipelineId === definition.id);
}
