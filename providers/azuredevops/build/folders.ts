import { inPreview, type AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, path, type Path } from "../../../clients/http";
import { precaution } from "../../../operation";
import type { Journal } from "../../core";
import { sameName } from "../names";
import { definitionsIn, type Definition } from "./definitions";

interface Address {
  projectId: string;
  path: string;
}

interface Folder {
  path: string;
  description?: string;
}

type Run = { client: AzureDevOps; journal: Journal };

export const foldersIn = (projectId: string): Path => path`/${projectId}/_apis/build/folders`;

/** The folder and all below it. */
async function foldersAt(client: AzureDevOps, folder: Address): Promise<Folder[]> {
  const listing = client.build.list<Folder>(path`${foldersIn(folder.projectId)}/${folder.path}`, inPreview(2));
  return (await ignoreErrors("notFound", listing)) ?? [];
}

export async function readFolder(client: AzureDevOps, folder: Address): Promise<Folder | undefined> {
  return (await foldersAt(client, folder)).find((other) => sameName(other.path, folder.path));
}

const movesIn = (client: AzureDevOps, projectId: string): string =>
  `folder moves ${client.organizationUrl} ${projectId}`.toLowerCase();

/** A move takes the folders inside along. They have no ids, so their resources can only follow it by this note. */
export function noteMove({ client, journal }: Run, from: Address, to: string): void {
  journal.add(movesIn(client, from.projectId), [from.path, to]);
}

/** Where a folder is, after the moves of the folders above it in this run. */
export async function followFolder({ client, journal }: Run, folder: Address): Promise<Address> {
  const moved = journal
    .on<[from: string, to: string]>(movesIn(client, folder.projectId))
    .reduce((path, [from, to]) => (isBelow(from, path) ? to + path.slice(from.length) : path), folder.path);
  // A folder that is at the old path was made since, and is the one that state names.
  const isThere = moved === folder.path || (await precaution(async () => !!(await readFolder(client, folder))));
  return isThere === false ? { ...folder, path: moved } : folder;
}

const isBelow = (top: string, path: string): boolean => sameName(path.slice(0, top.length + 1), `${top}\\`);

/**
 * What is in a folder, at any depth, since a delete takes its pipelines and their runs along. Saving a pipeline makes
 * its folders, so only those with a description count.
 * https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/build/7.1/build.json#L4449
 */
export async function folderContents(client: AzureDevOps, folder: Address): Promise<string[]> {
  const isInside = (path: string): boolean => isBelow(folder.path, path);
  // Unconfirmed: the list's `path` filter leaves out the folders below.
  const definitions = await client.build.list<Definition>(definitionsIn(folder.projectId));
  const pipelines = definitions.map((definition) => `${definition.path}\\${definition.name}`).filter(isInside);
  const folders = (await foldersAt(client, folder)).filter((other) => other.description && isInside(other.path));
  return [...pipelines.map((name) => `pipeline "${name}"`), ...folders.map((other) => `folder "${other.path}"`)];
}
